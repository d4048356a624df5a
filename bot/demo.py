"""`warbot demo`: the real bot and a real database, in SimCord's browser preview."""

import asyncio
import logging
import tempfile
import threading
import time
import webbrowser
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import discord
import simcord
from aiohttp import web
from cachetools import LRUCache
from simcord.components import walk_components
from simcord.preview import Preview

from bot.client import create_bot
from bot.config import Config, ConfigError

_TICK_SECONDS = 0.05
_LONGEST_STEP_SECONDS = 10  # After Ctrl-Z, hours of timers in one step would not settle in time.
_REVISIONS_KEPT = 256
_WELCOME = """\
The demo is at {url}

You are Alice, in a match against the computer: click Flip.
When it is over, type /war play. "Viewing as" switches between members.
Ctrl-C stops the demo and throws its matches away."""
# Added to SimCord's page, which words a countdown only once, and which loses a click if the
# button is redrawn between press and release, or is pushed aside by a picture that loads.
_PAGE_SCRIPT = """
const PRESSED = "button:active, [role=option]:active";
const UNITS = [["week", 604800], ["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];
const relative = new Intl.RelativeTimeFormat("en-US", { numeric: "auto" });

function updateCountdowns(now) {
  for (const stamp of document.querySelectorAll("time.discord-timestamp")) {
    if (/[:/,]/.test(stamp.textContent)) continue; // A date or a time of day.
    const seconds = Date.parse(stamp.dateTime) / 1000 - now;
    const [unit, size] = UNITS.find(([, size]) => Math.abs(seconds) >= size) ?? UNITS.at(-1);
    const text = relative.format(Math.round(seconds / size), unit);
    if (stamp.textContent !== text) stamp.textContent = text;
  }
}

const pictureHeights = new WeakMap();
document.addEventListener("load", ({ target }) => {
  if (!target.matches(".channel-message img.embed-image")) return;
  target.style.height = "";
  pictureHeights.set(target.closest(".channel-message"), `${target.height}px`);
}, true);

function keepRoomForPictures() {
  for (const picture of document.querySelectorAll("img.embed-image:not([src])")) {
    picture.style.height = pictureHeights.get(picture.closest(".channel-message")) ?? "";
  }
}

document.addEventListener("pointerdown", ({ target, pointerId }) => {
  target.closest("button.component-button")?.setPointerCapture(pointerId);
});

const readJson = Response.prototype.json;
Response.prototype.json = async function () {
  const answer = await readJson.call(this);
  const { demoTime } = answer;
  if (demoTime) {
    delete answer.demoTime; // The page redraws for any state that differs from the last.
    while (document.querySelector(PRESSED)) await new Promise((wake) => setTimeout(wake, 20));
    requestAnimationFrame(() => updateCountdowns(demoTime));
    requestAnimationFrame(keepRoomForPictures);
  }
  return answer;
};
"""


async def run_demo(port: int | None, open_browser: bool) -> None:
    logging.getLogger("asyncio").addFilter(_worth_logging)
    with tempfile.TemporaryDirectory(prefix="warbot-demo-") as folder:
        bot = create_bot(Config(database=str(Path(folder, "war.db"))))
        env = simcord.Env(bot, settle_timeout=30)
        env.backend.advance_clock(time.time() - env.now().timestamp())  # It starts on a fixed date.
        clock = _Clock(env)
        try:
            await env.start()
            preview = await _card_club(env, port)
            live = _LivePreview(env, preview, clock)
            async with preview:
                print(_WELCOME.format(url=preview.url), flush=True)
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


def _worth_logging(record: logging.LogRecord) -> bool:
    """SimCord kills the decoder of a replaced picture, and asyncio warns if it had just ended."""
    return not record.getMessage().startswith("Unknown child process")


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


class _Clock:
    """Moves SimCord's clock, which otherwise stands still, along with real time."""

    def __init__(self, env: simcord.Env) -> None:
        self._env = env
        self._offset = env.now().timestamp() - time.monotonic()

    async def catch_up(self) -> None:
        """Fires the bot's timers on the way, each at its own time."""
        behind = time.monotonic() + self._offset - self._env.now().timestamp()
        await self._env.advance_time(min(max(behind, 0), _LONGEST_STEP_SECONDS))


class _LivePreview:
    """Lets timers run under a SimCord preview, which expects only its page to change anything.

    It has no hooks for that, so `__init__` wraps three private methods. Nothing else touches them.
    """

    def __init__(self, env: simcord.Env, preview: Preview, clock: _Clock) -> None:
        self._env, self._preview, self._clock = env, preview, clock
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
        return {**state, "demoTime": self._env.now().timestamp()}

    async def _file(self, request: web.Request) -> web.Response:
        response: web.Response = await self._simcord_file(request)
        if request.path == "/session.js" and response.text:
            # Hearing of a flip half a second late would lose most slaps to the computer.
            response.text = response.text.replace("interval = 500", "interval = 100") + _PAGE_SCRIPT
        return response


def _custom_ids(messages: Iterable[Mapping[str, Any]]) -> dict[str, str]:
    return {
        component["control_key"]: component["custom_id"]
        for message in messages
        for component in walk_components(message["components"])
        if "control_key" in component and "custom_id" in component
    }
