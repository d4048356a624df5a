"""/war-admin report."""

import asyncio
from functools import partial
from typing import NamedTuple

import discord

from bot.feature import Feature
from bot.matches.settings import load_settings
from bot.runtime.allowances import Allowance
from bot.runtime.refusals import Reason, Refused
from bot.tables.core import Core
from bot.ui.delivery.commands import command, require_manage_server
from bot.ui.delivery.content import Content, Picture
from bot.ui.delivery.draft import Upload
from bot.ui.delivery.reply import Reply
from bot.ui.frames.buttons import Click
from bot.ui.frames.frame import Frame
from bot.ui.i18n import N_
from cogs.report import queries, screens
from cogs.report.figures import Figures
from cogs.report.screens import Files, Names
from cogs.report.spreadsheet import Spreadsheet, separator_for
from cogs.standings.queries.recent import names_in
from cogs.variants import variants

_REPORTS = Allowance(per_minute=6)
_SLOW_TO_UPLOAD = 250_000  # Bytes that might not reach Discord within its three seconds.


class _Built(NamedTuple):
    figures: Figures
    names: Names
    files: Files
    uploads: list[Upload]
    pictures: bool


class Report(Feature):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self.routes = {screens.FILES: self._files_again}
        # One at a time, which bounds their memory and leaves a connection for the boards.
        self._building = asyncio.Lock()

    @command("war-admin report", N_("See who plays what here, with the results as a spreadsheet"))
    async def report(self, reply: Reply) -> None:
        t = reply.t
        built = await self._build(reply, separator_for(reply.interaction.locale.value))
        figures, picture = built.figures, None
        if built.pictures and (figures.matches or figures.players):
            scene = screens.chart(t, self.core.languages.english, figures)
            picture = Picture(scene, screens.described(t, figures))

        def content(names: Names) -> Content:
            def frame(allowed: discord.Permissions, attached: bool) -> Frame:
                charted = bool(picture) and attached and allowed.embed_links
                return screens.report(t, figures, names, built.files, attached, charted)

            return Content(t, frame, picture, file=next(iter(built.uploads), None))

        nameless = partial(content, Names({}, {}))
        await self._send(reply, content(built.names)._replace(nameless=nameless), built)

    async def _files_again(self, reply: Reply, click: Click) -> None:
        require_manage_server(reply)
        if click.subject not in screens.SEPARATORS:
            raise Refused(Reason.UNKNOWN_BUTTON)
        built = await self._build(reply, screens.SEPARATORS[click.subject])
        if not built.uploads:
            raise Refused("Nobody has finished a match here yet. `/war play` starts one.")
        first = Content(
            reply.t,
            lambda _, attached: screens.about_files(reply.t, built.files, attached),
            built.uploads[0],
        )
        await self._send(reply, first, built)

    async def _send(self, reply: Reply, first: Content, built: _Built) -> None:
        """A message for each file, because Discord also limits the size of a whole request."""

        def words(number: int, _: discord.Permissions, attached: bool) -> Frame:
            return screens.part(reply.t, number, built.files, attached)

        if built.uploads and len(built.uploads[0].content) > _SLOW_TO_UPLOAD:
            await reply.acknowledge()
        sent = await self.core.sender.answer(reply, reply.tell, first)
        for number, upload in enumerate(built.uploads[1:], 2):
            if sent.attachments:
                content = Content(reply.t, partial(words, number), upload)
                sent = await self.core.sender.answer(reply, reply.tell, content)

    async def _build(self, reply: Reply, separator: str) -> _Built:
        self.core.allowances.spend(reply.person.id, _REPORTS)
        database, guild_id = self.core.database, reply.venue.guild_id
        settings, now = await load_settings(database, guild_id), self.core.clock.on_discord()
        saved = {each.label.code: each.name for each in await variants.all_of(database, guild_id)}
        figures, limit = Figures(settings.calendar, now), reply.interaction.filesize_limit
        async with self._building, database.long_read() as connection:
            members = await names_in(connection, guild_id)
            sheet = Spreadsheet(settings.calendar, members, saved, separator, limit)
            await queries.read_matches(connection, guild_id, figures, sheet)
            await queries.read_deals(connection, guild_id, figures)
        stem, contents = f"war-results-{settings.calendar.local(now):%Y-%m-%d}", sheet.files
        uploads = [
            Upload(f"{stem}-{number}.csv" if len(contents) > 1 else f"{stem}.csv", content)
            for number, content in enumerate(contents, 1)
        ]
        files = Files(len(uploads), sheet.matches, sheet.full, separator)
        pictures = self.core.config.pictures and settings.table.pictures
        return _Built(figures, Names(members, saved), files, uploads, pictures)
