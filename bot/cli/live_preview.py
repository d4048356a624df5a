"""Real time for the demo: the bot's timers run while SimCord's page is being clicked."""

import asyncio
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

import simcord
from aiohttp import web
from cachetools import LRUCache
from simcord.components import walk_components
from simcord.preview import Preview

from bot.cli.page_edits import edited
from bot.ui.i18n import Translator

_TICK_SECONDS = 0.05
_LONGEST_STEP_SECONDS = 10  # After Ctrl-Z, hours of timers in one step would not settle in time.
_REVISIONS_KEPT = 256


class RealTime:
    """Moves SimCord's clock, which otherwise stands still, along with real time."""

    def __init__(self, env: simcord.Env) -> None:
        self._env = env
        self._offset = env.now().timestamp() - time.monotonic()

    async def catch_up(self) -> None:
        """Fires the bot's timers on the way, each at its own time."""
        behind = time.monotonic() + self._offset - self._env.now().timestamp()
        await self._env.advance_time(min(max(behind, 0), _LONGEST_STEP_SECONDS))


class LivePreview:
    """Lets timers run under a SimCord preview, which expects only its page to change anything.

    It has no hooks for that, so `__init__` wraps three private methods. Nothing else touches them.
    """

    def __init__(
        self,
        env: simcord.Env,
        preview: Preview,
        clock: RealTime,
        t: Translator,
        direct: bool = False,
    ) -> None:
        """If `direct`, the channel is shown as a DM between its two viewers."""
        self._direct = direct
        self._env, self._preview, self._clock, self._t = env, preview, clock, t
        # SimCord fails an action that overlaps any other work, and its page never recovers.
        self._lock = asyncio.Lock()
        self._requests_shown = len(env.http_requests)
        # For each page and revision sent to a browser: which custom id was in which place.
        self._sent: LRUCache[tuple[str | None, str], dict[str, str]] = LRUCache(_REVISIONS_KEPT)

        private: Any = preview
        self._simcord_action, private._action = private._action, self._action
        self._simcord_state, private._page_payload = private._page_payload, self._state
        self._simcord_file, private._server._static = private._server._static, self._file
        self._page = private._get_page

    async def run(self) -> None:
        closed = asyncio.create_task(self._preview.wait_closed())
        while not (await asyncio.wait([closed], timeout=_TICK_SECONDS))[0]:
            async with self._lock:
                await self._catch_up()

    async def _catch_up(self) -> None:
        await self._clock.catch_up()
        if self._requests_shown != (requests := len(self._env.http_requests)):
            self._requests_shown = requests
            with suppress(simcord.SetupError):  # The page has ended the session.
                await self._preview.refresh()

    async def _action(self, page_id: str | None, action: Any) -> Any:
        async with self._lock:
            await self._catch_up()
            if isinstance(action, dict):
                action = self._brought_up_to_date(page_id, action)
            return await self._simcord_action(page_id, action)

    def _brought_up_to_date(self, page_id: str | None, action: dict[str, Any]) -> dict[str, Any]:
        """SimCord refuses whatever was sent before the latest refresh, and finds a button by its
        place. Discord asks only that its custom id is still on the message.
        """
        page = self._page(page_id)
        current = {**action, "published_revision": page.revision}
        if action.get("kind") not in ("click", "select"):
            return current
        seen = self._sent.get((page_id, str(action.get("published_revision"))), {})
        custom_id = seen.get(str(action.get("control_key")))
        message = page.snapshot["messages"].get(str(action.get("target_id")))
        for place, found in _custom_ids([message] if message else []).items():
            if found == custom_id:
                return {**current, "control_key": place}
        return action

    def _state(self, page: Any) -> dict[str, Any]:
        state = self._simcord_state(page)
        self._sent[page.id, str(state["publishedRevision"])] = _custom_ids(
            state["messages"].values()
        )
        if self._direct:
            other = next(each for each in state["viewers"] if each["id"] != state["viewerId"])
            state = {**state, "channel": {**state["channel"], "name": None, "recipient": other}}
        return {**state, "demoTime": self._env.now().timestamp()}

    async def _file(self, request: web.Request) -> web.Response:
        response: web.Response = await self._simcord_file(request)
        if request.path.endswith(".js") and response.text:
            response.text = edited(self._t, request.path, response.text)
        return response


def _custom_ids(messages: Iterable[Mapping[str, Any]]) -> dict[str, str]:
    return {
        component["control_key"]: component["custom_id"]
        for message in messages
        for component in walk_components(message["components"])
        if "control_key" in component and "custom_id" in component
    }
