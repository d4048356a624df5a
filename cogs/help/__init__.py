"""The home card, and how to play."""
