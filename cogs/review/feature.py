"""/war verify, and the Review button."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord

from bot.analysis.review import Odds
from bot.feature import Feature
from bot.matches.match import Match, Stage
from bot.matches.reviewer import Missing
from bot.matches.view import MatchView
from bot.runtime.allowances import Allowance
from bot.runtime.calendar import ended_everywhere
from bot.runtime.refusals import Reason, Refused
from bot.tables.core import Core
from bot.ui.delivery.commands import command
from bot.ui.delivery.content import Content, Picture
from bot.ui.delivery.draft import Upload
from bot.ui.delivery.reply import Reply
from bot.ui.frames.buttons import Action, Click
from bot.ui.i18n import N_, Translator
from cogs.daily.deals import day_in, id_of
from cogs.daily.feature import DailyDeal
from cogs.review import odds_screens, verification, verify_screens
from cogs.review.odds_screens import Analysis
from cogs.review.screens import DETAILS, details_frame, review_frame

REVIEWS, REPLAYS = Allowance(per_minute=10), Allowance(per_minute=20)


class Review(Feature):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self._daily = self.other(DailyDeal).daily
        self.routes = {Action.REVIEW: self._review, DETAILS: self._review}

    @command(
        "war verify",
        N_("Check that a finished match was dealt fairly"),
        match=N_(
            "The match's id, from its summary. Leave it out for your own, or this channel's latest"
        ),
    )
    async def verify(self, reply: Reply, match: str | None = None) -> None:
        t = reply.t
        self.core.allowances.spend(reply.person.id, REPLAYS)
        day = day_in(verification.as_typed(match or ""))
        if attempt := await self._todays_attempt(reply, day, asked=match is not None):
            await reply.tell(verify_screens.kept_secret(t, self.core.presenter.view(attempt)))
            return
        if day is None:
            found = await verification.dealt_match(self.core, reply.venue, reply.person.id, match)
            lines = [] if found.live else await self.core.store.lines(found.id)
        elif ended_everywhere(day) <= self.core.clock.on_discord():
            found, lines = await self._attempt(reply, day)
        else:
            raise Refused(
                "A daily deal's seed and records stay secret until its day is over everywhere."
            )
        if (view := self.core.presenter.view(found)).game.seed is None:
            frame = (
                verify_screens.kept_secret if view.seed_withheld else verify_screens.still_playing
            )
            await reply.tell(frame(t, view))
            return
        record, outcome = await verification.verify(found, lines)
        content = Content(
            t,
            lambda _, attached: verify_screens.outcome_frame(t, found.id, outcome, attached),
            Upload(f"war-{found.id}.json", record),
        )
        await self.core.sender.answer(reply, reply.tell, content)

    async def _todays_attempt(self, reply: Reply, day: int | None, asked: bool) -> Match | None:
        """If they name it or, naming nothing, it is all that they are playing here."""
        user_id, today = reply.person.id, (await self._daily.now_in(reply.venue.guild_id)).day
        here = None if asked else await self.core.lookup.meant(reply.venue, user_id)
        if (asked and day != today) or (here and user_id in here.user_ids):
            return None
        with suppress(Refused):  # They have none.
            attempt = await self._daily.find(today, user_id)
            return attempt if asked or attempt.live else None
        return None

    async def _attempt(self, reply: Reply, day: int) -> tuple[Match, list[str]]:
        """Under the id that its player knows it by."""
        match = await self._daily.find(day, reply.person.id)
        # An attempt from before time zones would give its seed away at midnight UTC.
        terms = replace(match.terms, seed_secret_until=ended_everywhere(day))
        return replace(match, id=id_of(day), terms=terms), await self.core.store.lines(match.id)

    async def _finished(self, reply: Reply, match_id: str) -> tuple[Match, MatchView, list[str]]:
        if (day := day_in(match_id)) is not None:
            attempt, lines = await self._attempt(reply, day)
            if not attempt.live:
                return attempt, self.core.presenter.view(attempt), lines
        match = await self.core.live.find_from(reply.venue, match_id)
        if match is None or match.stage is not Stage.FINISHED:
            raise Refused(Reason.NO_RECORD)
        return match, await self.core.presenter.newest(match), await self.core.store.lines(match.id)

    async def _review(self, reply: Reply, click: Click) -> None:
        """What is known comes at once, and the odds and the choices as they are worked out."""
        in_full = click.action == DETAILS
        self.core.allowances.spend(reply.person.id, REPLAYS if in_full else REVIEWS)
        match, view, lines = await self._finished(reply, click.subject)
        analysis = _to_analyse(match, reply.person.id)
        content = partial(_content, reply, in_full, view)
        message = await self.core.sender.answer(reply, reply.tell, content(analysis))
        if analysis is None:
            return
        show = partial(self.core.sender.answer, reply, partial(reply.amend, message.id))
        with suppress(discord.NotFound):  # They have dismissed it.
            analysis = analysis._replace(
                odds=await self.core.reviewer.odds(match, lines, analysis.seat)
            )
            await show(content(analysis))
            if analysis.choices and analysis.odds is not Missing.BUSY:
                choices = await self.core.reviewer.choices(match, lines, analysis.seat)
                await show(content(analysis._replace(choices=choices)))


def _content(reply: Reply, in_full: bool, match: MatchView, found: Analysis | None) -> Content:
    picture = None
    if not in_full and found and isinstance(found.odds, Odds) and match.settings.pictures:
        picture = Picture(
            odds_screens.scene(found.odds), odds_screens.alt_text(reply.t, found.odds)
        )
    frame = (details_frame if in_full else review_frame)(_for(reply, match), match, found)
    nameless = partial(_content, reply, in_full, match.without_names(), found)
    return Content(reply.t, frame, picture, nameless)


def _for(reply: Reply, match: MatchView) -> Translator:
    """A private table is already in their own language."""
    return reply.beside(match.settings) if match.venue else reply.t


def _to_analyse(match: Match, user_id: int) -> Analysis | None:
    """Reflexes decide a Speed War, so its deal has no odds."""
    game = match.view()
    if game.rules.speed or game.last is None:
        return None
    if (seat := match.seat_of(user_id)) is not None:
        # A choice is judged by what could be known, and nobody knows in which round time will end.
        timed_out = match.game is not None and match.game.time_up
        judged = game.rules.has_choices and match.stand_ins is not None and not timed_out
        judged &= match.skill is None  # Its score explains its choices.
        return Analysis(seat, True, choices=Missing.PENDING if judged else None)
    return Analysis(next(n for n, known in enumerate(game.seats) if known.place == 1), False)
