"""A player's profile: what `/stats` shows."""
