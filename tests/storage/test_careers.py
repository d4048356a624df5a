"""A saved career always agrees with the results that it was added up from."""

import asyncio
import random
import shutil
from collections import Counter

import pytest
from sqlalchemy import delete, func, select, update

from bot.engine.modes import Mode
from bot.matches.scorecard import Record
from bot.storage import schema
from bot.storage.database import Database
from cogs.standings.career import Career, Played
from cogs.standings.queries import careers, reset, stats
from cogs.standings.queries.results import Outcome
from tests.storage.saves import ALICE, BOB, CAROL, GUILD, everything, finished, url
from tests.support.databases import prepare
from tests.support.released import FIXTURES

USERS = [ALICE + number for number in range(5)]


@pytest.fixture(autouse=True)
def often_saved(monkeypatch):
    monkeypatch.setattr(careers, "SAVED_AFTER", 2)


async def everyones(database):
    return [await careers.career(database, GUILD, user) for user in USERS]


async def afresh(database):
    async with database.write() as connection:
        await connection.execute(delete(schema.careers))
    return await everyones(database)


async def forget(database, user):
    async with database.write() as connection:
        await reset.erase(connection, user, 0)


async def duels(store, count):
    await asyncio.gather(
        *(store.save(finished(ALICE, BOB, mode=Mode.CLASSIC)) for _ in range(count))
    )


async def test_saved_careers_stay_right_through_every_way_of_taking_results_out(database, store):
    chance, played = random.Random(3), []
    changes = [
        lambda: reset.void_match(database, GUILD, chance.choice(played[-6:])),
        lambda: reset.reset_leaderboard(database, GUILD, chance.choice(USERS)),
        lambda: forget(database, chance.choice(USERS)),
    ] * 2 + [lambda: reset.reset_leaderboard(database, GUILD)]
    for change in changes:
        for _ in range(2):
            for _ in range(6):
                users = chance.sample([None, *USERS], chance.choice([2, 2, 4]))
                places = [chance.randint(1, 3) for _ in users]
                await store.save(match := finished(*users, places=places, at=len(played) * 86_400))
                played.append(match.match_id)
            topped_up = await everyones(database)
        assert topped_up == await afresh(database)
        assert (await everything(database))["careers"]
        await change()
        assert await everyones(database) == await afresh(database)


async def test_a_saved_career_is_read_in_place_of_its_results(database, store):
    await duels(store, 3)
    await everyones(database)
    async with database.write() as connection:
        await connection.execute(delete(schema.results))
    assert await stats.head_to_head(database, GUILD, BOB, [ALICE, CAROL]) == [
        stats.Rival(ALICE, Record(losses=3))
    ]


async def test_a_career_longer_than_one_reading_is_whole(database, store):
    await duels(store, count := careers._AT_ONCE + 3)
    found = await stats.stats(database, GUILD, ALICE)
    assert (found.by_mode, found.streak) == ({Mode.CLASSIC: Record(count)}, count)


async def test_a_career_read_before_someone_is_forgotten_is_not_saved(database, store, monkeypatch):
    await duels(store, 3)
    save = careers._save

    async def overtaken(*given):
        await forget(database, BOB)
        await save(*given)

    monkeypatch.setattr(careers, "_save", overtaken)
    await careers.career(database, GUILD, ALICE)
    assert str(BOB) not in repr(await everything(database))


@pytest.mark.parametrize("damage", ["", "junk", "[]", '{"streak": "x"}'])
async def test_a_damaged_career_is_added_up_again(database, store, damage):
    await duels(store, 3)
    before = await everyones(database)
    async with database.write() as connection:
        assert await connection.scalar(select(func.count()).select_from(schema.careers)) == 2
        await connection.execute(update(schema.careers).values(totals=damage))
    assert await everyones(database) == before


@pytest.mark.parametrize("count", [1, 63, 64, 65, 128, 1_001])
def test_the_ratings_line_runs_evenly_from_the_start_until_now(count):
    chance, career, ratings = random.Random(count), Career(), [1_000]
    for id in range(count):
        ratings.append(ratings[-1] + (points := chance.randint(-30, 30)))
        career.add([Played(id, Mode.WILD, Outcome.WIN, True, None, points, {})])
    line = career.ratings_up_to(ratings[-1])
    assert line == (*ratings[: -1 : career.stride], ratings[-1])
    assert min(count, 32) < len(line) <= 65


@pytest.mark.parametrize("release", ["1.0.0", "1.1.0"])
async def test_a_released_database_gives_the_careers_of_its_results(release, tmp_path):
    file = shutil.copy(FIXTURES / f"{release}.db", tmp_path)
    async with Database(url(file)) as database:
        await prepare(database)
        async with database.read() as connection:
            rows = (await connection.execute(select(schema.results))).all()
        played = Counter((r.guild_id, r.user_id, r.outcome) for r in rows if r.ranked and r.user_id)
        assert played
        for guild_id, user_id, _ in played:  # Most come twice, and so are read as saved too.
            found = await careers.career(database, guild_id, user_id)
            expected = Record(*(played[guild_id, user_id, outcome] for outcome in Outcome))
            assert sum(found.by_mode.values(), Record()) == expected
            assert sum(map(sum, found.rivals.values())) >= expected.games
