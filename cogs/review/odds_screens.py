"""The part of a review that is worked out: the odds, the turning point, and the choices."""

from typing import NamedTuple

import discord

from bot.analysis.hindsight import Judgement
from bot.analysis.review import Choices, Odds, Point
from bot.engine.cards import Card
from bot.engine.computer import Level
from bot.engine.moves import Choice, Pass
from bot.matches.reviewer import Missing
from bot.matches.view import MatchView
from bot.ui.frames import computers, text
from bot.ui.frames.frame import PURPLE, add_sections
from bot.ui.i18n import N_, Translator
from cogs.review.picture import OddsScene

_MOST_CHOICES = 6
_EVEN = 0.2
_WELL_PLAYED, _BLUNDER = 0.9, 0.05  # A share of the choices, and of the chance to win.
_OWN_DEAL = (
    N_("You won a deal that wins {chance} of the time."),
    N_("You drew a deal that wins {chance} of the time."),
    N_("You lost a deal that wins {chance} of the time."),
)
_THEIR_DEAL = (
    N_("{name} won a deal that wins {chance} of the time."),
    N_("{name} drew a deal that wins {chance} of the time."),
    N_("{name} lost a deal that wins {chance} of the time."),
)
_AGAINST = {
    Level.EASY: N_("Against {name}, the chances are higher."),
    Level.HARD: N_("Against {name}, the chances are lower."),
}
_MISSING = {
    Missing.PENDING: N_("Working it out…"),
    Missing.BUSY: N_("I am too busy to work this out. Please try **{Review}** again in a minute."),
}


class Analysis(NamedTuple):
    seat: int
    own: bool  # An onlooker gets the winner's odds, and nobody's choices.
    odds: Odds | Missing | None = Missing.PENDING
    choices: Choices | Missing | None = None


def headlines(t: Translator, match: MatchView, analysis: Analysis) -> dict[str, list[str]]:
    """How well they played, how lucky they were, and their biggest choice."""
    odds, choices = analysis.odds, analysis.choices
    sections = {}
    if isinstance(choices, Choices):
        sections["🎯 " + t(_grade(choices))] = [_soundness(t, choices)]
    elif choices and not isinstance(odds, Missing):
        sections["🎯 " + t("Your choices")] = [t(_MISSING[choices])]
    if isinstance(odds, Odds):
        luck = t(_luck(odds, len(match.players)))
        sections[f"🎲 {luck}"] = [_deal(t, match, analysis, odds), *_turn(t, odds)]
    else:
        sections["🎲 " + t("The odds")] = [_no_odds(t, odds)]
    if isinstance(choices, Choices) and choices.made:
        sections["⚖️ " + t("Your biggest choice")] = _biggest(t, choices)
    return sections


def odds_embed(t: Translator, match: MatchView, analysis: Analysis) -> discord.Embed:
    odds, choices = analysis.odds, analysis.choices
    embed = discord.Embed(title="🎲 " + t("The odds"), colour=PURPLE)
    if isinstance(odds, Odds):
        deal = f"**{_deal(t, match, analysis, odds)}**"
        embed.description = "\n".join([deal, *whose(t, match, analysis.seat), *_turn(t, odds)])
        embed.set_footer(text=_method(t, odds))
    else:
        embed.description = _no_odds(t, odds)
    if isinstance(choices, Choices):
        add_sections(embed, {t("Your choices"): _choices(t, choices)})
    elif choices and not isinstance(odds, Missing):
        add_sections(embed, {t("Your choices"): [t(_MISSING[choices])]})
    return embed


def scene(odds: Odds) -> OddsScene:
    points = tuple((point.round, point.chance) for point in odds.chart)
    turning = odds.turning and (odds.turning[0].round, odds.turning[1].round)
    return OddsScene(points, turning)


def alt_text(t: Translator, odds: Odds) -> str:
    told = [
        t("{chance} after round {round}", chance=t.percent(point.chance), round=point.round)
        for point in odds.chart[1:]
    ]
    return t(
        "A chart of the chance to win: {deal} at the deal, then {later}.",
        deal=t.percent(odds.deal.chance),
        later=t.listed(told),
    )


def _no_odds(t: Translator, why: Missing | None) -> str:
    return t(_MISSING[why]) if why else t("I could not work out the odds of this match.")


def _luck(odds: Odds, seats: int) -> str:
    edge = odds.deal.chance * seats - 1  # Over a fair share of the wins.
    if abs(edge) < _EVEN:
        return N_("An even deal")
    return N_("A lucky deal") if edge > 0 else N_("An unlucky deal")


def _grade(choices: Choices) -> str:
    if not choices.made:
        return N_("Your choices")
    if choices.best == choices.made:
        return N_("The best move every time")
    if choices.sound == choices.made:
        return N_("No clear mistakes")
    blundered = any(each.gain <= -_BLUNDER for each in choices.mattered)
    well = choices.sound >= _WELL_PLAYED * choices.made and not blundered
    return N_("Well played") if well else N_("Room to improve")


def _soundness(t: Translator, choices: Choices) -> str:
    if not choices.made:
        return t("You made no choice in this match.")
    told = t.plural(
        "You found the best move in {best} of {count} choice.",
        "You found the best move in {best} of {count} choices.",
        choices.made,
        best=choices.best,
    )
    if close := choices.sound - choices.best:
        told += " " + t.plural("You came close in {count}.", "You came close in {count}.", close)
    return told


