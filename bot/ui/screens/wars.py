"""The war summary: each layer of the war, the pot, who took it and what lay face down."""

from collections.abc import Sequence

import discord

from bot.engine.cards import ACE, JACK, KING, QUEEN, Card, rank
from bot.engine.policies import STRENGTH
from bot.engine.rules import Rules
from bot.engine.state import Layer, Round, WildPlayed
from bot.engine.view import LayerView, View
from bot.ui.i18n import N_, Translator
from bot.ui.screens import text
from bot.ui.screens.frame import RED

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
    ending = [*wild_lines(t, game.wilds, names), f"**{pot}**"]
    return _embed(t, game.round, game.layers, names, ending)


def finished_war(t: Translator, war: Round, rules: Rules, names: Sequence[str]) -> discord.Embed:
    ending = [*wild_lines(t, war.wilds, names), f"**{taking(t, war, names)}**"]
    return _embed(t, war.number, war.layers, names, ending + _reveal(t, war, rules, names))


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


def _embed(
    t: Translator,
    number: int,
    layers: Sequence[Layer | LayerView],
    names: Sequence[str],
    ending: list[str],
) -> discord.Embed:
    told = [face_up(layers[0].up, names), *(_war(t, layer, names) for layer in layers[1:])]
    wars = len(layers) - 1
    title = t(_TITLES.get(wars, N_("{wars}-fold war in round {round}")), wars=wars, round=number)
    return discord.Embed(title=f"⚔️ {title}", description="\n".join(told + ending), colour=RED)


def _war(t: Translator, layer: Layer | LayerView, names: Sequence[str]) -> str:
    laid = [down for seat, down in layer.down.items() if seat not in layer.short]
    stake = max((down if isinstance(down, int) else len(down) for down in laid), default=0)
    lines = ["🎲 " + t("The die shows {roll}.", roll=layer.roll)] if layer.roll else []
    for seat in layer.short:
        lines.append(t("{name} is short of cards for the war, and is out.", name=names[seat]))
    if stake:
        down = t.plural(
            "{count} card each goes face down.", "{count} cards each go face down.", stake
        )
        lines.append(f"*{down}*")
    if layer.up:
        lines.append(face_up(layer.up, names))
    nothing = t("No card goes face down.") if laid else t("The cards have run out.")
    return "\n".join(lines) or f"*{nothing}*"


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
