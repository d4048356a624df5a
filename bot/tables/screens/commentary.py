"""What just happened at the table, in sentences."""

from collections.abc import Sequence

from bot.engine.cards import Card
from bot.engine.state import Phase
from bot.engine.view import View
from bot.matches.view import Event, MatchView, Recap
from bot.tables.screens import wars
from bot.ui.i18n import N_, Translator

_MOST_SWAPS_LISTED = 1
_MOST_TAKERS_LISTED = 3
_PAID = N_("{name} slapped wrongly, which costs a card.")
_UNPAID = N_("{name} slapped wrongly, and had no card to pay with.")


def headline(t: Translator, match: MatchView, names: Sequence[str]) -> str:
    game = match.game
    if game.rules.speed:
        return _speed_headline(t, match, names)
    if not game.layers:
        return wars.taking(t, game.last, names) if game.last else t("The cards are dealt.")
    fighters = t.listed(names[seat] for seat in game.contenders)
    if len(game.contenders) == 1 and game.phase is Phase.WILD:
        return t("{name} takes it unless a wild is played.", name=fighters)
    if len(game.contenders) == 1:
        return t("{name} takes it, once a lower tie has been played out.", name=fighters)
    if game.phase is Phase.WILD:
        return t("A tie! {names} go to war unless a wild is played.", names=fighters)
    return t.plural(
        "War! {names} fight for {count} card.",
        "War! {names} fight for {count} cards.",
        game.pot,
        names=fighters,
    )


def _speed_headline(t: Translator, match: MatchView, names: Sequence[str]) -> str:
    game = match.game
    if game.layers:
        return t.plural(
            "The heap holds {count} card. Slap when two cards match!",
            "The heap holds {count} cards. Slap when two cards match!",
            game.pot,
        )
    if game.last is None:
        return t("The cards are dealt. Click Flip when you are ready.")
    taker, heap = names[game.last.takers[0]], game.last.pot
    if match.slap_margin_ms is None:
        return t.plural(
            "{name} slapped, and takes {count} card.",
            "{name} slapped, and takes {count} cards.",
            heap,
            name=taker,
        )
    return t.plural(
        "{name} slapped first by {margin} ms, and takes {count} card.",
        "{name} slapped first by {margin} ms, and takes {count} cards.",
        heap,
        name=taker,
        margin=match.slap_margin_ms,
    )


def news(t: Translator, match: MatchView, names: Sequence[str]) -> list[str]:
    """Whatever else there is to say about the round on the table."""
    game = match.game
    done = game.done
    lines = wars.wild_lines(t, done.wilds if done else game.wilds, names)
    side = [seat for seat in game.at_war if seat not in game.contenders]
    if side and len(game.layers) == 1:  # From then on, the war's embed says so.
        lines.append("⚔️ " + wars.side_war(t, side, names))
    for seat in game.false_slaps:
        words = _UNPAID if seat in match.unpaid_slaps else _PAID
        lines.append("🙈 " + t(words, name=names[seat]))
    lines += _events(t, match, names)
    if done:
        lines += ["💀 " + t("{name} is out of cards.", name=names[seat]) for seat in done.out]
    return lines + _swaps(t, match)


def _events(t: Translator, match: MatchView, names: Sequence[str]) -> list[str]:
    lines = []
    for item in match.news:
        if item.event is Event.HEAP_TAKEN_BACK:
            words = N_("Too few could flip, so everyone took their own cards back from the heap.")
            lines.append("↩️ " + t(words))
        elif item.event is Event.WILDS_TO_PILE and item.seat is not None:
            words = N_("{name} ran out of cards, so their wilds became their pile.")
            lines.append("✨ " + t(words, name=names[item.seat]))
    return lines


def _swaps(t: Translator, match: MatchView) -> list[str]:
    done = match.game.done
    swaps = {*(match.recap.swaps if match.recap else ())}
    if done and done.swapped:
        swaps.add(done.number)
    if len(swaps) <= _MOST_SWAPS_LISTED:
        told = [t("Piles were swapped after round {round}.", round=n) for n in sorted(swaps)]
    else:
        told = [
            t.plural(
                "Piles were swapped {count} time, last after round {round}.",
                "Piles were swapped {count} times, last after round {round}.",
                len(swaps),
                round=max(swaps),
            )
        ]
    return [f"🔄 {line}" for line in told]


def overtime(t: Translator, game: View) -> list[str]:
    words = N_("The leaders were level at the limit, so play goes on until one leads.")
    return [t(words)] if game.overtime else []


def face_up(game: View) -> dict[int, Card]:
    """Each seat's newest card in the round on the table."""
    shown = game.on_the_table
    cards = {seat: card for layer in shown.layers for seat, card in layer.up.items()}
    return cards | dict(shown.wilds)


def skipped(t: Translator, match: MatchView, names: Sequence[str]) -> list[str]:
    """A line on the rounds that went by unseen, if any did."""
    game, recap = match.game, match.recap
    if not recap or not recap.counts_after:
        return []
    first, last = recap.first_round, recap.last_round
    if first == last == game.round:  # It is still on the table.
        return []
    if last > first:
        heading = t("Rounds {first} to {last}:", first=first, last=last)
    else:
        heading = t("In round {round}:", round=last)
    told = [_pots(t, recap, seat, names[seat]) for seat in _worth_listing(game, recap)]
    if recap.wars:
        told.append(
            t.plural("That included {count} war.", "That included {count} wars.", recap.wars)
        )
    return [" ".join(["⏩", heading, *told])]


def _worth_listing(game: View, recap: Recap) -> list[int]:
    """Both of two players, or those of a crowd who took most."""
    seats = [seat for seat, known in enumerate(game.seats) if not known.resigned]
    if len(game.seats) == 2:
        return seats
    takers = [seat for seat in seats if recap.taken[seat]]
    return sorted(takers, key=lambda seat: -recap.taken[seat])[:_MOST_TAKERS_LISTED]


def _pots(t: Translator, recap: Recap, seat: int, name: str) -> str:
    return t.plural(
        "{name} took {count} pot ({change}).",
        "{name} took {count} pots ({change}).",
        recap.taken[seat],
        name=name,
        change=t.signed(recap.counts_after[seat] - recap.counts_before[seat]),
    )
