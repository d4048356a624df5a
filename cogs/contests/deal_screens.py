"""One deal of a contest: its private table, and its result."""

from dataclasses import replace

import discord

from bot.matches.view import MatchView
from bot.tables.screens import table
from bot.tables.screens.match_screens import Screens
from bot.ui.frames import text
from bot.ui.frames.buttons import Action, Button, Click
from bot.ui.frames.frame import GOLD, Frame
from bot.ui.i18n import N_, Translator
from cogs.contests import attempt_screens, screens
from cogs.contests.contest import Attempt, ranked

_TOO_LATE = N_("The contest is over, so this deal does not count.")


class DealScreens(Screens):
    def __init__(
        self, now: float, attempts: list[Attempt] | None = None, excluded: bool = False
    ) -> None:
        """For a finished deal, `attempts` are all its player's."""
        self._now, self._attempts, self._excluded = now, attempts or [], excluded

    def table(self, t: Translator, match: MatchView, pictured: bool) -> Frame:
        frame = table.table_frame(t, match, pictured)
        ends_at = match.terms.seed_secret_until
        lines = [f"🏅 **{_title(t, match)}**"]
        if self._now >= ends_at:
            lines.append(t(_TOO_LATE))
        elif not match.game.round:
            lines.append(t("One try. Finish it before {when}.", when=text.moment(ends_at)))
        return replace(frame, content="\n".join(filter(None, [*lines, frame.content])))

    def summary(self, t: Translator, match: MatchView, pictured: bool) -> Frame:
        (deal, deals), id = match.terms.details, match.terms.subject
        lines, button = attempt_screens.result_lines(t, match), screens.ranking_button(t, id)
        if not any(each.deal == deal and each.cards is not None for each in self._attempts):
            lines.append(t(_TOO_LATE))
        elif deal + 1 < deals:
            button = Button(
                t("Next deal"), Click(screens.NEXT_DEAL, id), discord.ButtonStyle.primary
            )
        elif deals > 1:
            for total in ranked(self._attempts, deals):
                overall = attempt_screens.score(t, total.skill, total.cards)
                lines.append(t("All deals together: **{score}**", score=overall))
        if self._excluded:
            lines.insert(1, t(attempt_screens.EXCLUDED))  # Under the score.
        title = f"🏅 {_title(t, match)}"
        review = Button(t("Review"), Click(Action.REVIEW, match.id))
        embed = discord.Embed(title=title, description="\n".join(lines), colour=GOLD)
        return Frame(embeds=[embed], rows=[[button, review]])


def _title(t: Translator, match: MatchView) -> str:
    deal, deals = match.terms.details
    if deals == 1:
        return t("Contest")
    return t("Contest · deal {deal} of {deals}", deal=deal + 1, deals=deals)
