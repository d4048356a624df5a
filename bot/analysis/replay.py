"""Playing a record again from its seed, to see whether it holds."""

import zlib
from collections.abc import Generator
from dataclasses import dataclass

from bot.analysis.conflict_words import in_words
from bot.analysis.plurals import counted
from bot.analysis.record import Record, RecordError, read_record
from bot.engine import game, notation
from bot.engine.chance import fingerprint
from bot.engine.conflicts import RulesError, check
from bot.engine.rules import Rules
from bot.engine.state import State

_MOVES_A_MILLISECOND = 50


@dataclass(frozen=True, slots=True)
class Verified:
    rules: Rules
    seats: int
    seed: str
    seed_hash: str
    moves: int
    rounds: int
    places: tuple[int, ...]
    counts: tuple[int, ...]


def verify(file: bytes) -> Verified:
    """Replay a record from its seed, or raise a RecordError."""
    steps = replay(file)
    try:
        while True:
            next(steps)
    except StopIteration as end:
        verified: Verified = end.value
        return verified


def replay(file: bytes) -> Generator[None, None, Verified]:
    """`verify`, pausing about every millisecond so that an event loop can get on."""
    record, checksum = read_record(file)
    _check_heading(record, checksum)
    rules, seats, seed, moves = record.rules, record.seats, record.seed, len(record.moves)

    state = game.deal(rules, seats, seed)
    for number, line in enumerate(record.moves, 1):
        checksum = _replay_move(state, number, line, checksum)
        if number % _MOVES_A_MILLISECOND == 0:
            yield
    if not state.ending:
        made = counted(moves, "move")
        raise RecordError(f"The record stops after {made}, before the match is over.")

    places = tuple(seat.place or 0 for seat in state.seats)
    counts = tuple(seat.count() for seat in state.seats)
    for name, replayed in (("places", list(places)), ("counts", list(counts))):
        if getattr(record.result, name) != replayed:
            raise RecordError(f"The result differs: the replay gives the {name} {replayed}.")
    return Verified(rules, seats, seed, record.seed_hash, moves, state.rounds, places, counts)


def _check_heading(record: Record, checksum: int) -> None:
    try:
        check(record.rules, record.seats)
    except RulesError as error:
        raise RecordError(f"The record's rules cannot be played: {in_words(error)}.") from None
    if not record.seed.isprintable():  # Callers show it.
        raise RecordError("The record's seed is not a short line of text.")
    if record.seed_hash != fingerprint(record.seed):
        raise RecordError("The record's seed does not match its hash.")
    if record.checksum != f"{checksum:08x}":
        raise RecordError("The rules, seats or seed were altered: they do not match the checksum.")


def _replay_move(state: State, number: int, line: str, checksum: int) -> int:
    """Make one recorded move, and return the running checksum."""

    def refusal(why: str) -> RecordError:
        return RecordError(f"Move {number} {why}.", number)

    if not line.isascii():
        raise refusal("is not written as a move")
    if state.ending:
        raise refusal("comes after the end of the match")
    written, _, stamp = line.rpartition(" ")
    try:
        move = notation.read(written)
    except ValueError:
        raise refusal("is not written as a move") from None
    try:
        finished = game.play(state, move)
    except game.IllegalMove:
        raise refusal("is not possible at that point of the match") from None
    replayed = notation.write(move, state, finished)
    if written != replayed:
        raise refusal(f'differs: the replay gives "{replayed}"')
    checksum = zlib.crc32(written.encode(), checksum)
    if stamp != f"{checksum:08x}":
        raise refusal("was altered: it does not match its checksum")
    return checksum
