"""War, the card game, as a Discord bot."""
