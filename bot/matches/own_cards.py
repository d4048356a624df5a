"""The buttons that a lone player's wilds or hand lie on. No card ever changes its button."""

from bot.engine.cards import Card
from bot.engine.rules import HAND_SIZE
from bot.matches.match import Match


def places(match: Match) -> tuple[Card | None, ...]:
    """A card that has gone leaves a gap, which the next card drawn fills."""
    game, seat = match.game, match.alone
    if game is None or seat is None:
        return ()
    unplaced = sorted(game.seats[seat].hand or game.seats[seat].wilds)
    buttons: list[Card | None] = [None] * (HAND_SIZE if game.rules.hand else game.rules.wilds)
    for place, card in enumerate(match.places[: len(buttons)]):
        if card in unplaced:
            buttons[place] = unplaced.pop(unplaced.index(card))
    return tuple(card or (unplaced.pop(0) if unplaced else None) for card in buttons)
