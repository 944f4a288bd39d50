"""The emulator: hooks, waits, buttons and the input log."""
