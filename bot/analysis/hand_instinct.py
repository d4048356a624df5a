"""What each card of a hand looks to be worth playing now, in cards of lead.

The constants were fitted by playing `hand` against `normal` and against random play.
"""

from collections import Counter
from collections.abc import Sequence
from math import prod

from bot.analysis.guessing import Sight
from bot.analysis.swaps import staying_ours
from bot.engine.cards import Card
from bot.engine.moves import Choice, Pick, choices
from bot.engine.policies import STRENGTH
from bot.engine.rules import MAX_ROUNDS

# A rival plays the best of about this many cards. Their hand soon fills with cast-offs.
_FRESH_CARDS_AT_THE_DEAL, _FRESH_CARDS_IN_A_WAR = 2.8, 0.7
_CARDS_A_ROUND, _DRAWN_AHEAD, _DOUBT, _PLAYED_AGAIN = 1.12, 2.6, 4.2, 0.85
_KEPT_PER_EDGE, _KEPT_FOR_A_WAR = 1.07, 0.09
_NEVER_PLAYED, _NEVER_PLAYED_LATE = -0.43, 1.6  # The least that a card which is kept is worth.


def appraise(sight: Sight) -> dict[Choice, float]:
    """What a card wins now, less what it would win later."""
    state, strength = sight.state, STRENGTH[sight.state.rules.ranking]
    left = max((state.rules.rounds or MAX_ROUNDS) - state.rounds - (not state.layers), 0)
    middle = min(strength.values()) + 6
    rivals = [seat for seat in state.due if seat != sight.seat]
    best_rival = _best_card_among(sight, rivals)
    ours = _played_again(sight, sight.seat, left)
    theirs = sum(_played_again(sight, seat, left) for seat in rivals) / max(len(rivals), 1)
    stake = 1 + len(state.seats[sight.seat].laid)

    def edge(card: int) -> float:
        return (card - middle) / 6.5

    def now(card: int, against: int) -> float:
        pot = edge(card) + edge(against)
        return stake + ours * pot if card > against else -(stake + theirs * pot) * (card < against)

    def later(card: int) -> float:
        worth = _KEPT_PER_EDGE * edge(card) + _KEPT_FOR_A_WAR * max(edge(card), 0) ** 2
        if len(state.playing) > 2:  # It has more cards to beat, and so wins less often.
            worth = 2 * ((1 + max(min(worth, 1), -1)) / 2) ** (len(state.playing) - 1) - 1
        return max(worth, _NEVER_PLAYED + _NEVER_PLAYED_LATE / (left + 1)) * min(left / 2, 1)

    staying = staying_ours(state)
    cards = {m: strength[m.card] for m in choices(state, sight.seat) if isinstance(m, Pick)}
    return {
        move: staying * sum(chance * now(card, other) for other, chance in best_rival.items())
        - max(staying, 0) * later(card)
        for move, card in cards.items()
    }


def _played_again(sight: Sight, seat: int, rounds_left: int) -> float:
    """The chance that a pot which this seat takes now comes back into play."""
    pile = len(sight.state.seats[seat].pile) + len(sight.state.seats[seat].won)
    reach = (rounds_left * _CARDS_A_ROUND + _DRAWN_AHEAD - pile) / _DOUBT + 0.5
    return _PLAYED_AGAIN * min(max(reach, 0), 1)


def _best_card_among(sight: Sight, rivals: list[int]) -> dict[int, float]:
    """The chance of each strength being the best that these seats show."""
    state, strength = sight.state, STRENGTH[sight.state.rules.ranking]
    fresh = 1 + _FRESH_CARDS_AT_THE_DEAL / (state.rounds + 1)
    fresh += _FRESH_CARDS_IN_A_WAR * bool(state.layers)
    unseen = sight.unseen()
    pools = [
        Counter(strength[card] for card in _newest_draw(sight, seat) or unseen or strength)
        for seat in rivals
    ]
    chances, below = {}, 0.0
    for card in sorted({card for pool in pools for card in pool}):
        shares = (sum(n for c, n in pool.items() if c <= card) / pool.total() for pool in pools)
        at_most = prod(shares) ** fresh
        chances[card], below = at_most - below, at_most
    return chances


def _newest_draw(sight: Sight, seat: int) -> Sequence[Card]:
    """The packet that it came from, if it was a known card."""
    packets, cards = sight.memory.packets[seat], sight.state.seats[seat]
    drawn = sum(map(len, packets)) - len(cards.pile) - len(cards.won)
    for packet in packets:
        if 0 < drawn <= len(packet):
            return packet
        drawn -= len(packet)
    return ()
