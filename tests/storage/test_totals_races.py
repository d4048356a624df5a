"""Running totals while other transactions are under way."""

import asyncio
import random

from sqlalchemy import event, insert, select

from bot.client import USER_DATA
from bot.runtime.calendar import DAY, Calendar
from bot.storage import schema, totals
from bot.storage.members import enrol
from cogs.privacy.queries import Erasure
from cogs.standings.boards import Board, Period
from cogs.standings.queries import careers, reset, stats
from cogs.standings.queries.results import record
from cogs.standings.ranking import Measure
from tests.storage.saves import ALICE, BOB, CAROL, GUILD, finished, results_of


async def test_a_member_who_is_counted_during_a_rewrite_is_counted_again(database, store):
    await store.save(finished(ALICE, BOB))
    everyone = schema.members.c.guild_id == GUILD
    async with database.write() as connection:
        async with totals.rewriting(connection, everyone):
            await enrol(connection, GUILD, {CAROL: "Carol"})
            row = {"guild_id": GUILD, "user_id": CAROL, **totals.Scope(totals.MATCHES).key}
            await connection.execute(insert(schema.totals), row)
        assert (await connection.execute(select(schema.totals))).all() == []


async def test_members_are_always_locked_in_one_order(database, store):
    """Or on PostgreSQL a match's end and a board's first count could each wait for the other."""
    await store.save(first := finished(BOB, ALICE))
    await reset.void_match(database, GUILD, first.match_id)
    await store.save(second := finished(BOB, ALICE))
    locks = []

    def note(_connection, statement, *_):
        if "FROM members" in str(statement) and "FOR UPDATE" in str(statement):
            locks.append(str(statement))

    async with database.write() as connection:
        event.listen(connection.sync_connection, "before_execute", note)
        await connection.execute(schema.results.delete().filter_by(match_id=second.match_id))
        await record(results_of(second), connection)
        await reset.drop_void_results(connection, [first.match_id])
        await reset.erase(connection, BOB, 0)
    assert len(locks) >= 3
    assert all("ORDER BY members.guild_id, members.user_id" in each for each in locks)


async def test_boards_and_careers_are_right_after_everything_at_once(database, store, monkeypatch):
    monkeypatch.setattr(careers, "SAVED_AFTER", 1)
    chance, users = random.Random(1), [ALICE + number for number in range(6)]

    async def look():
        boards = [
            await Board(by, Period.ALL).page(database, GUILD, Calendar(), 100.0)
            for by in (Measure.WINS, Measure.STREAK, Measure.RATING)
        ]
        return boards, [await stats.stats(database, GUILD, user) for user in users]

    async def forget(user):
        await Erasure(database, USER_DATA).erase(user, 0)

    def matches():
        return [finished(*chance.sample(users, 2)) for _ in range(6)]

    for change in (
        lambda: reset.void_match(database, GUILD, earlier[0].match_id),
        lambda: reset.reset_leaderboard(database, GUILD, BOB),
        lambda: forget(CAROL),
        lambda: reset.reset_leaderboard(database, GUILD),
    ):
        await asyncio.gather(*map(store.save, earlier := matches()), look())
        await asyncio.gather(look(), *map(store.save, matches()), change(), look())
        kept = await look()
        async with database.write() as connection:
            for copy in (schema.totals, schema.careers):
                await connection.execute(copy.delete())
        assert kept == await look()


async def test_a_newcomer_needs_no_count_unless_they_have_results(database, store, monkeypatch):
    async def wins():
        page = await Board(Measure.WINS, Period.ALL).page(database, GUILD, Calendar(), 100.0)
        return {each.user_id: each.record.wins for each in page.standings}

    await store.save(finished(ALICE, BOB))
    await wins()
    with monkeypatch.context() as patch:
        patch.delattr(totals, "_count")
        await store.save(finished(CAROL, BOB))
        assert await wins() == {ALICE: 1, BOB: 0, CAROL: 1}
    await database.change(schema.members.delete().filter_by(user_id=CAROL))
    await store.save(finished(CAROL, BOB))
    assert await wins() == {ALICE: 1, BOB: 0, CAROL: 2}


async def test_yesterdays_streaks_give_arrows_and_do_not_pile_up(database, store):
    for day, winner, loser in [(0, ALICE, BOB), (1, BOB, ALICE), (2, BOB, ALICE)]:
        await store.save(finished(winner, loser, at=day * DAY + 100))
        page = await Board(Measure.STREAK, Period.ALL).page(
            database, GUILD, Calendar(), day * DAY + 200
        )
    assert {each.user_id: each.climbed for each in page.standings} == {BOB: 0, ALICE: -1}
    async with database.read() as connection:
        assert len((await connection.execute(select(schema.totals))).all()) == 2 * 2
