"""Under `swap`, whether the cards that a seat wins now will still be theirs when they count."""

from statistics import fmean

from bot.engine.state import State

_CARDS_A_ROUND = (1.0, 1.06, 1.12, 1.2, 1.3)  # From no wars to many.
_SHARES_WON = (0.85, 1.0, 1.15)  # By the first seat, of an even share.
_FORESEEN = 100  # Rounds.


def staying_ours(state: State) -> float:
    """From 1, if they surely will, to -1, if they will surely be the one rival's."""
    if not state.rules.swap or len(state.playing) != 2:
        return 1
    left = state.rules.rounds - state.rounds + bool(state.layers)
    if not state.rules.rounds or left > _FORESEEN:
        return 0
    return fmean(
        -1 if _swaps(state, max(left, 1) * pace - bool(state.layers), share) % 2 else 1
        for pace in _CARDS_A_ROUND
        for share in _SHARES_WON
    )


def _swaps(state: State, cards: float, share: float) -> int:
    """How often a pile ends while each seat turns so many more cards."""
    seats = [state.seats[seat] for seat in state.playing]
    piles: list[float] = [len(seat.pile) for seat in seats]
    won: list[float] = [len(seat.won) + len(seat.laid) for seat in seats]
    swaps = 0
    while (step := min(piles)) <= cards:
        cards, swaps = cards - max(step, 1), swaps + 1
        for seat, gained in enumerate((share, 2 - share)):
            piles[seat], won[seat] = piles[seat] - step, won[seat] + step * gained
            if not piles[seat]:
                piles[seat], won[seat] = won[seat], 0
    return swaps
