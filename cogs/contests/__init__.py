"""The same cards for everyone, each at a private table: the daily deal."""
