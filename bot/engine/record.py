"""A finished match as a JSON file, and the replay that checks it."""

import json
import zlib
from collections.abc import Collection, Generator, Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any

from bot.engine import game, notation
from bot.engine.chance import fingerprint
from bot.engine.rules import RULES_VERSION, Rules, RulesError, check
from bot.engine.state import State

RECORD_FORMAT = 1
# Holds the longest match even when saved again as UTF-16, and stays under Discord's 10 MiB.
MAX_RECORD_BYTES = 10_000_000

_MOVES_A_MILLISECOND = 50
_LONGEST_SEED = 200
_HEADING = ("format", "rules_version", "rules", "seats", "seed", "seed_hash")
_FIELDS = (*_HEADING, "checksum", "moves", "result")


class RecordError(ValueError):
    """Why a record does not hold, in one line that quotes nothing from it."""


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


def write_record(
    rules: Rules,
    seats: int,
    seed: str,
    lines: Sequence[str],
    places: Sequence[int],
    counts: Sequence[int],
) -> bytes:
    """The record of a match as it was logged. Nothing is replayed, so nothing is vouched for."""
    values = (RECORD_FORMAT, RULES_VERSION, asdict(rules), seats, seed, fingerprint(seed))
    record: dict[str, Any] = dict(zip(_HEADING, values, strict=True))
    checksum = _heading_checksum(record)
    record["checksum"] = f"{checksum:08x}"
    record["moves"] = []
    for line in lines:
        checksum = zlib.crc32(line.encode(), checksum)
        record["moves"].append(f"{line} {checksum:08x}")
    record["result"] = {"places": list(places), "counts": list(counts)}
    return json.dumps(record, indent=1).encode() + b"\n"


def verify(record: bytes) -> Verified:
    """Replay a record from its seed, or raise a RecordError."""
    steps = replay(record)
    try:
        while True:
            next(steps)
    except StopIteration as end:
        verified: Verified = end.value
        return verified


def replay(record: bytes) -> Generator[None, None, Verified]:
    """`verify`, pausing about every millisecond so that an event loop can get on."""
    fields = _parse(record)
    rules, seats, seed = _read_heading(fields)
    lines = fields["moves"]
    if not isinstance(lines, list):
        raise RecordError("The record's moves are not a list.")

    state = game.deal(rules, seats, seed)
    checksum = _heading_checksum(fields)
    for number, line in enumerate(lines, 1):
        checksum = _replay_move(state, number, line, checksum)
        if number % _MOVES_A_MILLISECOND == 0:
            yield
    if not state.ending:
        raise RecordError(f"The record stops after {len(lines)} moves, before the match is over.")

    places = tuple(seat.place or 0 for seat in state.seats)
    counts = tuple(seat.count() for seat in state.seats)
    result = _exactly(fields["result"], ("places", "counts"), "The record's result")
    for name, replayed in (("places", list(places)), ("counts", list(counts))):
        if result[name] != replayed or any(type(number) is not int for number in result[name]):
            raise RecordError(f"The result differs: the replay gives the {name} {replayed}.")
    return Verified(rules, seats, seed, fingerprint(seed), len(lines), state.rounds, places, counts)


def _replay_move(state: State, number: int, line: object, checksum: int) -> int:
    """Make one recorded move, and return the running checksum."""
    if not isinstance(line, str) or not line.isascii():
        raise RecordError(f"Move {number} is not written as a move.")
    if state.ending:
        raise RecordError(f"Move {number} comes after the end of the match.")
    written, _, stamp = line.rpartition(" ")
    try:
        move = notation.read(written)
    except ValueError:
        raise RecordError(f"Move {number} is not written as a move.") from None
    try:
        finished = game.play(state, move)
    except game.IllegalMove:
        raise RecordError(f"Move {number} is not possible at that point of the match.") from None
    replayed = notation.write(move, state, finished)
    if written != replayed:
        raise RecordError(f'Move {number} differs: the replay gives "{replayed}".')
    checksum = zlib.crc32(written.encode(), checksum)
    if stamp != f"{checksum:08x}":
        raise RecordError(f"Move {number} was altered: it does not match its checksum.")
    return checksum


def _heading_checksum(record: dict[str, Any]) -> int:
    """Covers the rules that never came into play, which no replay would miss."""
    heading = {name: record[name] for name in _HEADING}
    return zlib.crc32(json.dumps(heading, sort_keys=True, separators=(",", ":")).encode())


def _parse(record: bytes) -> dict[str, Any]:
    if len(record) > MAX_RECORD_BYTES:
        raise RecordError(f"The file is too big to be a record: over {MAX_RECORD_BYTES:,} bytes.")
    try:
        # Given bytes, json finds the encoding itself, byte-order marks and UTF-16 included.
        fields = json.loads(record, object_pairs_hook=_without_repeats)
    except RecordError:
        raise
    except json.JSONDecodeError as error:
        raise RecordError(f"The file is cut off or is not JSON (line {error.lineno}).") from None
    except UnicodeDecodeError:
        raise RecordError("The file is cut off or is not text.") from None
    except (ValueError, RecursionError):
        raise RecordError("The file is nested too deeply, or holds too long a number.") from None

    # Versions come first, because a newer record may have other fields.
    for name, known in (("format", RECORD_FORMAT), ("rules_version", RULES_VERSION)):
        version = fields.get(name) if isinstance(fields, dict) else None
        if type(version) is not int or version < 1:
            raise RecordError(f'The file is not the record of a match: it has no valid "{name}".')
        if version > known:
            raise RecordError("The record comes from a newer release. Upgrade warbot to check it.")
    return _exactly(fields, _FIELDS, "The record")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A repeated field could show a reader one value and the replay another."""
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise RecordError("The record gives a field twice.")
    return fields


def _exactly(value: object, names: Collection[str], subject: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise RecordError(f"{subject} is not a JSON object.")
    for name in names:
        if name not in value:
            raise RecordError(f'{subject} has no "{name}".')
    if len(value) > len(names):
        raise RecordError(f"{subject} has a field that does not belong there.")
    return value


def _read_heading(fields: dict[str, Any]) -> tuple[Rules, int, str]:
    rules, seats, seed = _read_rules(fields["rules"]), fields["seats"], fields["seed"]
    if type(seats) is not int:
        raise RecordError("The record's number of seats is not a whole number.")
    try:
        check(rules, seats)
    except RulesError as error:
        raise RecordError(f"The record's rules cannot be played: {error}.") from None
    # Callers show the seed, so it must be short and harmless to print.
    if not isinstance(seed, str) or len(seed) > _LONGEST_SEED or not seed.isprintable():
        raise RecordError("The record's seed is not a short line of text.")
    if fields["seed_hash"] != fingerprint(seed):
        raise RecordError("The record's seed does not match its hash.")
    if fields["checksum"] != f"{_heading_checksum(fields):08x}":
        raise RecordError("The rules, seats or seed were altered: they do not match the checksum.")
    return rules, seats, seed


def _read_rules(written: object) -> Rules:
    standard = asdict(Rules())
    # A record from before a house rule existed was played without it.
    known = standard | written if isinstance(written, dict) else written
    given = _exactly(known, standard, "The record's set of rules")
    chosen: dict[str, Any] = {}
    for name, usual in standard.items():
        kind, value = type(usual), given[name]
        if not (value in list(kind) if issubclass(kind, StrEnum) else type(value) is kind):
            raise RecordError(f'The record\'s rule "{name}" has a value that it cannot take.')
        chosen[name] = kind(value)
    return Rules(**chosen)
