"""The optional /healthz and /metrics endpoints."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from bot.cli.opening import OutOfReach
from bot.client import WarBot
from bot.storage.errors import Fault, Unavailable

_PROBE_SECONDS = 3


@asynccontextmanager
async def monitoring(bot: WarBot) -> AsyncIterator[None]:
    host, port = bot.config.monitor_host, bot.config.monitor_port
    if port is None:
        yield
        return

    async def health(_: web.Request) -> web.Response:
        if not bot.healthy:
            return web.Response(status=503, text="not connected to Discord\n")
        try:
            await asyncio.wait_for(bot.database.probe(), _PROBE_SECONDS)
        except TimeoutError:
            return web.Response(status=503, text=f"{Fault.UNREACHABLE}\n")
        except Unavailable as error:
            return web.Response(status=503, text=f"{error.fault}\n")
        return web.Response(text="ok\n")

    async def metrics(_: web.Request) -> web.Response:
        body = generate_latest(bot.metrics.registry)
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})

    app = web.Application()
    app.add_routes([web.get("/healthz", health), web.get("/metrics", metrics)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            # asyncio's own wording repeats the address before the cause.
            cause = str(error.strerror or error).rpartition(": ")[2]
            raise OutOfReach(
                f"Cannot listen on {host}:{port} ({cause}). Change monitor_port or monitor_host."
            ) from None
        yield
    finally:
        await runner.cleanup()
