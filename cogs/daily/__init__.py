"""The daily deal: the day's contest, for every server at once."""
