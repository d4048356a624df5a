"""Matches around the rules: seating, standing orders, timers and scoring. No Discord here."""
