"""A loopback TCP proxy in front of the test's PostgreSQL, which can stop forwarding."""

import asyncio
from contextlib import suppress

from tests.storage.saves import url


class Relay:
    """A connection that has gone silent stays open and silent, as behind a dead router."""

    def __init__(self, postgres):
        self._real = url(postgres)
        self._writers, self._silent, self._tasks = set(), set(), set()
        self._down = False
        self.silence_at = None  # Goes silent instead of forwarding these bytes.

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        moved = self._real.set(host="127.0.0.1", port=self._server.sockets[0].getsockname()[1])
        moved = moved.set(drivername="postgresql", query={"sslmode": "disable"})
        self.address = moved.render_as_string(hide_password=False)
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for writer in self._writers:
            writer.close()
        await asyncio.gather(*self._tasks)

    def silence(self):
        self._down, self.silence_at = True, None
        self._silent |= self._writers

    def take_new_connections(self):
        self._down = False

    async def _serve(self, reader, writer):
        self._tasks.add(asyncio.current_task())
        self._writers.add(writer)
        if not self._down:
            far_reader, far_writer = await asyncio.open_connection(self._real.host, self._real.port)
            self._writers.add(far_writer)
            await asyncio.gather(
                self._forward(reader, far_writer), self._forward(far_reader, writer)
            )

    async def _forward(self, reader, writer):
        with suppress(ConnectionError):
            while sent := await reader.read(65_536):
                if self.silence_at and self.silence_at in sent:
                    self.silence()
                if writer not in self._silent:
                    writer.write(sent)
        if writer not in self._silent:
            writer.close()
