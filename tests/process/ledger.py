"""What the database holds, read from outside the bot."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import asyncpg

from bot.engine import game, notation
from bot.engine.cards import rank
from bot.engine.state import State
from bot.matches import snapshot
from tests.support.loopback import Channel

# One statement, so that a commit cannot land between reading a snapshot and reading its log.
_MATCHES = """
    SELECT id, guild_id, live, run_id, CASE WHEN seq = 0 THEN snapshot END,
           (SELECT count(*) FROM results WHERE results.match_id = matches.id), seq, cause, lines
    FROM matches JOIN moves ON moves.match_id = matches.id
    WHERE {} ORDER BY id, seq
"""


@dataclass
class Saved:
    id: str
    guild_id: int
    live: bool
    run_id: str
    snapshot: str
    results: int
    causes: list[str] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)

    @property
    def game(self) -> State | None:
        return snapshot.decode(self.snapshot).game

    @property
    def orders(self) -> int:
        """How many clicks on Flip, To next war and Play to the end have counted."""
        return self.causes.count("give_order")

    @property
    def opens_with_a_pair(self) -> bool:
        assert self.game
        return len({rank(seat.pile[0]) for seat in self.game.seats}) == 1

    def moves(self, word: str) -> list[str]:
        return [line for line in self.lines if line.split()[0] == word]

    def replay(self) -> list[int]:
        """Check that the log leads from the seed to the snapshot.

        Returns the round that the table is in after the deal, and after each move.
        """
        saved = self.game
        if saved is None:
            assert not self.lines, f"{self.id} has moves but no cards"
            return []
        state = game.deal(saved.rules, len(saved.seats), saved.chance.seed)
        rounds = [1]
        for line in self.lines:
            move = notation.read(line)
            finished = game.play(state, move)
            assert notation.write(move, state, finished) == line, f"{self.id} differs at {line}"
            picking_the_next = state.rules.hand and not (state.layers or state.ending)
            rounds.append(max(state.rounds + picking_the_next, 1))
        assert state.seats == saved.seats, f"{self.id}: the log does not lead to the snapshot"
        return rounds


class Ledger:
    def __init__(self, database: str | Path) -> None:
        self.database = str(database)

    async def rows(self, query: str) -> Sequence[Any]:
        if self.database.startswith("postgresql://"):
            connection = await asyncpg.connect(self.database)
            try:
                return list(await connection.fetch(query))
            finally:
                await connection.close()
        # Read-only, so that a killed bot's write-ahead log is left for the next one to recover.
        address = f"{Path(self.database).absolute().as_uri()}?mode=ro"
        with closing(sqlite3.connect(address, uri=True)) as file:
            return file.execute(query).fetchall()

    async def matches(self, where: str = "true") -> list[Saved]:
        found: list[Saved] = []
        for *match, seq, cause, lines in await self.rows(_MATCHES.format(where)):
            if seq == 0:
                found.append(Saved(*match))
            assert seq == len(found[-1].causes), f"{match[0]} has a gap in its log before {seq}"
            found[-1].causes.append(cause)
            found[-1].lines += lines.splitlines()
        return found

    async def match_in(self, channel: Channel) -> Saved:
        found = await self.matches(f"channel_id = {channel.id}")
        assert len(found) == 1, f"{channel.name} has had {len(found)} matches"
        return found[0]
