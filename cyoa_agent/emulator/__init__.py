"""The emulator: running frames, buttons, the input log and screenshots."""
