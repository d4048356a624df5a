"""The pictures of a match: its table while it is played, and its chart when it is over."""
