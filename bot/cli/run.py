"""`warbot run`: the bot as a process, from logging to a clean exit on a signal."""

import asyncio
import gc
import logging
import signal
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

import aiohttp
import discord

from bot.cli.monitor import monitoring
from bot.client import WarBot, create_bot
from bot.config import Config, ConfigError
from bot.storage.database import Database
from bot.storage.errors import Unavailable
from bot.ui.delivery.installs import user_install_link

try:
    from uvloop import new_event_loop
except ImportError:  # It does not run on Windows.
    from asyncio import new_event_loop  # type: ignore[assignment]

_SHARDING_REQUIRED = 4011
_RECONNECT_EVERY = 1
_PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
)


def start_logging(level: str) -> None:
    """Only our own logs go down to DEBUG: the libraries' would print tokens and hidden cards."""
    logging.basicConfig(
        level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s"
    )
    for ours in ("bot", "cogs"):
        logging.getLogger(ours).setLevel(level.upper())
    # Both would warn of features that this bot does not use.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def run_bot(config: Config, token: str) -> None:
    with asyncio.Runner(loop_factory=new_event_loop) as runner:
        runner.run(until_stopped(_serve(config, token)))


async def until_stopped(work: Coroutine[Any, Any, None]) -> None:
    """Run this until it ends, or until Ctrl-C or SIGTERM cancels it."""
    loop, task = asyncio.get_running_loop(), asyncio.create_task(work)
    stopping = asyncio.Event()
    for signum in (signal.SIGINT, signal.SIGTERM):
        signal.signal(signum, lambda *_: loop.call_soon_threadsafe(stopping.set))
    signalled = asyncio.create_task(stopping.wait())
    await asyncio.wait([task, signalled], return_when=asyncio.FIRST_COMPLETED)
    task.cancel()
    signalled.cancel()
    await asyncio.wait([task])
    if not task.cancelled():
        task.result()


async def _serve(config: Config, token: str) -> None:
    bot = create_bot(config)
    async with monitoring(bot), bot:
        try:
            await bot.login(token)
            print(_welcome(bot), flush=True)
            _calm_the_collector()
            await _stay_connected(bot)
        except discord.LoginFailure:
            raise ConfigError(
                "Discord rejected the token. Get a new one with Reset Token, on the Bot page of "
                "https://discord.com/developers/applications"
            ) from None
        except discord.ConnectionClosed as closed:
            advice = " Set `shard_count`." if closed.code == _SHARDING_REQUIRED else ""
            raise ConfigError(
                f"Discord closed the gateway with code {closed.code}.{advice}"
            ) from None
        except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
            raise ConfigError(f"Could not reach Discord ({type(error).__name__}).") from None


def _calm_the_collector() -> None:
    """By default it would go through every module and live match several times a second."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000)


async def _stay_connected(bot: WarBot) -> None:
    """On a signal the gateway stays up while `close` lets the clicks in hand finish."""
    connection = asyncio.create_task(bot.connect())
    presence = asyncio.create_task(_stay_in_sight(bot.database))
    try:
        await asyncio.shield(connection)
    except AttributeError as error:
        # If its very first connection fails, discord.py tries to resume a socket that is None.
        if (error.obj, error.name) != (None, "sequence"):
            raise
        raise ConfigError("Could not reach Discord's gateway.") from None
    finally:
        presence.cancel()
        await asyncio.wait([presence])
        await bot.close()
        connection.cancel()
        await asyncio.gather(connection, return_exceptions=True)


async def _stay_in_sight(database: Database) -> None:
    """`warbot restore` looks for our connection, so one that PostgreSQL drops is soon replaced."""
    while not database.is_sqlite:
        await asyncio.sleep(_RECONNECT_EVERY)
        if not database.is_connected:
            with suppress(Unavailable):
                await database.probe()


def _welcome(bot: WarBot) -> str:
    assert bot.application_id
    invite = discord.utils.oauth_url(bot.application_id, permissions=_PERMISSIONS)
    if link := user_install_link(bot):
        chats = f"To play in DMs, groups and any server, add it to your account with:\n{link}"
    else:
        chats = (
            "To play in DMs and groups too, tick User Install on this page, save, and restart:\n"
            f"https://discord.com/developers/applications/{bot.application_id}/installation"
        )
    return f"Logged in as {bot.user}. Invite it to a server with:\n{invite}\n{chats}"
