"""The `warbot` command. Imports are most of its time, so a subcommand loads only its own."""

from bot.cli.main import main

__all__ = ["main"]
