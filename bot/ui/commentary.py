"""What just happened at the table, in sentences."""

from collections.abc import Sequence

from bot.engine.cards import Card
from bot.engine.state import Phase, Round
from bot.engine.view import View
from bot.matches.match import Match, Recap
from bot.ui import text, wars

_MOST_SWAPS_LISTED = 5


def headline(match: Match, view: View, names: Sequence[str]) -> str:
    if view.rules.speed:
        return _speed_headline(match, view, names)
    if not view.layers:
        return wars.taking(view.last, names) if view.last else "The cards are dealt."
    if not view.at_war:
        return f"{names[view.contenders[0]]} takes it unless a wild is played."
    fighters = text.listed(names[seat] for seat in view.at_war)
    if view.phase is Phase.WILD:
        return f"A tie! {fighters} go to war unless a wild is played."
    return f"War! {fighters} fight for {text.cards(view.pot)}."


def _speed_headline(match: Match, view: View, names: Sequence[str]) -> str:
    if view.layers:
        return f"The heap holds {text.cards(view.pot)}. Slap when two cards match!"
    if view.last is None:
        return "The cards are dealt. Click Flip when you are ready."
    taker, heap = names[view.last.takers[0]], text.cards(view.last.pot)
    if match.race.margin_ms is None:
        return f"{taker} slapped, and takes {heap}."
    return f"{taker} slapped first by {match.race.margin_ms:,} ms, and takes {heap}."


def news(match: Match, view: View, names: Sequence[str]) -> list[str]:
    """Whatever else there is to say about the round on the table."""
    done = None if view.layers else view.last
    lines = wars.wild_lines(done.wilds if done else view.wilds, names)
    lines += [f"🙈 {names[seat]} slapped wrongly, which costs a card." for seat in view.false_slaps]
    if done:
        lines += [f"💀 {names[seat]} is out of cards." for seat in done.out]
    swaps = {*(match.recap.swaps if match.recap else ())}
    if done and done.swapped:
        swaps.add(done.number)
    if len(swaps) > _MOST_SWAPS_LISTED:
        lines.append(
            f"🔄 Piles were swapped {len(swaps):,} times, last after round {max(swaps):,}."
        )
    else:
        lines += [f"🔄 Piles were swapped after round {number:,}." for number in sorted(swaps)]
    return lines


def face_up(view: View) -> dict[int, Card]:
    """Each seat's newest card in the round on the table."""
    shown: View | Round = view.last if view.last and not view.layers else view
    cards = {seat: card for layer in shown.layers for seat, card in layer.up.items()}
    return cards | dict(shown.wilds)


def skipped(recap: Recap | None, view: View, names: Sequence[str]) -> tuple[str, str] | None:
    """A heading and a summary, if rounds went by unseen."""
    if not recap or not view.last or recap.rounds < (1 if view.layers else 2):
        return None
    first, last = recap.first_round, view.last.number
    lines = [
        f"{name} took {text.counted(taken, 'pot', 'pots')} ({text.signed(after - before)})."
        for name, taken, before, after in zip(
            names, recap.taken, recap.counts_before, view.last.counts, strict=True
        )
        if before
    ]
    if recap.wars:
        lines.append(f"That included {text.counted(recap.wars, 'war', 'wars')}.")
    heading = f"⏩ Rounds {first:,} to {last:,}" if last > first else f"⏩ In round {last:,}"
    return heading, "\n".join(lines)
