"""The part of a review that explains a score for skill."""

from bot.analysis.skill import Mark, costs
from bot.matches.view import MatchView
from bot.ui.frames import text
from bot.ui.i18n import N_, Translator
from cogs.contests.attempt_screens import SQUARES
from cogs.review.odds_screens import when

_MOST_IN_BRIEF, _MOST_IN_FULL = 2, 8


def section(t: Translator, match: MatchView, in_full: bool) -> dict[str, list[str]]:
    """The costliest choices, in the order played. With the rest, they add up to the score."""
    if match.skill is None:
        return {}
    score = match.skill.score
    cost = dict(enumerate(costs(match.marks, score)))
    costly = sorted(filter(cost.get, cost), key=lambda place: -cost[place])
    most = _MOST_IN_FULL if in_full else _MOST_IN_BRIEF
    lines = [_choice(t, match.marks[place], cost[place]) for place in sorted(costly[:most])]
    if rest := costly[most:]:
        points = _points(t, sum(cost[place] for place in rest))
        lines.append(
            t.plural(
                "{count} more choice: {points}.",
                "{count} more choices: {points}.",
                len(rest),
                points=points,
            )
        )
    if not costly:
        lines.append(t("No choice cost you a point."))
    if in_full:
        method = t("You start at 100. Each choice is judged by what you could know, not by luck.")
        lines += [f"*{method}*", t("🟩 best · 🟨 close · 🟥 mistake")]
    return {"🎯 " + t("Skill {skill}", skill=score): lines}


def _choice(t: Translator, mark: Mark, cost: int) -> str:
    played, other = (text.card(card) if card else t("passing") for card in (mark.played, mark.best))
    words = N_("You passed, and {other} was best: {points}.")
    if mark.played:
        words = N_("You played {played}, and {other} was best: {points}.")
    verdict = t(words, played=played, other=other, points=_points(t, cost))
    return f"{SQUARES[mark.grade]} **{when(t, mark.round, mark.against)}**\n{verdict}"


def _points(t: Translator, cost: int) -> str:
    return f"**{t.signed(-cost)}**"
