"""/war rules and its menu."""

from collections.abc import Awaitable, Callable
from typing import Any, cast

from bot.engine.house_rules import HouseRules
from bot.engine.modes import Mode
from bot.feature import Feature
from bot.matches.settings import ServerSettings, load_settings
from bot.runtime.refusals import Reason, Refused
from bot.tables.core import Core
from bot.ui.delivery.commands import MODE, command
from bot.ui.delivery.content import Content, Picture
from bot.ui.delivery.draft import Draft
from bot.ui.delivery.reply import Reply
from bot.ui.frames import rulebook
from bot.ui.frames.buttons import Click
from bot.ui.i18n import N_
from cogs.help import examples
from cogs.help.pages import FIRST_PAGE, page_frame
from cogs.help.topic import RULES, Topic


class Help(Feature):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self.routes = {RULES: self._turn_page}

    @command("war rules", N_("How to play"), mode=MODE)
    async def rules(self, reply: Reply, mode: str | None = None) -> None:
        """About this mode as it is played here, or the channel's match, or the usual game."""
        settings = await load_settings(self.core.database, reply.venue.guild_id)
        if mode is None and (match := await self.core.live.meant(reply.venue, reply.person.id)):
            seats = rulebook.known_seats(self.core.presenter.view(match))
            topic = Topic(match.mode, match.house, seats)
        else:
            chosen = Mode(mode or settings.mode)
            topic = Topic(chosen, settings.house_for(chosen, HouseRules()))
        await self._show(reply, reply.tell, topic, FIRST_PAGE, settings)

    async def _turn_page(self, reply: Reply, click: Click) -> None:
        topic = Topic.parse(click)
        picked = cast(dict[str, Any], reply.interaction.data).get("values")
        if topic is None or not picked:
            raise Refused(Reason.UNKNOWN_BUTTON)
        settings = await load_settings(self.core.database, reply.venue.guild_id)
        await self._show(reply, reply.edit, topic, picked[0], settings)

    async def _show(
        self,
        reply: Reply,
        send: Callable[[Draft], Awaitable[object]],
        topic: Topic,
        page: str,
        settings: ServerSettings,
    ) -> None:
        match = await self.core.live.meant(reply.venue, reply.person.id)
        t = reply.beside(match.settings if match else settings.table_in(reply.servers_language))
        frame, example = page_frame(t, topic, page)
        picture = None
        if example and settings.table.pictures:
            picture = Picture(examples.scene(t, example, topic.rules), t(example.alt_text))
        await self.core.sender.answer(reply, send, Content(t, frame, picture))
