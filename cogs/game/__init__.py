"""Starting a match, and leaving one."""
