"""The standings' SQL."""
