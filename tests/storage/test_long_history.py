"""What is asked often does not read a server's history. SQLite's own steps are counted."""

from collections import Counter

import pytest
from sqlalchemy import Engine, event

from benchmarks import stock
from benchmarks.history import write_history
from bot.runtime.calendar import DAY, Calendar
from bot.storage import totals
from bot.storage.matches import MatchStore
from cogs.badges.queries import feats_of
from cogs.contests.erasing import remove_scores
from cogs.daily import board
from cogs.daily.queries import latest_name
from cogs.daily.streaks import server_streak
from cogs.standings.queries import leaderboard, recent, reset
from tests.support.loopback import Rig

FEW, MANY = 1_000, 8_000
STEPS_COUNTED_BY = 10


async def steps_taken(folder, matches):
    rig, steps, taken = Rig(folder, schema=False), Counter(), {}
    channel = rig.channel()
    history = await write_history(rig, channel, matches)
    place, busiest, last = channel.guild.id, history.members[0].id, history.match_ids[-1]

    def count_steps(connection, _):
        def step():
            steps["all"] += STEPS_COUNTED_BY

        connection.run_async(lambda driver: driver.set_progress_handler(step, STEPS_COUNTED_BY))

    async def note(name, work):
        steps.clear()
        await work
        taken[name] = steps["all"]

    event.listen(Engine, "connect", count_steps)
    try:
        async with stock.opened(rig) as database:
            store = MatchStore(database, "run")
            await note("last match", store.last_finished_in(place, channel.id, busiest))
            await note("name", latest_name(database, busiest))
            await note("server's streak", server_streak(database, place, 10**5))
            await note("to be voided", reset.counted_match(database, place, last))
            async with database.write() as connection:
                days = board.totals(place, 0, 2**40 // DAY, [busiest])
                await note("daily totals", connection.execute(days))
                await note("suggestions", recent.latest(connection, place, [], 25))
                feats = await feats_of(connection, place, busiest)
                assert matches == FEW or len(feats.days) < 30
                await note("contest scores", remove_scores(connection, place, 1))
            await note("void", reset.void_match(database, place, last))
    finally:
        event.remove(Engine, "connect", count_steps)
    return taken


@pytest.mark.slow
async def test_eight_times_the_history_is_not_three_times_the_work(tmp_path):
    few, many = [await steps_taken(tmp_path / str(size), size) for size in (FEW, MANY)]
    grown = {name: (few[name], many[name]) for name in few if many[name] > 3 * few[name] + 200}
    assert all(many.values())
    assert grown == {}


async def test_no_move_waits_while_a_boards_records_are_read(tmp_path):
    rig, scope, writing = Rig(tmp_path, schema=False), totals.Scope(totals.MATCHES), []
    channel = rig.channel()
    _, place = await write_history(rig, channel, 5_000), channel.guild.id

    def count(user_ids):
        writing.append(database._writer.pool.checkedout())
        return leaderboard.counted(place, scope, Calendar(), user_ids)

    async with stock.opened(rig) as database:
        rows = await totals.read(database, place, scope, totals.of_members(place, scope), count)
    assert sum(played for _, played in rows) == 2 * 5_000
    assert set(writing) == {0}
