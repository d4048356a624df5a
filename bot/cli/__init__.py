"""The `warbot` command. Only `run` and `demo` import discord.py, which is slow to load."""

from bot.cli.main import main

__all__ = ["main"]
