"""Looking back at a match: /war verify, and the Review button."""

from contextlib import suppress
from functools import partial

import discord

from bot.analysis.review import Odds
from bot.matches import verification
from bot.matches.live import LiveMatches
from bot.matches.match import Match, Stage
from bot.matches.reviewer import Missing, Reviewer
from bot.matches.view import MatchView
from bot.runtime.allowances import Allowances, Costly
from bot.runtime.refusals import Reason, Refused
from bot.tables.presenter import Presenter
from bot.ui.delivery.click_router import Routes
from bot.ui.delivery.draft import Draft, Upload
from bot.ui.delivery.illustrator import Illustrator, send_either
from bot.ui.delivery.reply import Reply
from bot.ui.frames import notices
from bot.ui.frames.buttons import Action, Click
from bot.ui.i18n import Translator
from cogs.contests.daily import Daily, day_in
from cogs.review import odds_screens
from cogs.review.odds_screens import Analysis
from cogs.review.screens import review_frame


class Reviews:
    def __init__(
        self,
        live: LiveMatches,
        presenter: Presenter,
        reviewer: Reviewer,
        illustrator: Illustrator,
        allowances: Allowances,
        daily: Daily,
    ) -> None:
        self._daily = daily
        self._live, self._presenter, self._reviewer = live, presenter, reviewer
        self._illustrator, self._allowances = illustrator, allowances
        self.routes: Routes = {Action.REVIEW: self._review}

    async def verify(self, reply: Reply, match_id: str | None) -> None:
        t = reply.t
        self._allowances.spend(reply.person.id, Costly.REPLAY)
        if (day := day_in(verification.as_typed(match_id or ""))) is None:
            match = await verification.dealt_match(self._live, reply.venue, match_id)
            lines = [] if match.live else await self._live.store.lines(match.id)
        elif day < self._daily.today:
            _, match, lines, _ = await self._daily.find(day, reply.person)
        else:
            raise Refused(Reason.DAILY_SECRET)
        if match.live:
            await reply.tell(notices.still_playing(t, self._presenter.view(match)))
            return
        record, outcome = await verification.verify_lines(match, lines)
        await reply.tell_with_file(
            notices.verdict(t, match.id, outcome, attached=True),
            Upload(f"war-{match.id}.json", record),
            without=notices.verdict(t, match.id, outcome, attached=False),
        )

    async def _finished(self, reply: Reply, match_id: str) -> tuple[Match, MatchView, list[str]]:
        if (day := day_in(match_id)) is not None:
            attempt = await self._daily.find(day, reply.person)
            if not attempt.match.live:
                return attempt.match, self._daily.view(attempt), attempt.lines
        match = await self._live.find(match_id, reply.venue.guild_id)
        if match is None or match.stage is not Stage.FINISHED:
            raise Refused(Reason.NO_RECORD)
        return match, await self._presenter.newest(match), await self._live.store.lines(match.id)

    async def _review(self, reply: Reply, click: Click) -> None:
        """The details come at once, and the odds and the choices as they are worked out."""
        self._allowances.spend(reply.person.id, Costly.REVIEW)
        match, view, lines = await self._finished(reply, click.subject)
        analysis = _to_analyse(match, reply.person.id)
        message = await reply.tell(review_frame(_for(reply, view), view, analysis))
        if analysis is None:
            return
        with suppress(discord.NotFound):  # They have dismissed it.
            analysis = analysis._replace(
                odds=await self._reviewer.odds(match, lines, analysis.seat)
            )
            await self._show(reply, message.id, view, analysis)
            if analysis.choices and analysis.odds is not Missing.BUSY:
                choices = await self._reviewer.choices(match, lines, analysis.seat)
                await self._show(reply, message.id, view, analysis._replace(choices=choices))

    async def _show(self, reply: Reply, message_id: int, match: MatchView, found: Analysis) -> None:
        best = plain = Draft(reply.t, review_frame(_for(reply, match), match, found))
        if isinstance(found.odds, Odds) and match.settings.pictures:
            scene, alt_text = (
                odds_screens.scene(found.odds),
                odds_screens.alt_text(reply.t, found.odds),
            )
            best = await self._illustrator.illustrated(plain, scene, alt_text, reply.allowed)
        await send_either(partial(reply.amend, message_id), best, plain)


def _for(reply: Reply, match: MatchView) -> Translator:
    """A daily deal's table is private, and so already in their own language."""
    return reply.beside(match.settings) if day_in(match.id) is None else reply.t


def _to_analyse(match: Match, user_id: int) -> Analysis | None:
    """Reflexes decide a Speed War, so its deal has no odds."""
    game = match.view()
    if game.rules.speed or game.last is None:
        return None
    if (seat := match.seat_of(user_id)) is not None:
        # A choice is judged by what could be known, and nobody knows in which round time will end.
        timed_out = match.game is not None and match.game.time_up
        judged = game.rules.has_choices and match.stand_ins is not None and not timed_out
        return Analysis(seat, True, choices=Missing.PENDING if judged else None)
    return Analysis(next(n for n, known in enumerate(game.seats) if known.place == 1), False)
