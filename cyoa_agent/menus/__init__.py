"""A module per capability, each with its rows and the buttons behind them."""
