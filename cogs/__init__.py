"""The features, one to a folder. Each folder's `feature.py` says what it hands the bot."""
