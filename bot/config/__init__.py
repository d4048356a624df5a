"""The operator's settings: `config.toml`, overridden by `.env`, overridden by the environment."""

from bot.config.settings import Config, load_config
from bot.config.toml_file import ConfigError

__all__ = ["Config", "ConfigError", "load_config"]
