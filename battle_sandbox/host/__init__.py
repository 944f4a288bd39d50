"""The sandbox as the harness uses it: its process, and the test before a script is armed."""
