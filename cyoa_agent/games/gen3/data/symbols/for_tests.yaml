# Symbols that only the tests use.
for_tests:
- $gRngValue
