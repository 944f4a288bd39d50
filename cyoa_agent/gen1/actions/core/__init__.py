"""What every action is built from: its context, its task, the menu, the registry and the executor."""
