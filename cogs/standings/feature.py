"""/leaderboard, and what each finished match adds to the standings."""

from contextlib import suppress

import discord

from bot.engine.modes import Mode
from bot.feature import Feature
from bot.matches.match import Match, Person
from bot.matches.scorecard import Scorecard
from bot.matches.settings import ServerSettings, load_settings
from bot.matches.view import Label
from bot.runtime.allowances import Allowance
from bot.runtime.calendar import Calendar
from bot.runtime.refusals import Refused
from bot.storage import members, schema
from bot.storage.errors import Unavailable
from bot.storage.matches import Write
from bot.storage.user_data import UserData
from bot.tables.core import Core
from bot.ui.delivery.chats import place_of
from bot.ui.delivery.commands import MODE, Option, command
from bot.ui.delivery.content import Content, Picture
from bot.ui.delivery.reply import Reply
from bot.ui.frames.buttons import Click
from bot.ui.i18n import N_, Translator
from cogs.badges.feature import Badges
from cogs.standings import menus, scoring, screens
from cogs.standings.boards import Board, Period, Season
from cogs.standings.names import Names
from cogs.standings.queries import leaderboard, reset, stats
from cogs.standings.queries.leaderboard import Measure
from cogs.variants import variants
from cogs.variants.feature import VARIANT
from cogs.variants.variants import VARIANT_AND_MODE

QUERIES = Allowance(per_minute=60)
_MOST_CHOICES = 25


async def _seasons(
    feature: Feature, interaction: discord.Interaction, typed: str
) -> dict[str, str]:
    """Back to the server's first result, newest first."""
    now, first, calendar = feature.core.clock.on_discord(), None, Calendar()
    with suppress(Unavailable):
        calendar = (await load_settings(feature.core.database, place_of(interaction))).calendar
        first = await leaderboard.first_result_at(feature.core.database, place_of(interaction))
    t = feature.core.boundary.translator_for(interaction)
    newest, oldest = Season.at(now, calendar), Season.at(first or now, calendar)
    months = map(Season, range(newest.month, oldest.month - 1, -1))
    named = {str(month): f"{t.month(month.first_day)} ({month})" for month in months}
    fitting = [value for value, name in named.items() if typed.casefold() in name.casefold()]
    return {value: named[value] for value in fitting[:_MOST_CHOICES]}


class Standings(Feature):
    user_data = UserData([schema.members.c.user_id], reset.erase)

    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self.routes = {screens.PAGE: self._change, menus.BOARD: self._change}
        self._known_names = Names(core.database, core.clock)
        core.store.on_prune.append(reset.drop_void_results)

    async def cog_unload(self) -> None:
        await self._known_names.close()

    def notice(self, interaction: discord.Interaction) -> None:
        """Without the members intent, only an interaction tells of a new nickname."""
        user = interaction.user
        self._known_names.hear(place_of(interaction), Person(user.id, user.display_name))

    async def at_deal(self, match: Match) -> None:
        if match.alone is not None and match.host and not match.terms.scored:
            match.hints = await stats.is_new_to_computers(self.core.database, match.host.user_id)

    def at_end(self, match: Match, now: float) -> list[Write]:
        return scoring.record_results(self._known_names, match, now)

    async def recall_players(self, match: Match) -> None:
        for finisher in await stats.finishers(self.core.database, match.id) if match.place else ():
            player = match.players[finisher.seat]
            player.user_id, player.name = finisher.user_id, finisher.name

    async def scorecard(self, match: Match) -> Scorecard:
        card = await scoring.scorecard(self.core.database, match)
        return await self.other(Badges).added_to(card, match)

    @command(
        "leaderboard",
        N_("This server's best War players"),
        public=True,
        by=Option(N_("What to rank by"), menus.MEASURES),
        period=Option(N_("Which matches count"), menus.PERIODS),
        mode=MODE,
        season=Option(N_("A month, such as 2026-11"), suggest=_seasons),
        variant=VARIANT,
    )
    async def show_board(
        self,
        reply: Reply,
        by: str = Measure.WINS.value,
        period: str | None = None,
        mode: str | None = None,
        season: str | None = None,
        variant: str | None = None,
    ) -> None:
        measure, code = Measure(by), None
        if measure is Measure.DAILY and (variant or mode not in (None, Mode.WILD)):
            raise Refused("The daily deal is always Wild Card War. Leave out `mode` and `variant`.")
        if variant is not None:
            saved = await variants.named(self.core.database, reply.venue.guild_id, variant)
            if mode not in (None, saved.mode):
                raise Refused(VARIANT_AND_MODE)
            code = saved.label.code
        settings = await self._settings(reply)
        this_month = Season.at(self.core.clock.on_discord(), settings.calendar)
        when = _period(measure, period, season, this_month)
        board = Board(measure, when, Mode(mode) if mode else None, code)
        page = await self.page(reply, reply.in_public(settings.table), board, 0)
        await self.core.sender.answer(reply, reply.post, page)

    async def _change(self, reply: Reply, click: Click) -> None:
        """A board shows its owner's rank, so anyone else gets a copy of their own."""
        t = reply.for_turning((await self._settings(reply)).table)
        board = Board.parse(click.subject)
        if click.action == menus.BOARD:
            board = menus.changed(board, click.slot, reply.picked)
        page = await self.page(reply, t, board, click.number)
        await self.core.sender.answer(reply, reply.turn, page)

    async def _settings(self, reply: Reply) -> ServerSettings:
        return await load_settings(self.core.database, reply.venue.guild_id)

    async def page(self, reply: Reply, t: Translator, board: Board, number: int) -> Content:
        self.core.allowances.spend(reply.person.id, QUERIES)
        database, guild_id = self.core.database, reply.venue.guild_id
        variant = (
            await variants.with_code(database, guild_id, board.variant) if board.variant else None
        )
        settings = await self._settings(reply)
        now, calendar = self.core.clock.on_discord(), settings.calendar
        page = await board.page(database, guild_id, calendar, now, number, reply.person.id)
        shown = {e.user_id: e.name for e in [*page.standings, *page.podium, page.own] if e}
        names, label = await self.shown_names(reply, shown), variant.label if variant else None

        if settings.table.pictures:
            top = [each.user_id for each in page.podium if each.has_scored]
            await self.core.avatars.gather(reply.interaction, top)

        def content(names: dict[int, str], label: Label | None) -> Content:
            frame, picture = (
                screens.leaderboard_frame(t, board, page, names, calendar, now, label),
                None,
            )
            if settings.table.pictures:
                faces = self.core.avatars.of(guild_id, shown)
                scene = screens.scene(t, board.by, page, names, faces)
                picture = Picture(scene, t("A podium with the top three players."))
            return Content(t, frame, picture)

        blanks = dict.fromkeys(names, ""), label and label._replace(name="")
        return content(names, label)._replace(nameless=lambda: content(*blanks))

    async def shown_names(self, reply: Reply, shown: dict[int, str]) -> dict[int, str]:
        if reply.person.id in shown:  # Their new name may not have been saved yet.
            shown = shown | {reply.person.id: reply.person.name}
        return await members.with_namesakes(self.core.database, reply.venue.guild_id, shown)


def _period(by: Measure, period: str | None, season: str | None, latest: Season) -> Period | Season:
    if season is None:
        return Period(period or Period.usual(by))
    if period:
        raise Refused("A season is a period of its own. Leave out `period` or `season`.")
    if (month := Season.parse(season)) is None or month > latest:
        raise Refused("A `season` is a month that has begun, written like `2026-11`.")
    return month
