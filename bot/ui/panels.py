"""The private panels that are open, each kept in step with its match through its own token."""

import asyncio
from dataclasses import dataclass, field, replace

from bot.matches.hall import Hall
from bot.matches.match import Match, Stage
from bot.ui.courier import Courier
from bot.ui.frame import Frame
from bot.ui.panel import panel_frame
from bot.ui.reply import Reply
from bot.ui.screen import Token
from bot.ui.setbacks import Setback


@dataclass(slots=True)
class _Open:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)  # One edit in flight.
    message_id: int = 0
    token: Token | None = None
    shown: Frame | None = None


class Panels:
    """Each player's newest panel is followed. Older ones still work: a click repaints them."""

    def __init__(self, hall: Hall, courier: Courier) -> None:
        self._hall, self._courier = hall, courier
        self._open: dict[str, dict[int, _Open]] = {}

    async def open(self, match: Match, reply: Reply) -> None:
        panel = self._panel(match, reply.person.id)
        async with panel.lock:
            frame = self._frame(match, reply.person.id)
            panel.message_id = await reply.tell(frame)
            panel.token, panel.shown = Token.of(reply.interaction), frame

    async def answer(self, match: Match, reply: Reply, note: str = "") -> None:
        """Repaint the panel that was clicked. The move is saved, so a failure stops nothing."""
        assert reply.interaction.message
        panel = self._panel(match, reply.person.id)
        async with panel.lock:
            frame = self._frame(match, reply.person.id)
            noted = replace(frame, content=f"{note}\n{frame.content}".strip())
            failed = isinstance(await self._courier.attempt(lambda: reply.edit(noted)), Setback)
            if failed:
                await reply.acknowledge()
            panel.shown = None if failed else frame
            if reply.has_token:
                panel.message_id = reply.interaction.message.id
                panel.token = Token.of(reply.interaction)

    async def repaint(self, match: Match) -> None:
        if panels := self._open.get(match.id):
            await asyncio.gather(*(self._repaint(match, *item) for item in panels.items()))
        if self._hall.get(match.id) is None:
            self.discard(match.id)

    def discard(self, match_id: str) -> None:
        self._open.pop(match_id, None)

    async def _repaint(self, match: Match, user_id: int, panel: _Open) -> None:
        async with panel.lock:
            frame, token = self._frame(match, user_id), panel.token
            if frame == panel.shown or token is None or not token.fresh:
                return
            result = await self._courier.attempt(
                lambda: token.webhook.edit_message(panel.message_id, **frame.fields())
            )
            panel.shown = None if isinstance(result, Setback) else frame
            if isinstance(result, Setback) and result is not Setback.PASSING:
                panel.token = None  # It was dismissed, or has expired.

    def _panel(self, match: Match, user_id: int) -> _Open:
        return self._open.setdefault(match.id, {}).setdefault(user_id, _Open())

    def _frame(self, match: Match, user_id: int) -> Frame:
        newest = self._hall.get(match.id) or replace(match, stage=Stage.CLOSED)
        return panel_frame(newest, user_id)
