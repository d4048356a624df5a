"""The war summary: each layer of the war, the pot, who took it and what lay face down."""

from collections.abc import Sequence

import discord

from bot.engine.cards import ACE, JACK, KING, QUEEN, Card, rank
from bot.engine.policies import STRENGTH
from bot.engine.rules import Rules
from bot.engine.state import Layer, Phase, Round, WildPlayed
from bot.engine.view import LayerView, View
from bot.matches.view import MatchView
from bot.ui.frames import text
from bot.ui.frames.frame import RED
from bot.ui.i18n import N_, Translator

_TITLES = {
    1: N_("War in round {round}"),
    2: N_("Double war in round {round}"),
    3: N_("Triple war in round {round}"),
    4: N_("Quadruple war in round {round}"),
}
_GROANS = {
    ACE: N_("{name} lost an ace, with {cards} face down!"),
    KING: N_("{name} lost a king, with {cards} face down!"),
    QUEEN: N_("{name} lost a queen, with {cards} face down!"),
    JACK: N_("{name} lost a jack, with {cards} face down!"),
    2: N_("{name} lost a two, with {cards} face down!"),
}


def war_in_progress(t: Translator, game: View, names: Sequence[str]) -> discord.Embed:
    pot = t.plural("The pot holds {count} card.", "The pot holds {count} cards.", game.pot)
    ending = wild_lines(t, game.wilds, names)
    if game.phase is Phase.WILD or len(game.contenders) == 1:  # Or else the headline has it.
        ending.append(f"**{pot}**")
    return _embed(t, game.round, game.layers, game.contenders, names, ending)


def finished_war(t: Translator, war: Round, match: MatchView) -> discord.Embed:
    names = text.names(t, match)
    ending = [*wild_lines(t, war.wilds, names), *_resignation(t, war, match, names)]
    ending += [f"**{taking(t, war, names)}**", *_reveal(t, war, match.rules, names)]
    return _embed(t, war.number, war.layers, war.takers, names, ending)


def how_it_was_settled(t: Translator, war: Round, match: MatchView) -> list[str]:
    """What its cards do not tell."""
    names = text.names(t, match)
    why = _resignation(t, war, match, names) or _short(t, war.layers[-1], names)
    return why + _side_war(t, war.layers[1], war.takers, names)


def just_finished(match: MatchView) -> list[Round]:
    """The wars whose result is due: one that play had stopped at, and one that is on the table."""
    wars = {item.round: item.war for item in match.news if item.war}
    if (done := match.game.done) and done.wars:
        wars[done.number] = done
    return list(wars.values())


def face_up(cards: dict[int, Card], names: Sequence[str]) -> str:
    return " · ".join(f"{names[seat]} {text.card(card)}" for seat, card in cards.items())


def taking(t: Translator, round: Round, names: Sequence[str]) -> str:
    takers = t.listed(names[seat] for seat in round.takers)
    if len(round.takers) > 1:
        return t.plural(
            "{names} cannot fight on, and share {count} card.",
            "{names} cannot fight on, and share {count} cards.",
            round.pot,
            names=takers,
        )
    return t.plural(
        "{name} takes {count} card.", "{name} takes {count} cards.", round.pot, name=takers
    )


def wild_lines(t: Translator, wilds: Sequence[WildPlayed], names: Sequence[str]) -> list[str]:
    first, answer = N_("{name} played a wild {card}."), N_("{name} answered with a wild {card}.")
    return [
        "✨ " + t(answer if turn else first, name=names[seat], card=text.card(card))
        for turn, (seat, card) in enumerate(wilds)
    ]


def title(t: Translator, number: int, wars: int) -> str:
    words = _TITLES.get(wars, N_("{wars}-fold war in round {round}"))
    return "⚔️ " + t(words, wars=wars, round=number)


def _embed(
    t: Translator,
    number: int,
    layers: Sequence[Layer | LayerView],
    ahead: Sequence[int],
    names: Sequence[str],
    ending: list[str],
) -> discord.Embed:
    opening, first = layers[0].up, layers[1]
    tied = {seat: card for seat, card in opening.items() if seat in first.fighters} or opening
    told = [face_up(tied, names)]
    if side := _side_war(t, first, ahead, names):
        told += side
    elif len(tied) < len(opening):
        told.append(t("The others sit it out."))
    told += [_war(t, layer, names) for layer in layers[1:]]
    heading = title(t, number, len(layers) - 1)
    return discord.Embed(title=heading, description="\n".join(told + ending), colour=RED)


def _war(t: Translator, layer: Layer | LayerView, names: Sequence[str]) -> str:
    lines = ["🎲 " + t("The die shows {roll}.", roll=layer.roll)] if layer.roll else []
    lines += _short(t, layer, names)
    for seat in layer.standing:
        lines.append(t("{name} has no card left, so their last one fights on.", name=names[seat]))
    if stakes := _stakes(t, layer, names):
        lines.append(f"*{stakes}*")
    if layer.up:
        lines.append(face_up(layer.up, names))
    return "\n".join(lines)


def _short(t: Translator, layer: Layer | LayerView, names: Sequence[str]) -> list[str]:
    words = N_("{name} is short of cards for the war, and is out.")
    return [t(words, name=names[seat]) for seat in layer.short]


def _stakes(t: Translator, layer: Layer | LayerView, names: Sequence[str]) -> str:
    laid = {
        seat: down if isinstance(down, int) else len(down)
        for seat, down in layer.down.items()
        if seat not in layer.short
    }
    if not laid:
        return "" if layer.short else t("The cards have run out.")
    if not (most := max(laid.values())):
        return t("No card goes face down.")
    if min(laid.values()) == most and not layer.standing:
        return t.plural(
            "{count} card each goes face down.", "{count} cards each go face down.", most
        )
    return " ".join(
        t.plural(
            "{name} lays {count} card face down.",
            "{name} lays {count} cards face down.",
            cards,
            name=names[seat],
        )
        for seat, cards in laid.items()
    )


def _resignation(t: Translator, war: Round, match: MatchView, names: Sequence[str]) -> list[str]:
    if match.forfeit is None or match.forfeit.round != war.number:
        return []
    return [t("{name} resigned.", name=names[match.forfeit.seat])]


def side_war(t: Translator, seats: Sequence[int], names: Sequence[str]) -> str:
    fighters = t.listed(names[seat] for seat in seats)
    return t("{names} fight a side war, which wins nothing.", names=fighters)


def _side_war(
    t: Translator, first: Layer | LayerView, ahead: Sequence[int], names: Sequence[str]
) -> list[str]:
    """If the leader resigns, a side war is for the pot after all."""
    return [side_war(t, first.side, names)] if first.side and not {*first.side} & {*ahead} else []


def _reveal(t: Translator, war: Round, rules: Rules, names: Sequence[str]) -> list[str]:
    """What lay face down, with a groan for a good card that was lost unseen."""
    strength = STRENGTH[rules.ranking]
    groan_from = max(strength.values()) - 3
    lines = []
    for seat, name in enumerate(names):
        if not (hidden := [card for layer in war.layers for card in layer.down.get(seat, ())]):
            continue
        best = max(hidden, key=strength.__getitem__)
        if seat in war.takers:
            words = N_("{name} had {cards} face down.")
        elif strength[best] >= groan_from and rank(best) in _GROANS:
            words = _GROANS[rank(best)]
        else:
            words = N_("{name} lost {cards} face down.")
        lines.append(t(words, name=name, cards=" ".join(map(text.card, hidden))))
    return lines
