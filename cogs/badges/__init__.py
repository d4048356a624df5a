"""Badges, and the ladder of computers."""
