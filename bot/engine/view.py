"""What one viewer may know of a game. The UI gets nothing else."""

from dataclasses import dataclass

from bot.engine.cards import Card
from bot.engine.chance import fingerprint
from bot.engine.moves import Move, Pick, Wild, deciding, legal_moves
from bot.engine.round_end import award, limit_reached
from bot.engine.rules import Rules
from bot.engine.state import Ending, Layer, Phase, Round, State, WildPlayed


@dataclass(frozen=True, slots=True)
class SeatView:
    cards: int  # Pile, won pile, hand and wilds together.
    wilds: int
    laid: int  # Their cards in the pot or heap.
    place: int | None  # Set once they are out, or the game is over.
    resigned: bool


@dataclass(frozen=True, slots=True)
class LayerView:
    up: dict[int, Card]  # Empty while a war waits for its face-up cards.
    down: dict[int, int]
    roll: int | None
    short: tuple[int, ...]
    fighters: tuple[int, ...]
    standing: tuple[int, ...]
    side: tuple[int, ...]
    leader: int | None


@dataclass(frozen=True, slots=True)
class Holding:
    """What a player sees when they choose a card."""

    cards: tuple[Card, ...]  # Their wilds or their hand, lowest first.
    pick: Card | None
    moves: tuple[Move, ...]

    @property
    def card_moves(self) -> list[Pick | Wild | None]:
        """For each of their cards, the move that plays it, if it can be played now."""
        moves = {move.card: move for move in self.moves if isinstance(move, Pick | Wild)}
        return [moves.get(card) for card in self.cards]

    @property
    def playable(self) -> list[Card]:
        return [move.card for move in self.card_moves if move]


@dataclass(frozen=True, slots=True)
class View:
    rules: Rules
    phase: Phase
    round: int  # Rounds begun: 0 at the deal.
    seats: tuple[SeatView, ...]
    layers: tuple[LayerView, ...]  # The round in progress; empty between rounds.
    wilds: tuple[WildPlayed, ...]  # Played in the round in progress.
    contenders: tuple[int, ...]  # The one who leads it, or the several who are tied.
    at_war: tuple[int, ...]  # In the war that is being fought, or is about to be.
    deciding: tuple[int, ...]  # Must pick, or play a wild or pass.
    false_slaps: tuple[int, ...]
    last: Round | None  # The latest finished round.
    overtime: bool
    last_call: bool  # If nobody plays a wild now, the game is over.
    ending: Ending | None
    seed_hash: str
    seed: str | None  # Only once the game is over.
    own: Holding | None  # Only in a seat's own view.
    pulled: tuple[Card, ...]  # Likewise: the cards that this war took from their hand.

    @property
    def pot(self) -> int:
        return sum(seat.laid for seat in self.seats)

    @property
    def current_round(self) -> int:
        """The one on the table or, as soon as cards can be picked for it, the next."""
        return max(self.round + (self.phase is Phase.PICK and not self.layers), 1)

    @property
    def done(self) -> Round | None:
        """The last round finished, until the next one begins."""
        return None if self.layers else self.last

    @property
    def on_the_table(self) -> "View | Round":
        """The round in progress, or else the last one finished."""
        return self.done or self

    @property
    def sitting_out(self) -> set[int]:
        """Seats that show a card, and have no part in the war that is on the table."""
        layers = self.on_the_table.layers
        if len(layers) < 2 or not layers[-1].fighters:
            return set()
        return {*layers[0].up} - {*layers[-1].fighters, layers[-1].leader}


def view(state: State, viewer: int | None = None) -> View:
    """The game as this seat sees it; for None, as the whole channel does."""
    fighting = bool(state.layers) and not state.rules.speed
    return View(
        rules=state.rules,
        phase=state.phase,
        round=state.rounds,
        seats=tuple(
            SeatView(seat.count(), len(seat.wilds), len(seat.laid), seat.place, seat.resigned)
            for seat in state.seats
        ),
        layers=tuple(_layer_view(layer) for layer in state.layers),
        wilds=state.wilds,
        contenders=state.contenders if fighting else (),
        at_war=at_war(state),
        deciding=tuple(sorted(deciding(state))),
        false_slaps=state.false_slaps if state.layers else (),
        last=state.last,
        overtime=_overtime(state),
        last_call=_last_call(state),
        ending=state.ending,
        seed_hash=fingerprint(state.chance.seed),
        seed=state.chance.seed if state.ending else None,
        own=None if viewer is None else holding(state, viewer),
        pulled=() if viewer is None else _pulled(state, viewer),
    )


def _layer_view(layer: Layer) -> LayerView:
    down = {seat: len(cards) for seat, cards in layer.down.items()}
    who = (layer.short, layer.fighters, layer.standing, layer.side)
    return LayerView(layer.up, down, layer.roll, *who, layer.leader)


def _pulled(state: State, viewer: int) -> tuple[Card, ...]:
    layers = state.layers if state.rules.hand else ()
    return tuple(card for layer in layers for card in layer.down.get(viewer, ()))


def holding(state: State, viewer: int) -> Holding:
    """The private part of a seat's view."""
    seat = state.seats[viewer]
    cards = tuple(sorted(seat.hand or seat.wilds))
    return Holding(cards, seat.pick, tuple(legal_moves(state, viewer)))


def at_war(state: State) -> tuple[int, ...]:
    if not state.layers or state.rules.speed:
        return ()
    wars = (state.contenders, *state.side_wars)
    return tuple(sorted(seat for war in wars if len(war) > 1 for seat in war))


def _overtime(state: State) -> bool:
    """Whether the round being played, or awaited, or that ended the game, is past the limit."""
    awaited = not state.layers and not state.ending
    return not state.rules.speed and 0 < state.rules.rounds < state.rounds + awaited


def _last_call(state: State) -> bool:
    # Whoever is awaited still holds a wild, so only a limit can end the game here.
    if state.phase is not Phase.WILD or at_war(state) or not limit_reached(state):
        return False
    # Only counts decide this, and counts are public.
    trial = state.copy()
    award(trial, trial.contenders)
    return trial.phase is Phase.OVER
