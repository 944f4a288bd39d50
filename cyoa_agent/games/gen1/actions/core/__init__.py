"""What every action is built from: its context, its task, the menu and the registry."""
