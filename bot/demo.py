"""`warbot demo`: the real bot and a real database, in SimCord's browser preview."""

import asyncio
import tempfile
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

import discord
import simcord
from simcord.preview import Preview

from bot.client import create_bot
from bot.config import Config, ConfigError

_BEAT = 0.25
_WELCOME = """\
The demo is at {url}

You are Alice, in a match against the computer: click Flip.
When it is over, type /war play. "Viewing as" switches between members.
Ctrl-C stops the demo and throws its matches away."""


async def run_demo(port: int | None, open_browser: bool) -> None:
    with tempfile.TemporaryDirectory(prefix="warbot-demo-") as folder:
        bot = create_bot(Config(database=str(Path(folder, "war.db"))))
        try:
            async with (
                simcord.run(bot, check_errors=False, settle_timeout=30) as env,
                await _card_club(env, port) as preview,
            ):
                print(_WELCOME.format(url=preview.url), flush=True)
                if open_browser:  # Some browsers do not return until they are closed.
                    threading.Thread(
                        target=webbrowser.open, args=[preview.url], daemon=True
                    ).start()
                await _keep_time(env, preview)
        except (OSError, simcord.SetupError) as error:
            raise ConfigError(f"The demo could not start: {error}") from None
        finally:
            await bot.close()


async def _card_club(env: simcord.Env, port: int | None) -> Preview:
    """A server with a few members, and a match already dealt."""
    env.backend.bot_user.name = "War"
    guild = env.create_guild("Card Club")
    channel = guild.create_text_channel("war", topic="Type /war play to start a match.")
    rights = discord.Permissions(manage_guild=True, manage_messages=True)
    alice = guild.add_member(
        env.create_user("Alice"), roles=[guild.create_role("Admin", permissions=rights)]
    )
    others = [guild.add_member(env.create_user(name)) for name in ("Bob", "Carol", "Dave")]
    await alice.slash(channel, "war play", opponent=simcord.UserHandle(env, env.backend.bot_user))
    return env.preview(channel, viewers=[alice, *others], layout="channel", port=port)


async def _keep_time(env: simcord.Env, preview: Preview) -> None:
    """SimCord's clock stands still unless it is moved, and its page unless it is refreshed."""
    closed = asyncio.create_task(preview.wait_closed())
    while not closed.done():
        await asyncio.wait([closed], timeout=_BEAT)
        calls = len(env.http_requests)
        with suppress(simcord.SetupError):  # A click is in progress, so skip this beat.
            await env.advance_time(_BEAT)
            # Only after a timer's edit: the page drops a click that crosses with a refresh.
            if len(env.http_requests) != calls:
                await preview.refresh()
