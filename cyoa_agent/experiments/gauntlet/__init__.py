"""Comparing battle scripts on the cartridge: in the gauntlet, or in the trainer battles of a run."""
