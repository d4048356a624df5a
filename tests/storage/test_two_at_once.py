"""Whatever two processes do at once on PostgreSQL, both succeed and the standings stay right."""

import asyncio
import random
import re
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path

import pytest
from sqlalchemy import exists, select, update

import bot
from bot.client import USER_DATA
from bot.engine.house_rules import HouseRules
from bot.engine.modes import Mode
from bot.matches.settings import TableSettings
from bot.matches.view import Venue
from bot.runtime.calendar import Calendar
from bot.storage import runs, schema
from bot.storage.database import Shards
from bot.storage.errors import Overtaken
from cogs.badges import queries as badges
from cogs.contests import queries as contests
from cogs.contests.contest import Attempt, Contest, Plan
from cogs.daily import queries as daily
from cogs.daily.streaks import Visit
from cogs.exclusions import queries as exclusions
from cogs.privacy.queries import Erasure
from cogs.standings.boards import Board, Period
from cogs.standings.queries import careers, reset, stats, summary
from cogs.standings.queries.results import of_the_member
from cogs.standings.ranking import Measure
from cogs.tournaments import queries as tournaments
from cogs.tournaments.queries import Entrant, Title
from tests.storage.interleaving import interleaved
from tests.storage.saves import ALICE, GUILD, change, finished, store_of
from tests.support.databases import prepare

DAY, NOW = 0, 200.0
VISIT = Visit(DAY, 0, 0)
_numbers = count(1)


class Server:
    """It has a little of everything under way. Each public method is a thing that may happen."""

    def __init__(self):
        number = next(_numbers)
        self.id, self.name = GUILD + number, f"S{number}"
        self.ann, self.bo, self.cy, self.new = (ALICE + 10 * number + n for n in range(4))
        self.played, self.voided = (self._match(self.bo, self.ann) for _ in range(2))

    def _match(self, *users):
        ended = finished(*users, guild_id=self.id)
        return replace(ended, writes=[*ended.writes, self._badge(ended.match_id, users[0])])

    def _badge(self, match_id, user_id):
        return lambda connection: badges.record(
            connection, self.id, user_id, match_id, VISIT, {"played"}
        )

    async def _save_attempt(self, database, kind, seq, *writes):
        attempt = change(self.name + kind, seq, guild_id=None, live=seq == 0, writes=writes)
        with suppress(Overtaken):  # Its player has been forgotten.
            await store_of(database).save(replace(attempt, channel_id=None))

    async def _set_up(self, database):
        ended = self.played, self.voided, self._match(self.cy, self.bo)
        await asyncio.gather(*map(store_of(database).save, ended))
        await reset.void_match(database, self.id, self.voided.match_id)
        begin = partial(daily.begin, VISIT, self.ann, "seed", self.name + "D")
        await self._save_attempt(database, "D", 0, begin)
        await self.open_the_daily_deal(database)
        plan = Plan(
            Venue(self.id, 2), Mode.WILD, HouseRules(), None, TableSettings(), 24, 0, ("a",)
        )
        await contests.create(database, contest := Contest(self.name, self.name, plan, self.bo))
        attempt = Attempt(self.ann, 0, "Ann", self.name + "C", None, None)
        await self._save_attempt(database, "C", 0, partial(contests.begin, contest, attempt))
        await tournaments.create(database, self.name, self.id, self.id, self.bo, "plan")
        join = partial(tournaments.add_entrant, self.name, 0, Entrant(self.ann, "Ann"))
        await tournaments.save(database, self.name, 0, "plan", [join])

    async def _standings(self, database):
        return await self.view_boards(database), await self.view_stats(database)

    async def end_matches(self, database):
        ended = self._match(self.cy, self.bo), self._match(self.new, self.ann)
        await asyncio.gather(*map(store_of(database).save, ended))

    async def open_the_daily_deal(self, database):
        await daily.enter(database, self.id, DAY, self.ann, "Ann")

    async def finish_the_daily_deal(self, database):
        id = self.name + "D"
        finish = partial(daily.finish, id, 30, 70, NOW)
        await self._save_attempt(database, "D", 1, finish, self._badge(id, self.ann))

    async def finish_a_contests_deal(self, database):
        id = self.name + "C"
        finish = partial(contests.finish, self.name, id, 70, 30, NOW)
        await self._save_attempt(database, "C", 1, finish, self._badge(id, self.ann))

    async def end_the_contest(self, database):
        await contests.end(database, self.name, lambda _: None)

    async def win_the_tournament(self, database):
        title = Title(self.name, self.id, self.ann, "wild", None, NOW)
        with suppress(Overtaken):
            won = [partial(tournaments.add_title, title, "Ann")]
            await tournaments.save(database, self.name, 1, "won", won)

    async def view_boards(self, database):
        return [
            await Board(by, Period.ALL).page(database, self.id, Calendar(), NOW)
            for by in (Measure.STREAK, Measure.DAILY)
        ]

    async def view_stats(self, database):
        climb = await summary.climb(database, self.id, self.played.match_id)
        return climb, await stats.stats(database, self.id, self.bo)

    async def void(self, database):
        await reset.void_match(database, self.id, self.played.match_id)

    async def remove_a_player(self, database):
        await reset.reset_leaderboard(database, self.id, self.ann)

    async def reset(self, database):
        await reset.reset_leaderboard(database, self.id)

    async def exclude(self, database):
        await exclusions.add(database, self.id, self.ann)

    async def forget_a_player(self, database):
        await Erasure(database, USER_DATA).erase(self.ann, NOW)

    async def forget_the_host(self, database):
        await Erasure(database, USER_DATA).erase(self.bo, NOW)

    async def prune(self, database):
        store = store_of(database)
        store.on_prune.append(reset.drop_void_results)
        await store.prune(NOW, Shards())


