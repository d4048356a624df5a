"""All that a match's table shows: the screens of whoever opened it, and its picture."""

from collections.abc import Awaitable, Callable

import discord

from bot.matches.view import MatchView
from bot.tables.screens import illustration
from bot.tables.screens.match_screens import Screens
from bot.ui.delivery.avatars import Avatars
from bot.ui.delivery.content import Content, Picture
from bot.ui.delivery.reply import Reply
from bot.ui.frames import notices
from bot.ui.frames.frame import Frame
from bot.ui.i18n import Languages
from bot.ui.pictures.renderer import Renderer


class TableContents:
    def __init__(self, languages: Languages, avatars: Avatars, renderer: Renderer | None) -> None:
        self._languages, self._avatars, self._renderer = languages, avatars, renderer
        # A feature that opens matches puts its screens here, under the owner that their terms name.
        self.owners: dict[str, Callable[[MatchView, Reply | None], Awaitable[Screens]]] = {}

    async def screens(self, view: MatchView, reader: Reply | None = None) -> Screens:
        owners_own = self.owners.get(view.terms.owner)
        return await owners_own(view, reader) if owners_own else Screens()

    async def of(self, view: MatchView, reply: Reply | None) -> Content:
        """A private table is shown only in answer to its reader, and in their language."""
        reader = None if view.venue else reply
        return self._content(view, await self.screens(view, reader), reader)

    def _content(self, view: MatchView, screens: Screens, reader: Reply | None) -> Content:
        t = reader.t if reader else self._languages.of(view.settings.language)
        venue, picture = reader.venue if reader else view.venue, None
        assert venue
        renderer = self._renderer if view.settings.pictures else None
        wanted = renderer is not None and illustration.has_picture(view)
        if renderer and not (wanted and renderer.overloaded()):
            # Asked for from the lobby on, so that they are there by the deal.
            people = [player.user_id for player in view.players if player.user_id]
            portraits = self._avatars.of(venue.guild_id, people)
            if wanted:
                scene = illustration.scene(t, view, portraits)
                picture = Picture(scene, illustration.alt_text(t, view))

        def frame(allowed: discord.Permissions, pictured: bool) -> Frame:
            lacking = notices.missing_permissions(t, allowed, venue, wanted)
            return screens.frame(t, view, pictured).footnoted([] if reader else lacking)

        return Content(
            t, frame, picture, lambda: self._content(view.without_names(), screens, reader)
        )
