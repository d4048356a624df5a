"""The round that ended a match. No table shows it, because the summary takes that table's place."""

from collections.abc import Sequence

from bot.engine.cards import Card
from bot.engine.policies import STRENGTH
from bot.engine.state import Ending, Round
from bot.matches.view import MatchView
from bot.tables.screens import commentary, wars
from bot.ui.frames import text
from bot.ui.i18n import Translator

_MOST_SEATS_IN_BRIEF = 3


def deciding_round(match: MatchView) -> Round | None:
    """None if a resignation decided the match, or Speed War's last heap was never taken."""
    game = match.game
    taken = game.last is not None and game.last.number == game.round
    return game.last if taken and game.ending is not Ending.RESIGNATION else None


def in_brief(t: Translator, match: MatchView) -> list[str]:
    """Before it comes any war that play had stopped at, whose result no table has shown either."""
    rounds = {war.number: war for war in wars.just_finished(match)}
    if last := deciding_round(match):
        rounds[last.number] = last
    lines = [line for round in rounds.values() for line in _round(t, match, round)]
    return lines + swap(t, match)


def in_full(t: Translator, match: MatchView) -> list[str]:
    """With everyone's card. A war is left to its own embed."""
    last, names = deciding_round(match), text.names(t, match)
    if not last or last.wars:
        return []
    return [wars.face_up(last.layers[0].up, names), *_outcome(t, match, last, names)]


def swap(t: Translator, match: MatchView) -> list[str]:
    last = deciding_round(match)
    told = "🔄 " + t("Then piles were swapped, before the final count.")
    return [told] if last and last.swapped else []


def _round(t: Translator, match: MatchView, round: Round) -> list[str]:
    names, turned = text.names(t, match), _turned_up(match, round)
    cards = " · ".join(" ".join([names[s], *map(text.card, up)]) for s, up in turned.items())
    if round.wars:
        heading = wars.title(t, round.number, round.wars)
    elif len(turned) < len(round.layers[0].up):
        heading = "🏁 " + t("Best cards of the last round")
    else:
        heading = "🏁 " + (t("Last flip") if match.rules.speed else t("Last round"))
    return [f"**{heading}**", cards, *_outcome(t, match, round, names)]


def _outcome(t: Translator, match: MatchView, round: Round, names: Sequence[str]) -> list[str]:
    if match.rules.speed:
        return [commentary.headline(t, match, names)]
    why = wars.how_it_was_settled(t, round, match) if round.wars else []
    return [*wars.wild_lines(t, round.wilds, names), " ".join([*why, wars.taking(t, round, names)])]


def _turned_up(match: MatchView, round: Round) -> dict[int, list[Card]]:
    """By seat, layer after layer. A phone has room for only the best few of a crowd."""
    turned = {
        seat: [layer.up[seat] for layer in round.layers if seat in layer.up]
        for seat in round.layers[0].up
    }
    if match.rules.speed:  # Any two may be the ones that match.
        return turned
    strength = STRENGTH[match.rules.ranking]

    def merit(seat: int) -> tuple[bool, int, int]:
        return seat in round.takers, len(turned[seat]), strength[turned[seat][-1]]

    involved = {*round.fighters, *round.takers} if round.wars else turned
    best = sorted(involved, key=merit, reverse=True)[:_MOST_SEATS_IN_BRIEF]
    return {seat: turned[seat] for seat in sorted(best)}
