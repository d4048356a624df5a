"""What outlasts a match: results, ratings and leaderboards. No Discord here."""
