"""/stats, and the menu that turns its pages."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

import discord

from bot.feature import Feature
from bot.matches.settings import ServerSettings, TableSettings, load_settings
from bot.runtime.calendar import date_of
from bot.runtime.refusals import Reason, Refused
from bot.storage.database import Database
from bot.tables.core import Core
from bot.ui.delivery.commands import command
from bot.ui.delivery.content import Content, Picture
from bot.ui.delivery.reply import Reply
from bot.ui.frames import text
from bot.ui.frames.buttons import Click
from bot.ui.frames.frame import Frame
from bot.ui.graphemes import ELLIPSIS
from bot.ui.i18n import N_, Translator
from bot.ui.pictures.names import drawable
from cogs.badges.feature import Badges
from cogs.daily.streaks import Visit, streak
from cogs.profile import queries, screens
from cogs.profile.picture import ProfileScene, SkillScene
from cogs.profile.screens import Overview, Page, Subject
from cogs.profile.skill import DAYS, Scored, average
from cogs.standings.feature import QUERIES, Standings
from cogs.standings.queries import leaderboard, stats
from cogs.standings.queries.leaderboard import Measure


@dataclass(frozen=True, slots=True)
class _Found:
    """A page that has been read, and needs only its names."""

    frame: Callable[[Subject], Frame]
    others: Iterable[int] = ()  # Whom it names.
    picture: Callable[[Subject], Picture] | None = None


class Profiles(Feature):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self.routes = {screens.TURN: self._turn_page}

    @command(
        "stats",
        N_("A player's War record"),
        public=True,
        player=N_("Whose record. Leave it out for your own"),
    )
    async def show_stats(self, reply: Reply, player: discord.User | None = None) -> None:
        who = player or reply.interaction.user
        content = await self._page(reply, Page.OVERVIEW, who.id, who.display_name, reply.in_public)
        await self.core.sender.answer(reply, reply.post, content)

    async def _turn_page(self, reply: Reply, click: Click) -> None:
        if reply.picked not in list(Page) or not click.subject.isdigit():
            raise Refused(Reason.UNKNOWN_BUTTON)
        page, user_id = Page(reply.picked), int(click.subject)
        content = await self._page(reply, page, user_id, None, reply.for_turning)
        await self.core.sender.answer(reply, reply.turn, content)

    async def _page(
        self,
        reply: Reply,
        page: Page,
        user_id: int,
        name: str | None,
        language: Callable[[TableSettings], Translator],
    ) -> Content:
        self.core.allowances.spend(reply.person.id, QUERIES)
        database, guild_id = self.core.database, reply.venue.guild_id
        settings = await load_settings(database, guild_id)
        found = await self._read(page, guild_id, user_id, settings)
        if name is None:
            names = await queries.names(database, guild_id, {user_id, *found.others})
        else:
            names = {user_id: name}
        names = await self.other(Standings).shown_names(reply, names)
        if page is Page.OVERVIEW and settings.table.pictures and names[user_id]:  # Not forgotten.
            await self.core.avatars.gather(reply.interaction, [user_id])
        t = language(settings.table)
        who = Subject(t, user_id, user_id == reply.person.id, names)

        def content(who: Subject) -> Content:
            picture = found.picture(who) if found.picture and settings.table.pictures else None

            def frame(allowed: discord.Permissions, attached: bool) -> Frame:
                pictured = bool(picture) and attached and allowed.embed_links
                return found.frame(who._replace(pictured=pictured))

            return Content(t, frame, picture)

        nameless = partial(content, who._replace(names=dict.fromkeys(names, "")))
        return content(who)._replace(nameless=nameless)

    async def _read(
        self, page: Page, guild_id: int, user_id: int, settings: ServerSettings
    ) -> _Found:
        theirs = (self.core.database, guild_id, user_id)
        now = Visit.at(self.core.clock.on_discord(), settings.calendar)
        match page:
            case Page.OVERVIEW:
                return await self._overview(guild_id, user_id, now)
            case Page.MODES:
                return _Found(partial(screens.modes_frame, await stats.stats(*theirs)))
            case Page.RIVALS:
                found = await stats.stats(*theirs)
                rivals = [rival.user_id for rival in found.rivals]
                return _Found(partial(screens.rivals_frame, found), rivals)
            case Page.BADGES:
                badges = await self.other(Badges).held(guild_id, user_id)
                return _Found(partial(screens.badges_frame, badges))
            case Page.SKILL:
                deals = await queries.scored_deals(*theirs, settings.calendar, now.day)
                chart = partial(_skill_picture, deals, now.day) if deals else None
                return _Found(partial(screens.skill_frame, deals), picture=chart)
            case Page.RECENT:
                matches = await stats.recent(*theirs)
                opponents = [each for match in matches for each in match.opponents]
                return _Found(partial(screens.recent_frame, matches), opponents)

    async def _overview(self, guild_id: int, user_id: int, now: Visit) -> _Found:
        database = self.core.database
        found = Overview(
            await stats.stats(database, guild_id, user_id),
            await _rank(database, guild_id, user_id),
            await streak(database, user_id, now, guild_id),
            await self.other(Badges).held(guild_id, user_id),
        )

        def card(who: Subject) -> Picture:
            face = self.core.avatars.of(guild_id, [user_id]).get(user_id)
            return _profile_picture(found, face, who)

        return _Found(partial(screens.overview_frame, found), picture=card)


async def _rank(database: Database, guild_id: int, user_id: int) -> int | None:
    """On the board that `/leaderboard` opens with. As there, no wins earn no honour."""
    board = await leaderboard.page(
        database, guild_id, by=Measure.WINS, since=0, mode=None, number=0, viewer=user_id
    )
    return board.own.rank if board.own and board.own.score else None


def _profile_picture(found: Overview, face: bytes | None, who: Subject) -> Picture:
    t, record = who.t, found.stats
    names = dict(zip(who.names, text.raw_distinct(t, list(who.names.values())), strict=True))
    scene = ProfileScene(
        name=drawable(names[who.user_id]) or ELLIPSIS,
        face=face,
        rank=found.rank,
        ratings=record.ratings,
        provisional=record.provisional,
        streak=record.streak,
        daily_streak=found.daily_streak,
        beaten=frozenset(level for level, each in record.against_computer.items() if each.wins),
        badges=frozenset(found.badges),
    )
    alt_text = t("{name}'s rating over time, computers beaten and badges.", name=names[who.user_id])
    return Picture(scene, alt_text)


def _skill_picture(deals: list[Scored], today: int, who: Subject) -> Picture:
    days = (
        (date_of(day).day, average([deal for deal in deals if deal.day == day]))
        for day in range(today - DAYS + 1, today + 1)
    )
    return Picture(SkillScene(tuple(days)), screens.skill_heading(who.t))
