"""The slash commands and Discord listeners: each parses, calls and answers."""
