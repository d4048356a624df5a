"""`warbot run`: the bot as a process, from logging to a clean exit on a signal."""

import asyncio
import gc
import logging
import signal
from collections.abc import Coroutine
from contextlib import AsyncExitStack, suppress
from typing import Any

import discord

from bot.cli.application import PORTAL, invite_link, reaching_discord
from bot.cli.monitor import monitoring
from bot.cli.opening import OutOfReach
from bot.client import WarBot, create_bot
from bot.config import Config
from bot.storage import seal
from bot.storage.database import Database
from bot.storage.errors import Damaged, Unavailable
from bot.ui.delivery.installs import user_install_link

try:
    from uvloop import new_event_loop
except ImportError:  # It does not run on Windows.
    from asyncio import new_event_loop  # type: ignore[assignment]

_log = logging.getLogger(__name__)
_RECONNECT_EVERY = 1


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
    bot.database_was_sealed = await seal.take_off(bot.database)
    try:
        await _play(bot, token)
    except (Damaged, Unavailable):
        if not bot.database_was_sealed:
            raise
        _log.error("%s may be damaged, so the bot starts again and checks it first", bot.database)
        await _play(create_bot(config), token)


async def _play(bot: WarBot, token: str) -> None:
    async with AsyncExitStack() as once_closed, monitoring(bot), bot:
        with reaching_discord():
            await bot.login(token)
            print(_welcome(bot), flush=True)
            _calm_the_collector()
            try:
                await _stay_connected(bot)
            except asyncio.CancelledError:
                once_closed.callback(seal.put_on, bot.database)
                raise


def _calm_the_collector() -> None:
    """By default it would go through every module and live match several times a second."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000)


async def _stay_connected(bot: WarBot) -> None:
    """On a signal the gateway stays up while `close` lets the clicks in hand finish."""
    connection = asyncio.create_task(bot.connect())
    watch = asyncio.create_task(_watch_over_database(bot))
    try:
        await asyncio.wait([watch, connection], return_when=asyncio.FIRST_COMPLETED)
        if watch.done():
            watch.result()
        await asyncio.shield(connection)
    except AttributeError as error:
        # If its very first connection fails, discord.py tries to resume a socket that is None.
        if (error.obj, error.name) != (None, "sequence"):
            raise
        raise OutOfReach("Could not reach Discord's gateway.") from None
    finally:
        watch.cancel()
        await asyncio.wait([watch])
        await bot.close()
        connection.cancel()
        await asyncio.gather(connection, return_exceptions=True)


async def _watch_over_database(bot: WarBot) -> None:
    if bot.database_was_sealed:
        await seal.check_in_use(bot.database.file)
        _log.info("Checked %s, and found no damage", bot.database)
    await _stay_in_sight(bot.database)


async def _stay_in_sight(database: Database) -> None:
    """`warbot restore` looks for our connection, so one that PostgreSQL drops is soon replaced."""
    while not database.is_sqlite:
        await asyncio.sleep(_RECONNECT_EVERY)
        if not database.is_connected:
            with suppress(Unavailable):
                await database.probe()


def _welcome(bot: WarBot) -> str:
    assert bot.application_id
    invite = invite_link(bot.application_id)
    if link := user_install_link(bot):
        chats = f"To play in DMs, groups and any server, add it to your account with:\n{link}"
    else:
        chats = (
            "To play in DMs and groups too, tick User Install on this page, save, and restart:\n"
            f"{PORTAL}/{bot.application_id}/installation"
        )
    return f"Logged in as {bot.user}. Invite it to a server with:\n{invite}\n{chats}"
