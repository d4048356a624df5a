"""War, the card game, as a Discord bot.

The public Python API is `bot.config.load_config`, with its `Config` and `ConfigError`, and
`bot.client.create_bot`. Every other name, here and in `cogs`, is private and may change.
"""
