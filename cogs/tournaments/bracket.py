"""A knockout's pairings, and how winners move through them. Entrants are known by number."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum


class How(StrEnum):
    """How a match of a pairing ended. These words are stored."""

    PLAYED = "played"
    BYE = "bye"
    WALKOVER = "walkover"  # The other never came, resigned at once or had withdrawn.
    AHEAD = "ahead"  # It was closed unfinished, and they held more cards.
    SEEDED = "seeded"  # Only in brackets that were saved by release 1.1.
    NOBODY = "nobody"  # Neither played, so both are out.
    UNOPPOSED = "unopposed"  # Nobody came through to meet them.
    DRAW = "draw"
    LOST = "lost"  # Its thread or its data was.
    UNSHOWN = "unshown"  # It never got going: Discord would not take its table, or we took it away.


class Hitch(StrEnum):
    """Why a pairing has no table yet."""

    SLOW_THREADS = "slow-threads"
    TROUBLE = "trouble"  # Discord's, which should pass.
    REFUSED = "refused"


@dataclass(slots=True)
class Pairing:
    sides: list[int | None] = field(default_factory=lambda: [None, None])
    winner: int | None = None
    how: How | None = None
    thread_id: int | None = None  # Or the tournament's own channel, where there can be no thread.
    thread_asked_at: float | None = None  # Discord may have made one that we never heard of.
    draws: int = 0
    mishaps: int = 0
    unshown: int = 0
    hitch: Hitch | None = None

    @property
    def decided(self) -> bool:
        """It may have no winner."""
        return self.how is not None

    @property
    def ready(self) -> bool:
        return not self.decided and None not in self.sides


@dataclass(slots=True)
class Bracket:
    seeds: list[int]  # Best first.
    pairings: list[Pairing]  # Round by round, so the final is last.

    @classmethod
    def drawn(cls, seeds: Sequence[int]) -> "Bracket":
        """The best two can meet only in the final, and so on down. The best get the byes."""
        order = [0]
        while len(order) < len(seeds):
            order = [each for seed in order for each in (seed, 2 * len(order) - 1 - seed)]
        slots = [seeds[seed] if seed < len(seeds) else None for seed in order]
        opening = [Pairing(slots[at : at + 2]) for at in range(0, len(slots), 2)]
        bracket = cls(list(seeds), opening + [Pairing() for _ in opening[1:]])
        for number, (better, other) in enumerate(pairing.sides for pairing in opening):
            if other is None and better is not None:
                bracket.decide(number, better, How.BYE)
        return bracket

    @property
    def last_one_in(self) -> int | None:
        return self.pairings[-1].winner

    def has_played(self, entrant: int | None) -> bool:
        """Whether someone who is still in has turned a card."""
        theirs = (each for each in self.pairings if entrant and each.winner == entrant)
        return any(each.draws or each.how in (How.PLAYED, How.AHEAD) for each in theirs)

    def is_in(self, entrant: int) -> bool:
        return any(entrant in each.sides and not each.decided for each in self.pairings)

    def is_short(self, number: int) -> bool:
        """Whether a pairing lacks a player, and nobody else can reach it."""
        first = 2 * number - len(self.pairings) - 1
        feeders = self.pairings[first : first + 2] if first >= 0 else []
        return None in self.pairings[number].sides and all(each.decided for each in feeders)

    @property
    def rounds(self) -> list[range]:
        """The numbers of each round's pairings."""
        count = len(self.pairings) + 1
        return [
            range(count - (count >> n), count - (count >> n + 1))
            for n in range(count.bit_length() - 1)
        ]

    def players_left(self, number: int) -> int:
        """When this pairing's round began, byes included."""
        return next(2 * len(round) for round in self.rounds if number in round)

    def seats(self, number: int) -> list[int]:
        """The better seed first."""
        sides = [side for side in self.pairings[number].sides if side is not None]
        return sorted(sides, key=self.seeds.index)

    def decide(self, number: int, winner: int | None, how: How) -> None:
        self.pairings[number].winner, self.pairings[number].how = winner, how
        if (later := (len(self.pairings) + 1 + number) // 2) < len(self.pairings):
            self.pairings[later].sides[number % 2] = winner

    def is_sound(self) -> bool:
        count, known = len(self.pairings) + 1, {None, *self.seeds}
        shaped = count > 2 and count.bit_count() == 1 and count // 2 < len(self.seeds) <= count
        return shaped and all(
            len(each.sides) == 2 and {*each.sides} <= known and each.winner in (None, *each.sides)
            for each in self.pairings
        )
