"""Putting one state of a match on its table: the right frame, its picture, and what is allowed."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from bot.matches import scoring
from bot.matches.match import Match, Stage
from bot.storage.database import Database
from bot.storage.errors import Unavailable
from bot.ui import illustration, invitation, notices
from bot.ui.courier import PICTURE_NAME, Courier, Picture, Undelivered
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
            try:
                await self._send(screen, match, reply, anew, pings)
                return
            except Undelivered as failure:
                if failure.setback is Setback.AUTOMOD and not nameless:
                    nameless = True
                    match = replace(match, players=[replace(p, name="") for p in match.players])
                elif failure.setback is Setback.MESSAGE_GONE and not anew:
                    anew = True
                else:
                    raise

    async def _send(
        self, screen: Screen, match: Match, reply: Reply | None, anew: bool, pings: Sequence[int]
    ) -> None:
        frame = await self._frame(match)
        if pings:
            frame = replace(frame, pings=pings)
        embed = frame.embeds[0]
        allowed = reply.interaction.app_permissions if reply else self._courier.permissions(screen)
        easel = self._easel if illustration.has_picture(match) else None
        in_thread = match.venue.parent_id is not None
        if lacking := notices.missing_permissions(allowed, in_thread, picture=easel is not None):
            embed.set_footer(text="\n".join(filter(None, [*lacking, embed.footer.text])))

        on_the_message = None if anew else screen.scene
        scene, picture = None, None
        if easel and allowed.attach_files and allowed.embed_links:
            scene, picture = await _illustrate(easel, match, on_the_message)
        if scene is not None:
            embed.set_image(url=f"attachment://{PICTURE_NAME}")

        frame = frame.within(allowed)
        screen.scene = None  # Unknown, until Discord has answered.
        if anew:
            await self._post(screen, frame, picture, reply)
        else:
            keep = scene is not None and picture is None
            await self._courier.edit(screen, frame, picture, keep, reply)
        screen.scene = scene

    async def _frame(self, match: Match) -> Frame:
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

    async def _post(
        self, screen: Screen, frame: Frame, picture: Picture | None, reply: Reply | None
    ) -> None:
        if reply is None and screen.reposts >= _MOST_REPOSTS:
            raise Undelivered(Setback.BLOCKED)
        old_id, old_token = screen.message_id, screen.token
        screen.message_id = await self._courier.post(screen, frame, picture, reply)
        screen.reposts += reply is None
        if old_id:
            await self._courier.delete(screen, old_id, old_token)


async def _illustrate(
    easel: Easel, match: Match, on_the_message: int | None
) -> tuple[int | None, Picture | None]:
    """The hash of the scene that the table is to show, and its picture if that is not there yet."""
    if easel.overloaded():
        return None, None
    scene = illustration.scene(match)
    if hash(scene) == on_the_message:
        return on_the_message, None
    png = await easel.draw(scene)
    return (hash(scene), Picture(png, illustration.alt_text(match))) if png else (None, None)