def _biggest(t: Translator, choices: Choices) -> list[str]:
    if not choices.mattered:
        return [t("No single choice stood out.")]
    biggest = max(choices.mattered, key=lambda each: (not _rightly_passed(each), abs(each.gain)))
    return [_judgement(t, biggest), _unit(t)]


def _rightly_passed(judged: Judgement) -> bool:
    return isinstance(judged.played, Pass) and judged.gain > 0


def _unit(t: Translator) -> str:
    return "*" + t("In points of your chance to win, from what you could know.") + "*"


def _deal(t: Translator, match: MatchView, analysis: Analysis, odds: Odds) -> str:
    first = [seat for seat, known in enumerate(match.game.seats) if known.place == 1]
    result = 0 if first == [analysis.seat] else 1 if analysis.seat in first else 2
    name = text.names(t, match)[analysis.seat]
    words = (_OWN_DEAL if analysis.own else _THEIR_DEAL)[result]
    return t(words, name=name, chance=_chance(t, odds.deal))


def whose(t: Translator, match: MatchView, seat: int) -> list[str]:
    """`hard` thinks too slowly to play out so many games, so the odds are always `normal`'s."""
    if not match.rules.has_choices:
        return []
    told = [
        t(
            "The odds assume that {name} plays every seat.",
            name=computers.introduced(t, Level.NORMAL),
        )
    ]
    met_a_computer = not match.players[seat].computer and any(p.computer for p in match.players)
    if met_a_computer and match.level in _AGAINST:
        told.append(t(_AGAINST[match.level], name=computers.introduced(t, match.level)))
    return [" ".join(told)]


def _chance(t: Translator, point: Point) -> str:
    """A sample with no wins does not show that there can be none."""
    if point.chance < 0.01:
        return t("under {chance}", chance=t.percent(0.01))
    if point.chance > 0.99:
        return t("over {chance}", chance=t.percent(0.99))
    return t.percent(point.chance)


def _turn(t: Translator, odds: Odds) -> list[str]:
    if odds.turning is None:
        return []
    before, after = odds.turning
    if after.round == before.round + 1:
        told = t("The turning point was round {round}.", round=after.round)
    else:
        words = N_("The turning point was rounds {first} to {last}.")
        told = t(words, first=before.round + 1, last=after.round)
    if after == odds.chart[-1]:
        return [f"{told} " + t("Until then, the chance was {chance}.", chance=_chance(t, before))]
    swing = N_("The chance went from {before} to {after}.")
    return [f"{told} " + t(swing, before=_chance(t, before), after=_chance(t, after))]


def _method(t: Translator, odds: Odds) -> str:
    return t.plural(
        "From {count} game with the same cards in another order, give or take {error} points.",
        "From {count} games with the same cards in other orders, give or take {error} points.",
        odds.games,
        error=max(round(200 * odds.deal.error), 2),
    )


def _choices(t: Translator, choices: Choices) -> list[str]:
    if not choices.mattered:
        return [_soundness(t, choices)]
    passes = [each for each in choices.mattered if _rightly_passed(each)]
    others = [each for each in choices.mattered if each not in passes]
    biggest = sorted(others, key=lambda each: -abs(each.gain))[:_MOST_CHOICES]
    lines = [_judgement(t, each) for each in others if each in biggest]
    if smaller := len(others) - len(biggest):
        lines.append(
            t.plural("{count} more mattered less.", "{count} more mattered less.", smaller)
        )
    if passes:
        rounds = [f"{t.number(each.round)} ({t.signed(_points(each))})" for each in passes]
        right = t.plural(
            "Passing was best in round {rounds}.",
            "Passing was best in rounds {rounds}.",
            len(passes),
            rounds=t.listed(rounds),
        )
        lines.append(f"✅ {right}")
    lines.append(_unit(t))
    if choices.examined < choices.made:
        words = N_("That is from your last {examined} of {made}.")
        lines.append(t(words, examined=choices.examined, made=choices.made))
    return lines


def when(t: Translator, round: int, against: Card | None) -> str:
    if against:
        return t("Round {round}, against {card}", round=round, card=text.card(against))
    return t("Round {round}", round=round)


def _judgement(t: Translator, judged: Judgement) -> str:
    if _rightly_passed(judged):
        words = N_("Passing was best: {points} over {other}.")
    elif judged.gain > 0:
        words = N_("Your {played} was best: {points} over {other}.")
    elif isinstance(judged.played, Pass):
        words = N_("You passed, and {other} was best: {points}.")
    else:
        words = N_("You played {played}, and {other} was best: {points}.")
    played, other = _move(t, judged.played), _move(t, judged.other)
    verdict = t(words, played=played, other=other, points=f"**{t.signed(_points(judged))}**")
    sign = "✅" if judged.gain > 0 else "🔻"
    return f"{sign} **{when(t, judged.round, judged.against)}**\n{verdict}"


def _points(judged: Judgement) -> int:
    return round(100 * judged.gain)


def _move(t: Translator, move: Choice) -> str:
    return t("passing") if isinstance(move, Pass) else text.card(move.card)
