"""Battles: their rows, the buttons behind them, and the record of how each ended."""
