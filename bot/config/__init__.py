"""The operator's settings: `config.toml`, overridden by `.env`, overridden by the environment."""

from bot.config.files import ConfigError
from bot.config.loading import load_config
from bot.config.settings import Config

__all__ = ["Config", "ConfigError", "load_config"]
