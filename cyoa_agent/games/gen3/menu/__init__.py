"""FireRed at the menu level: its waits, its menus, and the backend that joins them to world and battle."""
