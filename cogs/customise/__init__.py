"""The private panel that sets up a match by menus."""
