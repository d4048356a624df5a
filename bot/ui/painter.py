"""Putting one state of a match on its table: the right frame, its picture, and what is allowed."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from bot.matches import scoring
from bot.matches.match import Match, Stage
from bot.storage.database import Database
from bot.storage.errors import Unavailable
from bot.ui import invitation, notices
from bot.ui.courier import PICTURE_NAME, Courier, Undelivered
from bot.ui.easel import Easel
from bot.ui.frame import Frame
from bot.ui.reply import Reply
from bot.ui.screen import Screen
from bot.ui.setbacks import Setback
from bot.ui.summary import summary_frame
from bot.ui.table import table_frame

_log = logging.getLogger(__name__)
# Without a click in between. Any more would be a fight with something that deletes our messages.
_MOST_REPOSTS = 3


class Painter:
    def __init__(self, database: Database, courier: Courier, easel: Easel | None) -> None:
        self._database, self._courier, self._easel = database, courier, easel

    async def paint(
        self, screen: Screen, match: Match, reply: Reply | None, anew: bool, pings: Sequence[int]
    ) -> None:
        """Edit the table, or post it if asked to or if it has gone. Raises Undelivered."""
        anew, nameless = anew or screen.message_id is None, False
        while True:
            frame = await self._frame(match, nameless)
            try:
                await self._send(screen, replace(frame, pings=pings), reply, anew)
                return
            except Undelivered as failure:
                if failure.setback is Setback.AUTOMOD and not nameless:
                    nameless = True
                elif failure.setback is Setback.MESSAGE_GONE and not anew:
                    anew = True
                else:
                    raise

    async def _frame(self, match: Match, nameless: bool) -> Frame:
        if nameless:
            match = replace(match, players=[replace(player, name="") for player in match.players])
        match match.stage:
            case Stage.CHALLENGE:
                return invitation.challenge_frame(match)
            case Stage.LOBBY:
                return invitation.lobby_frame(match)
            case Stage.PLAYING:
                return table_frame(match)
            case Stage.CLOSED:
                return invitation.closed_frame(match.closure)
        try:
            return summary_frame(match, await scoring.scorecard(self._database, match))
        except Unavailable as error:
            _log.warning("The summary of match %s goes without ratings: %s", match.id, error)
            return summary_frame(match, scoring.Scorecard())

    async def _send(self, screen: Screen, frame: Frame, reply: Reply | None, anew: bool) -> None:
        match = screen.match
        allowed = reply.interaction.app_permissions if reply else self._courier.permissions(screen)
        easel = self._easel if match.settings.pictures and frame.scene else None
        in_thread = match.venue.parent_id is not None
        if lacking := notices.missing_permissions(allowed, in_thread, picture=easel is not None):
            embed = frame.embeds[0]
            embed.set_footer(text="\n".join(filter(None, [*lacking, embed.footer.text])))
        frame = frame.within(allowed)

        png, picture = None, None
        if easel and frame.scene and allowed.attach_files:
            picture = hash(frame.scene)
            if (anew or picture != screen.picture) and not (png := await easel.draw(frame.scene)):
                picture = None
        if picture is not None:
            frame.embeds[0].set_image(url=f"attachment://{PICTURE_NAME}")

        screen.picture = None  # Unknown, until Discord has answered.
        if anew:
            await self._post(screen, frame, png, reply)
        else:
            await self._courier.edit(screen, frame, png, picture is not None and not png, reply)
        screen.picture = picture

    async def _post(
        self, screen: Screen, frame: Frame, png: bytes | None, reply: Reply | None
    ) -> None:
        if reply is None and screen.reposts >= _MOST_REPOSTS:
            raise Undelivered(Setback.BLOCKED)
        old_id, old_token = screen.message_id, screen.token
        screen.message_id = await self._courier.post(screen, frame, png, reply)
        screen.reposts += reply is None
        if old_id:
            await self._courier.delete(screen, old_id, old_token)
