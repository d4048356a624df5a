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

_TITLES = {1: "War", 2: "Double war", 3: "Triple war", 4: "Quadruple war"}
_NOTABLE = {ACE: "an ace", KING: "a king", QUEEN: "a queen", JACK: "a jack", 2: "a two"}


def war_in_progress(view: View, names: Sequence[str]) -> discord.Embed:
    ending = [*wild_lines(view.wilds, names), f"**The pot holds {text.cards(view.pot)}.**"]
    return _embed(view.round, view.layers, names, ending)


def finished_war(war: Round, rules: Rules, names: Sequence[str]) -> discord.Embed:
    ending = [*wild_lines(war.wilds, names), f"**{taking(war, names)}**"]
    return _embed(war.number, war.layers, names, ending + _reveal(war, rules, names))


def face_up(cards: dict[int, Card], names: Sequence[str]) -> str:
    return " · ".join(f"{names[seat]} {text.card(card)}" for seat, card in cards.items())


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
    told = [face_up(layers[0].up, names), *(_war(layer, names) for layer in layers[1:])]
    description = "\n".join(told + ending)
    wars = len(layers) - 1
    title = f"⚔️ {_TITLES.get(wars, f'{wars}-fold war')} in round {number:,}"
    return discord.Embed(title=title, description=description, colour=RED)


def _war(layer: Layer | LayerView, names: Sequence[str]) -> str:
    laid = [down for seat, down in layer.down.items() if seat not in layer.short]
    stake = max((down if isinstance(down, int) else len(down) for down in laid), default=0)
    lines = [f"🎲 The die shows {layer.roll}."] if layer.roll else []
    lines += [f"{names[seat]} is short of cards for the war, and is out." for seat in layer.short]
    if stake:
        lines.append(f"*{text.counted(stake, 'card each goes', 'cards each go')} face down.*")
    if layer.up:
        lines.append(face_up(layer.up, names))
    return "\n".join(lines) or (
        "*No card goes face down.*" if laid else "*The cards have run out.*"
    )


def _reveal(war: Round, rules: Rules, names: Sequence[str]) -> list[str]:
    """What lay face down, with a groan for a good card that was lost unseen."""
    strength = STRENGTH[rules.ranking]
    groan_from = max(strength.values()) - 3
    lines = []
    for seat, name in enumerate(names):
        if not (hidden := [card for layer in war.layers for card in layer.down.get(seat, ())]):
            continue
        shown, best = " ".join(map(text.card, hidden)), max(hidden, key=strength.__getitem__)
        if seat in war.takers:
            lines.append(f"{name} had {shown} face down.")
        elif strength[best] >= groan_from and rank(best) in _NOTABLE:
            lines.append(f"{name} lost {_NOTABLE[rank(best)]}, with {shown} face down!")
        else:
            lines.append(f"{name} lost {shown} face down.")
    return lines
