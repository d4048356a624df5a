"""The war summary: each layer of the war, the pot, who took it and what lay face down."""

from collections.abc import Sequence

import discord

from bot.engine.cards import ACE, JACK, KING, QUEEN, Card, rank
from bot.engine.policies import STRENGTH
from bot.engine.rules import Rules
from bot.engine.state import Layer, Round, WildPlayed
from bot.engine.view import LayerView, View
from bot.ui import text
from bot.ui.frame import RED

# Leaves room for the table within the 6,000 characters of a message.
_LONGEST = 3_000
_MOST_LOSSES_TOLD = 3
_TITLES = {1: "War", 2: "Double war", 3: "Triple war", 4: "Quadruple war"}
_NOTABLE = {ACE: "an ace", KING: "a king", QUEEN: "a queen", JACK: "a jack", 2: "a two"}


def war_in_progress(view: View, names: Sequence[str]) -> discord.Embed:
    ending = [*wild_lines(view.wilds, names), f"**The pot holds {text.cards(view.pot)}.**"]
    return _embed(view.round, view.layers, names, ending)


def finished_war(war: Round, rules: Rules, names: Sequence[str]) -> discord.Embed:
    ending = [*wild_lines(war.wilds, names), f"**{taking(war, names)}**"]
    return _embed(war.number, war.layers, names, ending + _losses(war, rules, names))


def taking(round: Round, names: Sequence[str]) -> str:
    takers = text.listed(names[seat] for seat in round.takers)
    if len(round.takers) > 1:
        return f"{takers} cannot fight on, and share {text.cards(round.pot)}."
    return f"{takers} takes {text.cards(round.pot)}."


def wild_lines(wilds: Sequence[WildPlayed], names: Sequence[str]) -> list[str]:
    return [
        f"✨ {names[seat]} answered with a wild {text.card(card)}."
        if turn
        else f"✨ {names[seat]} played a wild {text.card(card)}."
        for turn, (seat, card) in enumerate(wilds)
    ]


def _embed(
    number: int, layers: Sequence[Layer | LayerView], names: Sequence[str], ending: list[str]
) -> discord.Embed:
    wars = len(layers) - 1
    told = [_layer(depth, layer, names) for depth, layer in enumerate(layers)]
    dropped = 0
    while len(description := "\n".join(told + ending)) > _LONGEST and len(told) > 1:
        dropped += 1
        told = ["-# The earliest cards are left out, for length.", *told[1 + (dropped > 1) :]]
    title = f"⚔️ {_TITLES.get(wars, f'{wars}-fold war')} in round {number:,}"
    return discord.Embed(title=title, description=description, colour=RED)


def _layer(depth: int, layer: Layer | LayerView, names: Sequence[str]) -> str:
    if depth == 0:
        cards = (f"{names[seat]} {text.card(card)}" for seat, card in layer.up.items())
        return " · ".join(cards)
    lines = [f"🎲 The die shows {layer.roll}."] if layer.roll else []
    fighters = []
    for seat, down in layer.down.items():
        if seat in layer.short:
            lines.append(f"{names[seat]} is short of cards for the war, and is out.")
            continue
        up = text.card(layer.up[seat]) if seat in layer.up else ""
        fighters.append(" ".join(filter(None, [names[seat], _face_down(down), up])))
    if fighters:
        lines.append("↳ " + " · ".join(fighters))
    return "\n".join(lines) or "↳ Nobody has a card left to lay."


def _face_down(down: int | tuple[Card, ...]) -> str:
    """A count until the pot is picked up, and then the cards."""
    if not down:
        return ""
    return f"({down} down)" if isinstance(down, int) else f"({' '.join(map(text.card, down))})"


def _losses(war: Round, rules: Rules, names: Sequence[str]) -> list[str]:
    """The best card that each loser never got to turn up, if it is worth a groan."""
    strength = STRENGTH[rules.ranking]
    groan_from = max(strength.values()) - 3
    hidden: dict[int, list[Card]] = {}
    for layer in war.layers:
        for seat, cards in layer.down.items():
            if cards and seat not in war.takers:
                hidden.setdefault(seat, []).extend(cards)
    best = {seat: max(cards, key=strength.__getitem__) for seat, cards in hidden.items()}
    worst_hit = sorted(best, key=lambda seat: -strength[best[seat]])[:_MOST_LOSSES_TOLD]
    return [
        f"{names[seat]} lost {_NOTABLE[rank(best[seat])]} face down!"
        for seat in worst_hit
        if strength[best[seat]] >= groan_from and rank(best[seat]) in _NOTABLE
    ]
