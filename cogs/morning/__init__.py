"""One post each morning: yesterday's podium in the daily deal, and a button to play."""
