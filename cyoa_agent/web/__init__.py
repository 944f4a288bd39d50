"""The viewer. It reads run folders, never a live process."""
