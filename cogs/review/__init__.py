"""Looking back at a match: its odds, its choices, and whether its record holds."""
