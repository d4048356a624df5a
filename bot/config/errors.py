"""How a mistake in the settings is reported."""

BACKSLASH_ADVICE = r"write a Windows path in single quotes, as in 'C:\warbot\war.db'"


class ConfigError(Exception):
    """The settings cannot be used. The message is one line, and never holds a secret."""
