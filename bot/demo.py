"""`warbot demo`: the real bot and a real database, in SimCord's browser preview."""

import asyncio
import tempfile
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import NamedTuple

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


class Server(NamedTuple):
    env: simcord.Env
    channel: simcord.ChannelHandle
    members: list[simcord.MemberActor]
    computer: simcord.UserHandle


@asynccontextmanager
async def simulated_server() -> AsyncIterator[Server]:
    with tempfile.TemporaryDirectory(prefix="warbot-demo-") as folder:
        bot = create_bot(Config(database=str(Path(folder, "war.db"))))
        try:
            async with simcord.run(bot, check_errors=False, settle_timeout=30) as env:
                env.backend.bot_user.name = "War"
                guild = env.create_guild("Card Club")
                channel = guild.create_text_channel("war", topic="Type /war play to start a match.")
                rights = discord.Permissions(manage_guild=True, manage_messages=True)
                admin = guild.create_role("Admin", permissions=rights)
                members = [
                    guild.add_member(
                        env.create_user(name), roles=[admin] if name == "Alice" else []
                    )
                    for name in ("Alice", "Bob", "Carol", "Dave")
                ]
                yield Server(env, channel, members, simcord.UserHandle(env, env.backend.bot_user))
        finally:
            await bot.close()


async def run_demo(port: int | None, open_browser: bool) -> None:
    async with simulated_server() as (env, channel, members, computer):
        await members[0].slash(channel, "war play", opponent=computer)
        try:
            async with env.preview(
                channel, viewers=members, layout="channel", port=port
            ) as preview:
                print(_WELCOME.format(url=preview.url), flush=True)
                if open_browser:
                    await asyncio.to_thread(webbrowser.open, preview.url)
                await _keep_time(env, preview)
        except (OSError, simcord.SetupError) as error:
            raise ConfigError(f"The demo could not start: {error}") from None


async def _keep_time(env: simcord.Env, preview: Preview) -> None:
    """SimCord's clock stands still unless it is moved, and its page unless it is refreshed."""
    closed = asyncio.create_task(preview.wait_closed())
    shown = len(env.http_requests)
    while not closed.done():
        await asyncio.wait([closed], timeout=_BEAT)
        with suppress(simcord.SetupError):  # A click is in progress, so skip this beat.
            await env.advance_time(_BEAT)
            if len(env.http_requests) != shown:
                await preview.refresh()
                shown = len(env.http_requests)
