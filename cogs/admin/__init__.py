"""A server's settings, and what its moderators can put right."""
