"""Finding and identifying a ROM. Other packages know a cartridge by the protocol in `base`."""