EVENTS = [name for name in vars(Server) if not name.startswith("_")]


@pytest.fixture
async def processes(postgres, connect, monkeypatch):
    """PostgreSQL looks for a deadlock sooner than it usually does."""
    monkeypatch.setattr(careers, "SAVED_AFTER", 1)
    both = [connect(f"{postgres}?options=-c%20deadlock_timeout%3D20ms") for _ in range(2)]
    await prepare(both[0])
    await daily.deal(both[0], DAY, "seed")
    return both


async def race(processes, first, second, moment):
    """False if `first` is over before that moment."""
    server, database = Server(), processes[0]
    await server._set_up(database)
    if not await interleaved(getattr(server, first), getattr(server, second), *processes, moment):
        return False
    kept, which = await server._standings(database), (first, second, moment)
    for copy in (schema.totals, schema.careers):
        await database.change(copy.delete().filter_by(guild_id=server.id))
    assert kept == await server._standings(database), which
    async with database.read() as connection:
        for table in (schema.results, schema.titles, schema.daily_entries):
            named = select(table.c.user_id).where(
                table.c.guild_id == server.id, table.c.user_id > 0
            )
            strays = named.where(~exists().where(of_the_member(table)))
            assert (await connection.execute(strays)).all() == [], which
    return True


@pytest.mark.slow
@pytest.mark.parametrize("first", EVENTS)
async def test_any_two_things_may_happen_at_once(processes, first):
    """Each moment of the first meets one other thing, drawn by lot."""
    chance, others = random.Random(first), [name for name in EVENTS if name != first]
    moment = 0
    while await race(processes, first, chance.choice(others), moment):
        moment += 1
    assert moment > 0


@pytest.mark.slow
@pytest.mark.parametrize("second", ["end_matches", "finish_the_daily_deal", "void"])
async def test_a_board_that_is_being_counted_misses_no_change(processes, second):
    moment = 0
    while await race(processes, "view_boards", second, moment):
        moment += 1
    assert moment > 10


async def test_the_loser_of_a_deadlock_is_run_again(processes):
    notes, tries = schema.notes, []
    for key in "ab":
        await runs.save_note(processes[0], key, "")

    def append(text, keys):
        async def work(connection):
            tries.append(text)
            for key in keys:
                longer = update(notes).filter_by(key=key).values(value=notes.c.value + text)
                await connection.execute(longer)

        return lambda database: database.commit(work)

    await interleaved(append("1", "ab"), append("2", "ba"), *processes, moment=0)
    assert len(tries) > 2
    assert {await runs.note(processes[0], key) for key in "ab"} in ({"12"}, {"21"})


async def test_a_wait_for_a_members_row_holds_up_no_other_table(processes):
    (database, other), server = processes, Server()
    await server._set_up(database)
    store = store_of(database)
    async with other.write() as connection:
        await connection.execute(select(schema.members).with_for_update())
        ending = asyncio.create_task(store.save(server._match(server.ann, server.bo)))
        await store.save(change("ANOTHER"))
        assert not ending.done()
    await ending


def test_every_write_that_can_be_repeated_survives_a_deadlock():
    root = Path(bot.__file__).parent.parent
    sources = [file for folder in ("bot", "cogs") for file in (root / folder).rglob("*.py")]
    bare = re.compile(r"async with [^\n]*\.write\(")
    found = {file.name for file in sources if bare.search(file.read_text(encoding="utf-8"))}
    assert found == {"database.py", "backup.py"}
