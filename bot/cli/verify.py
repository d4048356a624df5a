"""`warbot verify`."""

from pathlib import Path
from typing import Annotated

import typer

from bot.analysis import replay
from bot.analysis.plurals import counted
from bot.analysis.record import MAX_RECORD_BYTES, RecordError


def verify(file: Annotated[Path, typer.Argument(metavar="RECORD.json")]) -> None:
    """Replay a match's record, as /war verify attaches it, and say whether it holds."""
    try:
        with file.open("rb") as opened:
            held = replay.verify(opened.read(MAX_RECORD_BYTES + 1))
    except OSError as error:
        raise typer.TyperException(f"Cannot read {file}: {error.strerror}.") from None
    except RecordError as error:
        raise typer.TyperException(f"{file} is refused: {error}") from None
    print(f"The record holds: {counted(held.moves, 'move')} over {counted(held.rounds, 'round')}.")
    print(f"Seed       {held.seed}\nSeed hash  {held.seed_hash}")
    for seat, (place, count) in enumerate(zip(held.places, held.counts, strict=True), 1):
        print(f"Seat {seat}     place {place}, {counted(count, 'card')}")
