"""The HTTP port: passes each request through faults, limits and checks, answers and logs it."""

import asyncio
import json
import re
import time
from dataclasses import dataclass
from email.utils import formatdate
from typing import Any

from aiohttp import web

from .avatars import avatar
from .faults import GATEWAY, Faults
from .gateway import Gateway
from .latency import Latency
from .limits import Limits
from .refusals import Refusal, Violation
from .routes import Call, Routes
from .schema import Schema
from .world import Snowflakes, encode

_HOST = "127.0.0.1"
_AVATAR = re.compile(r"api/cdn/avatars/(\d+)/")
_UPLOAD = re.compile(rb'name="files\[(\d+)\]"; filename="([^"]*)"')
# discord.py wants exactly this content type, and takes a 429 without Via for a ban.
_HEADERS = {"Content-Type": "application/json", "Via": "1.1 loopback"}


@dataclass
class Request:
    at: float  # time.monotonic(), on arrival
    process: str
    method: str
    path: str
    body: Any
    status: int | None = None  # None while it is held, and if it was dropped
    code: int = 0


def _parse(content_type: str, raw: bytes) -> tuple[Any, dict[str, tuple[str, int]]]:
    """A body's JSON, and the name and size of each upload."""
    if not content_type.startswith("multipart/"):
        return json.loads(raw) if raw else {}, {}
    # Split by hand: aiohttp's streaming reader would make the rig a benchmark's bottleneck.
    boundary = content_type.partition("boundary=")[2].strip('"').encode()
    body, uploads = {}, {}
    for part in raw.split(b"--" + boundary)[1:-1]:
        head, _, content = part.removesuffix(b"\r\n").partition(b"\r\n\r\n")
        if upload := _UPLOAD.search(head):
            uploads[upload[1].decode()] = upload[2].decode(), len(content)
        elif b'name="payload_json"' in head:
            body = json.loads(content)
    return body, uploads


class Server:
    """Serves each process under its own name, so that the rig knows who is calling."""

    def __init__(
        self,
        routes: Routes,
        gateway: Gateway,
        faults: Faults,
        limits: Limits,
        latency: Latency,
        schema: Schema | None,
        snowflakes: Snowflakes,
        *,
        history: bool,
    ) -> None:
        self.requests: list[Request] = []
        self.calls = 0
        self.avatars_fetched = 0
        self.rate_limited = 0
        self.violations: list[str] = []
        self._limits = limits
        self._latency = latency
        self._schema = schema
        self._snowflakes = snowflakes
        self._routes = routes
        self._gateway = gateway
        self._faults = faults
        self._history = history

    async def open(self) -> None:
        server = web.Server(self._handle, access_log=None)
        self._runner = web.ServerRunner(server, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, _HOST, 0, backlog=1024).start()
        self._port = self._runner.addresses[0][1]

    async def close(self) -> None:
        await self._runner.cleanup()

    def api_url(self, process: str) -> str:
        return f"http://{_HOST}:{self._port}/{process}/api"

    def gateway_url(self, process: str) -> str:
        return f"ws://{_HOST}:{self._port}/{process}/gateway"

    async def _handle(self, request: web.BaseRequest) -> web.StreamResponse:
        process, _, rest = request.path[1:].partition("/")
        gateway_url = self.gateway_url(process)
        if rest == "gateway":
            if self._faults.take(request.method, GATEWAY):
                return web.Response(status=503)
            return await self._gateway.serve(request, process, gateway_url)
        if wanted := _AVATAR.match(rest):
            self.avatars_fetched += 1
            return web.Response(body=avatar(int(wanted[1])), content_type="image/png")
        try:
            raw = await request.content.read()
        except ConnectionError:  # The sender was killed in mid-request.
            return web.Response(status=400)
        method, path, headers = request.method, rest.removeprefix("api"), request.headers
        body, uploads = _parse(headers.get("Content-Type", ""), raw)
        call = Call(
            method, path, headers.get("Authorization"), body, uploads, gateway_url, request.query
        )
        await self._latency.wait()
        logged = Request(time.monotonic(), process, method, path, body)
        self.calls += 1
        if self._history:
            self.requests.append(logged)

        fault = self._faults.take(method, path, uploads=bool(uploads))
        if fault and fault.delay:
            await asyncio.sleep(fault.delay)
        if fault and fault.released:
            await fault.released.wait()
        answer_headers = _HEADERS | {
            "Date": formatdate(self._snowflakes.now_ms / 1000, usegmt=True)
        }
        try:
            if fault and fault.refusal:
                if fault.blocks_for:
                    self._limits.block(fault.blocks_for)
                raise fault.refusal()
            self._limits.admit(method, path, answer_headers)
            if self._schema:
                self._schema.check(method, path, request.query, body if raw else None)
            answer = None if fault and fault.drop == "before" else self._routes.apply(call)
            if path.endswith("/callback") and "with_response" not in request.query:
                answer = None
            status = 200 if answer else 204
        except Refusal as refusal:
            answer, status, logged.code = encode(refusal.body), refusal.status, refusal.code
            answer_headers |= refusal.headers
            self.rate_limited += status == 429
            if isinstance(refusal, Violation):
                self.violations.append(f"{method} {path}: {refusal.reason}")

        if not (fault and fault.drop):
            logged.status = status
        elif request.transport:
            request.transport.abort()
        await self._latency.wait()
        if answer is None:
            del answer_headers["Content-Type"]
        return web.Response(status=status, body=answer and answer.encode(), headers=answer_headers)
