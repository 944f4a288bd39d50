"""The maps of Generation 3, as the menu level sees them. Much of what they do is read from their scripts."""
