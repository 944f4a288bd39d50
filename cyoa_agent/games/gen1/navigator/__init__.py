"""The navigator and buttons levels of help, at which the player moves by coordinates or single presses."""
