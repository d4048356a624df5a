"""What the table and the result of every scored attempt say, in a contest or the daily deal."""

from textwrap import wrap

from bot.analysis.skill import Grade, Skill
from bot.matches.view import MatchView
from bot.tables.screens import last_round
from bot.ui.frames import text
from bot.ui.i18n import N_, Translator

SQUARES = {Grade.BEST: "🟩", Grade.SLIP: "🟨", Grade.MISTAKE: "🟥"}
EXCLUDED = N_("You are excluded from this server's boards, so this score does not count here.")
_SQUARES_A_ROW, _MOST_SQUARES = 10, 30


def result_lines(t: Translator, match: MatchView) -> list[str]:
    own, rival = match.game.seats
    words = N_("You beat {name}, {own} to {other}.")
    if own.place != 1 or rival.place == 1:
        words = N_("It was a draw.") if own.place == 1 else N_("{name} won, {other} to {own}.")
    if match.skill:
        lines = [f"## {score(t, match.skill.score, own.cards)}", strip(match.skill)]
    else:
        lines = [f"## {text.cards(t, own.cards)}"]
        if match.terms.scored:  # One that an older release began is not.
            lines.append(t("You did not make every choice yourself, so this is unranked."))
    return [
        *filter(None, lines),
        t(words, name=text.names(t, match)[1], own=own.cards, other=rival.cards),
        *last_round.in_brief(t, match),
    ]


def score(t: Translator, skill: int, cards: int) -> str:
    return f"{t('Skill {skill}', skill=skill)} · {text.cards(t, cards)}"


def strip(skill: Skill) -> str:
    """It tells no card, round or move."""
    squares = "".join(SQUARES[grade] for grade in skill.grades[:_MOST_SQUARES])
    more = len(skill.grades) - len(squares)
    return "\n".join(wrap(squares, _SQUARES_A_ROW)) + (f" +{more}" if more else "")
