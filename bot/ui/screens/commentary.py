"""What just happened at the table, in sentences."""

from collections.abc import Sequence

from bot.engine.cards import Card
from bot.engine.state import Phase, Round
from bot.engine.view import View
from bot.matches.view import MatchView
from bot.ui.i18n import Translator
from bot.ui.screens import wars

_MOST_SWAPS_LISTED = 5


def headline(t: Translator, match: MatchView, names: Sequence[str]) -> str:
    game = match.game
    if game.rules.speed:
        return _speed_headline(t, match, names)
    if not game.layers:
        return wars.taking(t, game.last, names) if game.last else t("The cards are dealt.")
    if not game.at_war:
        return t("{name} takes it unless a wild is played.", name=names[game.contenders[0]])
    fighters = t.listed(names[seat] for seat in game.at_war)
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
    done = None if game.layers else game.last
    lines = wars.wild_lines(t, done.wilds if done else game.wilds, names)
    for seat in game.false_slaps:
        lines.append("🙈 " + t("{name} slapped wrongly, which costs a card.", name=names[seat]))
    if done:
        lines += ["💀 " + t("{name} is out of cards.", name=names[seat]) for seat in done.out]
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
    return lines + [f"🔄 {line}" for line in told]


def face_up(game: View) -> dict[int, Card]:
    """Each seat's newest card in the round on the table."""
    shown: View | Round = game.last if game.last and not game.layers else game
    cards = {seat: card for layer in shown.layers for seat, card in layer.up.items()}
    return cards | dict(shown.wilds)


def skipped(t: Translator, match: MatchView, names: Sequence[str]) -> tuple[str, str] | None:
    """A heading and a summary, if rounds went by unseen."""
    game, recap = match.game, match.recap
    if not recap or not game.last or recap.rounds < (1 if game.layers else 2):
        return None
    first, last = recap.first_round, game.last.number
    lines = [
        t.plural(
            "{name} took {count} pot ({change}).",
            "{name} took {count} pots ({change}).",
            taken,
            name=name,
            change=t.signed(after - before),
        )
        for name, taken, before, after in zip(
            names, recap.taken, recap.counts_before, game.last.counts, strict=True
        )
        if before
    ]
    if recap.wars:
        lines.append(
            t.plural("That included {count} war.", "That included {count} wars.", recap.wars)
        )
    if last > first:
        heading = t("Rounds {first} to {last}", first=first, last=last)
    else:
        heading = t("In round {round}", round=last)
    return f"⏩ {heading}", "\n".join(lines)
