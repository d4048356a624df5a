"""Each month's winners, and the champion's role."""
