"""Each cartridge's profile: the addresses, names and facts that the harness needs."""
