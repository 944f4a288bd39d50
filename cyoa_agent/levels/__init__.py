"""The three levels of help, written once for every game."""
