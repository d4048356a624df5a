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
from bot.cli.simulated_chat import Kind, SimulatedChat
from bot.client import create_bot
from bot.config import Config, ConfigError
from bot.ui.i18n import Languages

_MEMBERS = ("Bob", "Carol", "Dave", "Erin", "Frank", "Grace", "Heidi")
_WELCOME = """\
The demo is at {url}

{scene}
Ctrl-C stops the demo and throws its matches away."""
_IN_A_SERVER = """\
You are Alice, in a server that has just added the bot: click the blue button.
/war help brings that card back. There are also /war play and /war tournament.
"Viewing as" switches between members. `warbot demo --chat` shows a DM instead."""
_IN_A_CHAT = """\
You are Bob, in a DM with Alice, who has War on her account: click Join.
"Viewing as" switches between the two. /war help shows what else there is."""


async def run_demo(
    port: int | None, open_browser: bool, language: str = "en-US", chat: bool = False
) -> None:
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
            env.backend.bot_user.name = "War"
            preview = await (_direct_message if chat else _card_club)(env, port, language)
            live = LivePreview(env, preview, clock, Languages().of(language), direct=chat)
            async with preview:
                scene = _IN_A_CHAT if chat else _IN_A_SERVER
                print(_WELCOME.format(url=preview.url, scene=scene), flush=True)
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


async def _direct_message(env: simcord.Env, port: int | None, language: str) -> Preview:
    """Two friends, of whom one has the app and has just typed /war play."""
    chat = SimulatedChat(env, Kind.DM, [env.create_user("Alice"), env.create_user("Bob")])
    alice, bob = chat.members
    await alice.slash(chat.channel, "war play")
    return env.preview(
        chat.channel, viewers=[bob, alice], layout="channel", port=port, locale=language
    )


async def _card_club(env: simcord.Env, port: int | None, language: str) -> Preview:
    """A server with a few members, which has just added the bot."""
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
