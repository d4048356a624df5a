"""The pictures of /war rules: a few stacked cards, which the engine plays by the real rules."""

from itertools import cycle, islice
from typing import NamedTuple

from bot.engine.cards import DECK, Card, parse_cards, rank
from bot.engine.chance import Chance
from bot.engine.game import lay_out, play
from bot.engine.moves import FLIP, Move, Pass, Pick, Wild, deciding
from bot.engine.rules import Rules
from bot.engine.state import State
from bot.engine.view import holding, view
from bot.tables.pictures.table import TableScene, table_scene
from bot.ui.i18n import N_, Translator

# What lies under each seat's first card. They share no rank, so a war never ties again.
_RANKS_BELOW = ((10, 8, 6), (5, 4, 3))
_WILDS = ("KH JS JD", "JH JC QD")


class Example(NamedTuple):
    opening: str  # Each seat's first card.
    alt_text: str
    lays_a_wild: bool = False


ROUND = Example("AS KH", N_("An example round: an ace meets a king."))
WAR = Example("7S 7H", N_("An example war: two sevens tie, and more cards settle it."))
MATCH = Example("7S 7H", N_("An example flip: two sevens match, and can be slapped."))
WILD = Example("9S QC", N_("An example wild: a king is laid on a queen, and takes the pot."), True)


def scene(t: Translator, example: Example, rules: Rules) -> TableScene:
    opening = parse_cards(example.opening)
    wilds = [parse_cards(held)[: rules.wilds] for held in _WILDS]
    size = rules.cards // 2 - rules.wilds
    piles = [
        [top, *islice(cycle(_cards_of(ranks)), size - 1)]
        for top, ranks in zip(opening, _RANKS_BELOW, strict=True)
    ]
    game = lay_out(rules, Chance("example"), piles, wilds)
    wanted = [*opening, *wilds[0][:1]] if example.lays_a_wild else opening
    while not (game.last or (rules.speed and game.layers)):
        play(game, _next_move(game, list(wanted)))
    return table_scene(view(game), [t("You"), t("Rival")])


def _cards_of(ranks: tuple[int, ...]) -> list[Card]:
    cards = [card for card in DECK if rank(card) in ranks]
    Chance("example").shuffle(cards)
    return cards


def _next_move(game: State, wanted: list[Card]) -> Move:
    """Play a wanted card. Failing that, pass, or pick whichever."""
    if not (seats := deciding(game)):
        return FLIP
    moves = holding(game, seats[0]).moves
    for move in moves:
        if isinstance(move, Pick | Wild) and move.card in wanted:
            return move
    return next(move for move in moves if isinstance(move, Pick | Pass))
