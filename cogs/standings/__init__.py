"""Results, ratings, leaderboards and players' records."""
