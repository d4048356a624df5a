"""What was notable in a finished match."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.engine.tally import Tally
from bot.matches.view import MatchView
from bot.ui.frames import text
from bot.ui.i18n import Translator

_NOTABLE = 6  # More cards than an ordinary pot holds.
_ROUNDS_IN_FRONT_A_CARD = 4


class _Feat(NamedTuple):
    line: str
    size: float  # In cards, so that feats can be compared.


def every(t: Translator, match: MatchView) -> list[str]:
    assert match.tally
    lines = [feat.line for feat in _feats(t, match)]
    if wars := match.tally.wars:
        had = t.plural("The match had {count} war.", "The match had {count} wars.", wars)
        lines.append(f"⚔️ {had}")
    return lines


def best(t: Translator, match: MatchView) -> list[str]:
    """One line, or none if nothing stood out."""
    notable = [feat for feat in _feats(t, match) if feat.size >= _NOTABLE]
    return [max(notable, key=lambda feat: feat.size).line] if notable else []


def _feats(t: Translator, match: MatchView) -> list[_Feat]:
    assert match.tally
    names = text.names(t, match)
    return _biggest_pot(t, match, match.tally, names) + _lead(t, match, match.tally, names)


def _biggest_pot(
    t: Translator, match: MatchView, tally: Tally, names: Sequence[str]
) -> list[_Feat]:
    """Nothing if the biggest was shared or given up, which is nobody's feat."""
    pot = max(tally.biggest_pot)
    shown = [round.pot for round in (match.last_war, match.game.last) if round]
    if pot < max(1, tally.biggest_unwon_pot, *shown):
        return []
    takers = [name for name, best in zip(names, tally.biggest_pot, strict=True) if best == pot]
    if len(takers) == 1:
        told = t.plural(
            "{name} took the biggest pot, {count} card.",
            "{name} took the biggest pot, {count} cards.",
            pot,
            name=takers[0],
        )
    else:
        told = t.plural(
            "{names} each took a pot of {count} card, the biggest of the match.",
            "{names} each took a pot of {count} cards, the biggest of the match.",
            pot,
            names=t.listed(takers),
        )
    return [_Feat(f"💰 {told}", pot)]


def _lead(t: Translator, match: MatchView, tally: Tally, names: Sequence[str]) -> list[_Feat]:
    game = match.game
    winners = [seat for seat, known in enumerate(game.seats) if known.place == 1]
    deficit = max(tally.furthest_behind[seat] for seat in winners)
    if deficit and not any(seat.resigned for seat in game.seats):
        comebacks = [
            t.plural(
                "{name} made a comeback from {count} card behind.",
                "{name} made a comeback from {count} cards behind.",
                deficit,
                name=names[seat],
            )
            for seat in winners
            if tally.furthest_behind[seat] == deficit
        ]
        return [_Feat(f"📈 {comeback}", deficit) for comeback in comebacks]
    if not deficit and game.last and len(winners) == 1:
        never = t("{name} was never behind.", name=names[winners[0]])
        return [_Feat(f"📈 {never}", game.round / _ROUNDS_IN_FRONT_A_CARD)]
    return []
