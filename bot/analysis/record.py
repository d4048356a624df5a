"""A finished match as a JSON file: writing one, and reading one that anybody may have altered."""

import json
import re
import zlib
from collections.abc import Sequence
from dataclasses import asdict, fields
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from bot.engine.chance import fingerprint
from bot.engine.rules import RULES_VERSION, Rules

RECORD_FORMAT = 1
# Holds the longest match even when saved again as UTF-16, and stays under Discord's 10 MiB.
MAX_RECORD_BYTES = 10_000_000

_T = TypeVar("_T")
_Line = Annotated[str, Meta(max_length=200)]
_HEADING = ("format", "rules_version", "rules", "seats", "seed", "seed_hash")


class RecordError(ValueError):
    """Why a record does not hold, in one line that quotes nothing from it."""

    def __init__(self, reason: str, move: int | None = None) -> None:
        super().__init__(reason)
        self.move = move  # From 1, if one is at fault.


class _Versions(Struct):
    format: int = 0
    rules_version: int = 0


class Result(Struct, forbid_unknown_fields=True):
    places: list[int]
    counts: list[int]


# Read as a dataclass, `Rules` would let an unknown field through. A record from before a house rule
# existed was played without it.
_WrittenRules = msgspec.defstruct(
    "WrittenRules", [(f.name, f.type, f.default) for f in fields(Rules)], forbid_unknown_fields=True
)


class Record(_Versions, forbid_unknown_fields=True, kw_only=True):
    written_rules: _WrittenRules = msgspec.field(name="rules")  # type: ignore[valid-type]
    seats: int
    seed: _Line
    seed_hash: _Line
    checksum: _Line
    moves: list[_Line]
    result: Result

    @property
    def rules(self) -> Rules:
        return Rules(**msgspec.structs.asdict(self.written_rules))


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


def read_record(file: bytes) -> tuple[Record, int]:
    """The record, and the checksum of its heading as it is written. Raises RecordError."""
    if len(file) > MAX_RECORD_BYTES:
        raise RecordError(f"The file is too big to be a record: over {MAX_RECORD_BYTES:,} bytes.")
    try:
        file = file.decode(json.detect_encoding(file)).encode()
    except UnicodeError:
        raise RecordError("The file is cut off or is not text.") from None
    # Versions come first, because a newer record may have other fields.
    versions = _decode(file, _Versions)
    for name, known in (("format", RECORD_FORMAT), ("rules_version", RULES_VERSION)):
        if (version := getattr(versions, name)) < 1:
            raise RecordError(f'The file is not the record of a match: it has no valid "{name}".')
        if version > known:
            raise RecordError("The record comes from a newer release. Upgrade warbot to check it.")
    record = _decode(file, Record)
    # Only now that its shape is known, as `json` builds anything, at up to 50 times its size.
    return record, _heading_checksum(json.loads(file, object_pairs_hook=_without_repeats))


def _heading_checksum(record: dict[str, Any]) -> int:
    """Covers the rules that never came into play, which no replay would miss."""
    heading = {name: record[name] for name in _HEADING}
    return zlib.crc32(json.dumps(heading, sort_keys=True, separators=(",", ":")).encode())


def _decode(file: bytes, shape: type[_T]) -> _T:
    """This stops at the first value that does not fit, and builds nothing that is not asked for."""
    try:
        return msgspec.json.decode(file, type=shape)
    except msgspec.ValidationError as error:
        raise _refusal(str(error)) from None
    except msgspec.DecodeError as error:
        byte = re.search(r"\(byte (\d+)\)$", str(error))
        line = file.count(b"\n", 0, int(byte[1]) if byte else None) + 1
        raise RecordError(f"The file is cut off or is not JSON (line {line}).") from None
    except RecursionError:
        raise RecordError("The file is nested too deeply.") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A repeated field could show a reader one value and the replay another."""
    found = dict(pairs)
    if len(found) < len(pairs):
        raise RecordError("The record gives a field twice.")
    return found


def _refusal(fault: str) -> RecordError:
    """From msgspec's message, which may quote the file, and ends with the path of the value."""
    if fault.startswith("Object contains unknown field"):
        return RecordError("The record has a field that does not belong there.")
    if missing := re.match(r"Object missing required field `(\w+)`", fault):
        return RecordError(f'The record has no "{missing[1]}".')
    _, inside, path = fault.rpartition(" - at `$.")
    match re.findall(r"\w+", path) if inside else []:
        case "moves", index:
            return RecordError(f"Move {int(index) + 1} is not written as a move.", int(index) + 1)
        case "result", *_:
            return RecordError("The result differs: it is not a list of places and one of counts.")
        case *_, name:
            return RecordError(f'The record\'s "{name}" has a value that it cannot take.')
    return RecordError('The file is not the record of a match: it has no valid "format".')
