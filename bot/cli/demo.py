"""`warbot demo`: the real bot and a real database, in SimCord's browser preview."""

import logging
import tempfile
import threading
import time
import webbrowser
from pathlib import Path
from typing import Any

import discord
import simcord
from simcord import interactions
from simcord.backend import serializers
from simcord.preview import Preview

from bot.cli.live_preview import LivePreview, RealTime
from bot.client import create_bot
from bot.config import Config, ConfigError
from bot.ui.i18n import Languages

_MEMBERS = ("Bob", "Carol", "Dave", "Erin", "Frank", "Grace", "Heidi")
_WELCOME = """\
The demo is at {url}

You are Alice, in a server that has just added the bot: click the blue button.
/war help brings that card back. There are also /war play and /war tournament.
"Viewing as" switches between members.
Ctrl-C stops the demo and throws its matches away."""


async def run_demo(port: int | None, open_browser: bool, language: str = "en-US") -> None:
    if language != "en-US":
        _speak(language)
    logging.getLogger("asyncio").addFilter(_worth_logging)
    with tempfile.TemporaryDirectory(prefix="warbot-demo-") as folder:
        bot = create_bot(Config(database=str(Path(folder, "war.db")), keep_backups=0))
        env = simcord.Env(bot, settle_timeout=30)
        env.backend.advance_clock(time.time() - env.now().timestamp())  # It starts on a fixed date.
        clock = RealTime(env)
        try:
            await env.start()
            preview = await _card_club(env, port, language)
            live = LivePreview(env, preview, clock, Languages().of(language))
            async with preview:
                print(_WELCOME.format(url=preview.url), flush=True)
                if open_browser:  # Some browsers do not return until they are closed.
                    threading.Thread(
                        target=webbrowser.open, args=[preview.url], daemon=True
                    ).start()
                await live.run()
        except (OSError, simcord.SetupError) as error:
            raise ConfigError(f"The demo could not start: {error}") from None
        finally:
            await env.shutdown()
            await bot.close()


def _speak(language: str) -> None:
    """SimCord has every server and member speak English."""
    in_english = interactions.base_payload

    def base_payload(*args: Any, **kwargs: Any) -> Any:
        record, payload = in_english(*args, **kwargs)
        return record, payload | {"locale": language, "guild_locale": language}

    interactions.base_payload = base_payload


def _worth_logging(record: logging.LogRecord) -> bool:
    """SimCord kills the decoder of a replaced picture, and asyncio warns if it had just ended."""
    return not record.getMessage().startswith("Unknown child process")


async def add_the_bot(env: simcord.Env, guild_id: int) -> None:
    """As Discord tells of it. SimCord's servers have the bot from the start, and never add it."""
    backend = env.backend
    await env.advance_time(1)
    backend.get_member(guild_id, backend.bot_user.id).joined_at = backend.now_iso()
    payload = dict(serializers.guild_create_payload(backend, backend.get_guild(guild_id)))
    del payload["unavailable"]
    backend.emit("GUILD_CREATE", payload)
    await env.settle()


async def _card_club(env: simcord.Env, port: int | None, language: str) -> Preview:
    """A server with a few members, which has just added the bot."""
    env.backend.bot_user.name = "War"
    guild = env.create_guild("Card Club", preferred_locale=language)
    # The page cannot open a thread, so a tournament must play in the channel itself.
    no_threads = discord.PermissionOverwrite(create_public_threads=False)
    topic = "Type /war help to start."
    channel = guild.create_text_channel(
        "war", topic=topic, overwrites={guild.default_role: no_threads}
    )
    rights = discord.Permissions(manage_guild=True, manage_messages=True)
    alice = guild.add_member(
        env.create_user("Alice"), roles=[guild.create_role("Admin", permissions=rights)]
    )
    others = [guild.add_member(env.create_user(name)) for name in _MEMBERS]
    await add_the_bot(env, guild.id)
    return env.preview(
        channel, viewers=[alice, *others], layout="channel", port=port, locale=language
    )
