"""Daily attempts and tournament matches as schema 0003 stored them, on either database."""

import json
import sqlite3
from contextlib import closing

import pytest
import sqlalchemy as sa

from bot.matches import snapshot
from bot.matches.match import Pace
from bot.storage import migrate
from bot.storage.schema import metadata
from cogs.tournaments.fixture import Fixture
from tests.support.released import FIXTURES

TABLES = ["servers", "matches", "moves", "daily_deals", "daily_attempts", "daily_entries"]


@pytest.fixture
def released():
    uri = f"{(FIXTURES / '1.1.0.db').as_uri()}?immutable=1"
    with closing(sqlite3.connect(uri, uri=True)) as file:
        file.row_factory = sqlite3.Row
        return {name: [*map(dict, file.execute(f"SELECT * FROM {name}"))] for name in TABLES}


@pytest.fixture
def upgraded(either_database, connect):
    def fill(connection, tables):
        for name, rows in tables.items():
            connection.execute(
                sa.Table(name, sa.MetaData(), autoload_with=connection).insert(), rows
            )

    async def upgrade(tables):
        database = connect(either_database)
        await migrate.upgrade(database, "0003")
        async with database.write() as connection:
            await connection.run_sync(fill, tables)
        await migrate.upgrade(database)
        async with database.read() as connection:
            found = {
                name: await connection.execute(metadata.tables[name].select()) for name in TABLES
            }
            return {name: rows.mappings().all() for name, rows in found.items()}

    return upgrade


async def test_each_attempt_becomes_a_match_with_its_cards_moves_and_score(released, upgraded):
    now = await upgraded(released)
    matches = {row["id"]: row for row in now["matches"]}
    attempts = {row["user_id"]: row for row in now["daily_attempts"]}
    assert len(attempts) == len(released["daily_attempts"]) == 2
    for old in released["daily_attempts"]:
        attempt = attempts[old["user_id"]]
        match = snapshot.decode(matches[attempt["match_id"]]["snapshot"])
        assert (match.id, match.pace, match.place) == (attempt["match_id"], Pace.UNHURRIED, None)
        assert match.live == matches[match.id]["live"] == (old["score"] is None)
        assert attempt["score"] == old["score"]
        assert [m["lines"] for m in now["moves"] if m["match_id"] == match.id] == [old["lines"]]
        assert match.terms.seed_secret_until == (old["day"] + 1) * 86_400


async def test_a_tournament_s_match_keeps_its_place_and_no_other_changes(released, upgraded):
    now = {row["id"]: row["snapshot"] for row in (await upgraded(released))["matches"]}
    fixtures = {
        old["id"]: json.loads(old["snapshot"]).get("fixture") for old in released["matches"]
    }
    assert any(fixtures.values())
    for old in released["matches"]:
        if fixture := fixtures[old["id"]]:
            assert snapshot.decode(now[old["id"]]).terms == Fixture(*fixture).terms
        else:
            assert now[old["id"]] == old["snapshot"]


@pytest.mark.parametrize("damage", ["", "[]", "{", '{"id": 1}', None])
async def test_an_attempt_too_damaged_to_move_keeps_its_score(released, upgraded, damage):
    for attempt in released["daily_attempts"]:
        attempt["snapshot"] = damage
    now = (await upgraded(released))["daily_attempts"]
    assert {(each["match_id"], each["score"]) for each in now} == {(None, 40), (None, None)}


async def test_an_attempt_that_was_late_stays_late_in_its_servers(released, upgraded):
    late, in_time = released["daily_attempts"]
    late["late"] = True
    now = {each["user_id"]: each["late"] for each in (await upgraded(released))["daily_entries"]}
    assert now == {late["user_id"]: True, in_time["user_id"]: False}
