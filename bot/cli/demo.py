"""`warbot demo`: the real bot and a real database, in SimCord's browser preview."""

import asyncio
import itertools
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
from bot.matches.deadlines import DeadlineQueue

_BEAT = 0.05
_BEATS_BETWEEN_CHORES = 200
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
                await _keep_time(env, preview, bot.live.deadlines)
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


async def _keep_time(env: simcord.Env, preview: Preview, agenda: DeadlineQueue) -> None:
    """SimCord's clock stands still unless it is moved, and its page unless it is refreshed.

    The page drops a click that crosses with running the timers or refreshing, so both are rare.
    """
    closed = asyncio.create_task(preview.wait_closed())
    for beat in itertools.count():
        if (await asyncio.wait([closed], timeout=_BEAT))[0]:
            return
        env.backend.advance_clock(_BEAT)
        due = agenda.next_at is not None and agenda.next_at <= env.now().timestamp()
        if due or beat % _BEATS_BETWEEN_CHORES == 0:
            calls = len(env.http_requests)
            with suppress(simcord.SetupError):  # A click is in progress, and runs them itself.
                await env.settle()
                if len(env.http_requests) != calls:
                    await preview.refresh()
