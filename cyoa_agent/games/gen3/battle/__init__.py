"""Battles by Generation 3's rules."""
