"""The private panels that are open, each kept in step with its match through its own token."""

import asyncio
from dataclasses import dataclass, field, replace

from bot.ui.delivery.discord_errors import Failure
from bot.ui.delivery.draft import Draft
from bot.ui.delivery.reply import Reply
from bot.ui.delivery.token import Token
from bot.ui.delivery.transport import Transport
from bot.ui.frames.frame import Frame
from bot.ui.i18n import Translator


@dataclass(slots=True)
class _Panel:
    t: Translator
    newest: Frame
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)  # One edit in flight.
    message_id: int = 0
    token: Token | None = None
    shown: Frame | None = None


class Panels:
    """Each player's newest panel is followed, and replaces the last while its token lasts."""

    def __init__(self, transport: Transport) -> None:
        self._transport = transport
        self._panels: dict[str, dict[int, _Panel]] = {}

    def holders(self, match_id: str) -> dict[int, Translator]:
        """Who has a panel open, and in which language."""
        return {user_id: panel.t for user_id, panel in self._panels.get(match_id, {}).items()}

    async def open(self, match_id: str, frame: Frame, reply: Reply) -> None:
        panel = self._panel(match_id, reply, frame)
        async with panel.lock:
            frame, last_id, last_token = panel.newest, panel.message_id, panel.token
            panel.message_id = (await reply.tell(frame)).id
            panel.token, panel.shown = reply.token, frame
        if last_token and last_token.fresh:
            retiring = last_token.webhook.delete_message(last_id)
            self._transport.start(self._transport.attempt(retiring))

    async def answer(self, match_id: str, frame: Frame, reply: Reply, note: str = "") -> None:
        """Repaint the panel that was clicked. The move is saved, so a failure stops nothing."""
        assert reply.interaction.message
        panel = self._panel(match_id, reply, frame)
        async with panel.lock:
            frame = panel.newest
            noted = replace(frame, content=f"{note}\n{frame.content}".strip())
            failed = isinstance(await self._transport.attempt(reply.edit(noted)), Failure)
            if failed:
                await reply.acknowledge()
            panel.shown = None if failed else frame
            if reply.token:
                panel.message_id, panel.token = reply.interaction.message.id, reply.token

    async def repaint(self, match_id: str, frames: dict[int, Frame]) -> None:
        """Bring these players' panels up to date."""
        panels = self._panels.get(match_id, {})
        for user_id, frame in frames.items():
            panels[user_id].newest = frame
        await asyncio.gather(*(self._repaint(panels[user_id]) for user_id in frames))

    def discard(self, match_id: str) -> None:
        self._panels.pop(match_id, None)

    async def _repaint(self, panel: _Panel) -> None:
        async with panel.lock:
            frame, token = panel.newest, panel.token
            if frame == panel.shown or token is None or not token.fresh:
                return
            fields = Draft(panel.t, frame).to_edit(token.allowed)
            result = await self._transport.attempt(
                token.webhook.edit_message(panel.message_id, **fields)
            )
            panel.shown = None if isinstance(result, Failure) else frame
            if isinstance(result, Failure) and result is not Failure.PASSING:
                panel.token = None  # It was dismissed, or has expired.

    def _panel(self, match_id: str, reply: Reply, newest: Frame) -> _Panel:
        panels = self._panels.setdefault(match_id, {})
        panel = panels.setdefault(reply.person.id, _Panel(reply.t, newest))
        panel.t, panel.newest = reply.t, newest
        return panel
