"""A finished match as a JSON file: writing one, and reading one that anybody may have altered."""

import json
import zlib
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic_core import ErrorDetails

from bot.engine.chance import fingerprint
from bot.engine.rules import RULES_VERSION, Rules

RECORD_FORMAT = 1
# Holds the longest match even when saved again as UTF-16, and stays under Discord's 10 MiB.
MAX_RECORD_BYTES = 10_000_000

_HEADING = ("format", "rules_version", "rules", "seats", "seed", "seed_hash")


class RecordError(ValueError):
    """Why a record does not hold, in one line that quotes nothing from it."""

    def __init__(self, reason: str, move: int | None = None) -> None:
        super().__init__(reason)
        self.move = move  # From 1, if one is at fault.


class _Strict(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)


class Result(_Strict):
    places: list[int]
    counts: list[int]


class Record(_Strict):
    format: int
    rules_version: int
    rules: Rules  # One from before a house rule existed was played without it.
    seats: int
    seed: str = Field(max_length=200)
    seed_hash: str
    checksum: str
    moves: list[str]
    result: Result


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
    fields = _parse(file)
    # Versions come first, because a newer record may have other fields.
    for name, known in (("format", RECORD_FORMAT), ("rules_version", RULES_VERSION)):
        version = fields.get(name) if isinstance(fields, dict) else None
        if type(version) is not int or version < 1:
            raise RecordError(f'The file is not the record of a match: it has no valid "{name}".')
        if version > known:
            raise RecordError("The record comes from a newer release. Upgrade warbot to check it.")
    try:
        # As JSON again, because only there does strict mode take a string for an enum.
        return Record.model_validate_json(json.dumps(fields)), _heading_checksum(fields)
    except ValidationError as error:
        raise _refusal(error.errors(include_input=False)[0]) from None


def _heading_checksum(record: dict[str, Any]) -> int:
    """Covers the rules that never came into play, which no replay would miss."""
    heading = {name: record[name] for name in _HEADING}
    return zlib.crc32(json.dumps(heading, sort_keys=True, separators=(",", ":")).encode())


def _parse(file: bytes) -> Any:
    """Pydantic's own parser takes only UTF-8, and lets a field be given twice."""
    if len(file) > MAX_RECORD_BYTES:
        raise RecordError(f"The file is too big to be a record: over {MAX_RECORD_BYTES:,} bytes.")
    try:
        return json.loads(file, object_pairs_hook=_without_repeats)
    except RecordError:
        raise
    except json.JSONDecodeError as error:
        raise RecordError(f"The file is cut off or is not JSON (line {error.lineno}).") from None
    except UnicodeDecodeError:
        raise RecordError("The file is cut off or is not text.") from None
    except (ValueError, RecursionError):
        raise RecordError("The file is nested too deeply, or holds too long a number.") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A repeated field could show a reader one value and the replay another."""
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise RecordError("The record gives a field twice.")
    return fields


def _refusal(error: ErrorDetails) -> RecordError:
    match error["type"], error["loc"]:
        case "extra_forbidden" | "unexpected_keyword_argument", _:  # Its name is the file's text.
            return RecordError("The record has a field that does not belong there.")
        case "missing", (*_, name):
            return RecordError(f'The record has no "{name}".')
        case _, ("moves", int(index)):
            return RecordError(f"Move {index + 1} is not written as a move.", index + 1)
        case _, ("result", *_):
            return RecordError("The result differs: it is not a list of places and one of counts.")
        case _, (*_, name):
            return RecordError(f'The record\'s "{name}" has a value that it cannot take.')
    return RecordError("The record holds something that is not text, or is nested too deeply.")
