"""Short ways to write down what is saved, and to read all of it back."""

import secrets
import sqlite3
from contextlib import closing, contextmanager
from functools import partial

import pytest
from sqlalchemy import select

from bot.config import Config
from bot.engine.modes import MODES, Mode
from bot.storage.matches import Change, MatchStore, Versions
from bot.storage.schema import metadata
from cogs.standings.queries.results import Outcome, Result, record

VERSIONS = Versions(1, 1)
# As large as Discord's, which do not fit in 32 bits or in a float.
GUILD, OTHER_GUILD = 1_300_000_000_000_000_001, 1_300_000_000_000_000_002
ALICE, BOB, CAROL = (1_400_000_000_000_000_000 + number for number in (1, 2, 3))


def url(address):
    return Config(database=str(address)).database_url


def store_of(database, run_id="run"):
    return MatchStore(database, run_id, VERSIONS)


def recording(results):
    return [partial(record, results)]


def results_of(change):
    (write,) = change.writes
    return write.args[0]


def change(match_id, seq=0, **fields):
    """Unless told otherwise, each match has a channel of its own."""
    usual = {
        "guild_id": GUILD,
        "channel_id": int(match_id, 36),
        "at": 100.0,
        "cause": "flip",
        "lines": [f"move {seq}"],
        "live": True,
        "snapshot": f"hidden cards {seq}",
    }
    if results := fields.pop("results", None):
        fields["writes"] = recording(results)
    return Change(match_id=match_id, seq=seq, **usual | fields)


def seats(match_id, *users, places=None, guild_id=GUILD, mode=Mode.WILD, at=100.0, wars=None):
    """The first user wins unless places are given. None is the computer."""
    places = places or range(1, len(users) + 1)
    results = []
    for seat, (user, place) in enumerate(zip(users, places, strict=True)):
        best = min(other for index, other in enumerate(places) if index != seat)
        outcome = Outcome.WIN if place < best else Outcome.LOSS if place > best else Outcome.DRAW
        wars_won, pot = wars[seat] if wars else (1, 10)
        ranked = sum(user is not None for user in users) > 1
        who = (match_id, seat, guild_id, user, f"name {user}")
        how = (ranked, place, outcome, wars_won, pot)
        results.append(Result(*who, mode, at, *how, rated=MODES[mode].has_choices))
    return results


def finished(*users, match_id=None, guild_id=GUILD, channel_id=1, at=100.0, **how):
    """A whole match in one change."""
    match_id = match_id or secrets.token_hex(5)
    results = seats(match_id, *users, guild_id=guild_id, at=at, **how)
    return change(
        match_id, guild_id=guild_id, channel_id=channel_id, at=at, live=False, results=results
    )


@contextmanager
def files_up_to(size):
    """A write past this fails part of the way, as on a disk that has filled up."""
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def spoil_an_index(file, unique=""):
    """It then disagrees with its table, which only a thorough check finds."""
    with closing(sqlite3.connect(file, isolation_level=None)) as opened:
        opened.execute("PRAGMA writable_schema=ON")
        opened.execute(
            "UPDATE sqlite_master SET sql = ? WHERE name = 'members_by_user'",
            [f"CREATE {unique} INDEX members_by_user ON members (guild_id)"],
        )


async def everything(database):
    async with database.read() as connection:
        return {
            name: set(map(tuple, await connection.execute(select(table))))
            for name, table in metadata.tables.items()
        }
