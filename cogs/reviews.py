"""The Review button. The details come at once, and the odds and choices as they are worked out."""

from contextlib import suppress
from functools import partial

import discord

from bot.analysis.review import Odds
from bot.matches.limits import Allowances, Costly
from bot.matches.live import LiveMatches
from bot.matches.match import Match, Stage
from bot.matches.refusals import Reason, Refused
from bot.matches.reviewer import Missing, Reviewer
from bot.matches.view import MatchView
from bot.presenter import Presenter
from bot.ui.delivery.draft import Draft
from bot.ui.delivery.illustrator import Illustrator, send_either
from bot.ui.delivery.reply import Reply
from bot.ui.screens import odds
from bot.ui.screens.buttons import Action, Click
from bot.ui.screens.odds import Analysis
from bot.ui.screens.review import review_frame
from cogs.click_router import Routes


class Reviews:
    def __init__(
        self,
        live: LiveMatches,
        presenter: Presenter,
        reviewer: Reviewer,
        illustrator: Illustrator,
        allowances: Allowances,
    ) -> None:
        self._live, self._presenter, self._reviewer = live, presenter, reviewer
        self._illustrator, self._allowances = illustrator, allowances
        self.routes: Routes = {Action.REVIEW: self._review}

    async def _review(self, reply: Reply, click: Click) -> None:
        match = await self._live.find(click.subject, reply.venue.guild_id)
        if match is None or match.stage is not Stage.FINISHED:
            raise Refused(Reason.NO_RECORD)
        self._allowances.spend(reply.person.id, Costly.REVIEW)
        view, analysis = await self._presenter.newest(match), _to_analyse(match, reply.person.id)
        message = await reply.tell(review_frame(reply.t, view, analysis))
        if analysis is None:
            return
        with suppress(discord.NotFound):  # They have dismissed it.
            analysis = analysis._replace(odds=await self._reviewer.odds(match, analysis.seat))
            await self._show(reply, message.id, view, analysis)
            if analysis.choices and analysis.odds is not Missing.BUSY:
                choices = await self._reviewer.choices(match, analysis.seat)
                await self._show(reply, message.id, view, analysis._replace(choices=choices))

    async def _show(self, reply: Reply, message_id: int, match: MatchView, found: Analysis) -> None:
        best = plain = Draft(reply.t, review_frame(reply.t, match, found))
        if isinstance(found.odds, Odds) and match.settings.pictures:
            scene, alt_text = odds.scene(found.odds), odds.alt_text(reply.t, found.odds)
            best = await self._illustrator.illustrated(plain, scene, alt_text, reply.allowed)
        await send_either(partial(reply.amend, message_id), best, plain)


def _to_analyse(match: Match, user_id: int) -> Analysis | None:
    """Reflexes decide a Speed War, so its deal has no odds."""
    game = match.view()
    if game.rules.speed or game.last is None:
        return None
    if (seat := match.seat_of(user_id)) is not None:
        return Analysis(seat, True, choices=Missing.PENDING if game.rules.has_choices else None)
    return Analysis(next(n for n, known in enumerate(game.seats) if known.place == 1), False)
