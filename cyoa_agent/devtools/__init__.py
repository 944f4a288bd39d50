"""Tools that measure and test the harness. Only the command line imports them."""
