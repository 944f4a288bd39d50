"""Any cartridge that has no profile. It is played by its buttons, and no memory is read."""
