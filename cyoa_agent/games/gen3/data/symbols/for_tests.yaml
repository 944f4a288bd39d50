# Symbols that only the tests use.
- $gRngValue
