"""What discord.py still does once the bot is closed."""

from bot.client import create_bot
from bot.config import Config


async def test_a_closed_bot_hears_no_event(tmp_path):
    heard = []

    async def on_ready():
        heard.append("ready")

    async with create_bot(Config(database=tmp_path / "war.db")) as bot:
        bot.add_listener(on_ready)

    bot.dispatch("ready")

    assert not heard
