"""A server's own rules, kept under a name."""
