"""Showing a match: its screens, keeping its messages current, and the clicks on them."""
