"""The battle script that fights for a player."""
