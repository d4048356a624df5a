"""What each message says. A screen takes a view and a translator, and returns a Frame."""
