"""Badges are committed with a match's end, and deleted with its results, on both databases."""

from dataclasses import replace
from functools import partial

import pytest

from bot.client import USER_DATA
from bot.engine.computer import Level
from bot.storage import backup, servers
from bot.storage.database import Shards
from cogs.badges import queries
from cogs.badges.badges import PLAYED, Badge
from cogs.daily.streaks import Visit
from cogs.privacy.queries import Erasure
from cogs.standings.queries import reset
from tests.storage.saves import ALICE, BOB, GUILD, OTHER_GUILD, finished, store_of


async def earn(database, user_id, match_id, guild_id=GUILD, then=()):
    feats = {PLAYED, Badge.COMEBACK}

    async def write(connection):
        assert await queries.moves_up_to(connection, match_id, 0) == ["move 0"]
        assert await queries.daily_servers(connection, user_id, 5) == []
        await queries.record(connection, guild_id, user_id, match_id, Visit(5, 0, 0), feats)

    end = finished(user_id, None, match_id=match_id, guild_id=guild_id)
    await store_of(database).save(replace(end, writes=[write, *end.writes, *then]))


async def held(database, user_id=ALICE, guild_id=GUILD):
    async with database.read() as connection:
        return (await queries.feats_of(connection, guild_id, user_id)).badges


async def test_a_badge_is_new_once_and_kept_while_any_match_has_earned_it(database):
    for match_id in "AB":
        await earn(database, ALICE, match_id)
    assert await queries.new_in(database, "A") == {ALICE: [Badge.COMEBACK]}
    assert await queries.new_in(database, "B") == {}
    await reset.void_match(database, OTHER_GUILD, "B")
    await reset.void_match(database, GUILD, "A")
    assert await held(database) == [Badge.COMEBACK]
    assert await queries.first_win(database, GUILD, ALICE, Level.NORMAL) == "B"
    assert await queries.levels_beaten(database, GUILD, ALICE) == {Level.NORMAL}
    await reset.void_match(database, GUILD, "B")
    assert await held(database) == []


async def test_an_end_that_is_not_saved_earns_nothing(database):
    async def fail(connection):
        raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        await earn(database, ALICE, "A", then=[fail])
    assert await held(database) == []


async def purge(database):
    await servers.mark_left(database, [GUILD], 1)
    await servers.purge(database, 1_000, Shards())


@pytest.mark.parametrize(
    ("delete", "kept"),
    [
        (lambda database: Erasure(database, USER_DATA).erase(ALICE, 0), [False, True, False]),
        (partial(reset.reset_leaderboard, guild_id=GUILD, user_id=ALICE), [False, True, True]),
        (partial(reset.reset_leaderboard, guild_id=GUILD), [False, False, True]),
        (purge, [False, False, True]),
    ],
)
async def test_each_deletion_takes_its_own_badges_and_no_others(database, delete, kept):
    members = {"A": (ALICE, GUILD), "B": (BOB, GUILD), "C": (ALICE, OTHER_GUILD)}
    for match_id, (user_id, guild_id) in members.items():
        await earn(database, user_id, match_id, guild_id)
    await delete(database)
    assert [bool(await held(database, *member)) for member in members.values()] == kept


async def test_a_backup_holds_them(database, connect, tmp_path):
    await earn(database, ALICE, "A")
    await backup.back_up(database, tmp_path / "copy.db")
    assert await held(connect(tmp_path / "copy.db")) == [Badge.COMEBACK]


async def test_they_move_to_another_database(sqlite, either_database, connect, tmp_path):
    await earn(sqlite, ALICE, "A")
    await backup.copy_into_empty(tmp_path / "file.db", target := connect(either_database))
    assert await queries.new_in(target, "A") == {ALICE: [Badge.COMEBACK]}
