"""What a newer release stored is refused and left alone. What an older one stored plays on."""

import json

import pytest
from sqlalchemy import select, update

from bot.storage import formats
from bot.storage.errors import Unusable
from bot.storage.formats import SNAPSHOT
from bot.storage.matches import MatchStore
from bot.storage.schema import matches
from tests.cogs.daily.test_daily import opened
from tests.storage.saves import everything
from tests.support.club import open_club, said
from tests.support.knockout import Knockout

NEWER = pytest.mark.parametrize("field", ["format", "rules_version"])
# All that release 1.1 stored of a tournament, and of each of its pairings.
PLAN = ["venue", "mode", "house", "variant", "settings", "threads", "opened_as", "starts_at"]
PLAN += ["status", "message_id", "joins", "bracket"]
PAIRING = ["sides", "winner", "how", "thread_id", "thread_asked_at", "draws", "mishaps"]


@pytest.fixture
async def either(either_database, monkeypatch):
    async with open_club(monkeypatch, database=either_database, pictures=False) as club:
        yield club


async def rewrite(club, column, change):
    async with club.env.bot.database.write() as connection:
        text = json.dumps(change(json.loads(await connection.scalar(select(column)))))
        await connection.execute(update(column.table), {column.name: text})


async def is_refused_and_left_alone(club, tables, *attempts):
    database = club.env.bot.database
    before = await everything(database)
    for attempt in attempts:
        assert "something went wrong" in said(await attempt())
    await club.wait(120)
    assert await MatchStore(database, "check", SNAPSHOT).holds_newer()
    with pytest.raises(Unusable, match="newer release"):
        await club.env.bot.core.live.load()
    after = await everything(database)
    assert [after[name] for name in tables] == [before[name] for name in tables]


@NEWER
@pytest.mark.parametrize("stored", formats.STAMPED, ids=lambda each: each.column.table.name)
async def test_json_of_a_newer_release_is_refused_and_left_alone(either, stored, field, faulty):
    club = either

    def admin(command, **options):
        return lambda: club.slash(club.admin, f"war-admin {command}", **options)

    await admin("settings", ping_after=45)()
    await club.solo()
    await admin("save-variant", name="Friday")()
    await admin("end")()
    card = (await club.slash(club.alice, "war contest")).response
    knockout = await Knockout(club, 3).sign_up()
    assert not await club.env.bot.core.store.holds_newer()

    await rewrite(club, stored.column, lambda old: old | {field: old[field] + 1, "mode": "new"})
    attempts = {
        "servers": [club.solo, admin("settings", ping_after=50)],
        "variants": [lambda: club.solo(variant="Friday"), admin("delete-variant", name="Friday")],
        "tournaments": [lambda: club.click(club.admin, "Start", knockout.message)],
        "contests": [lambda: club.click(club.bob, "Play", card)],
    }
    table = stored.column.table.name
    await is_refused_and_left_alone(club, [table, "entrants"], *attempts[table])


@NEWER
async def test_a_daily_attempt_of_a_newer_release_is_refused(either, field, faulty):
    club, table = either, await opened(either, either.alice)
    async with club.env.bot.database.write() as connection:
        await connection.execute(update(matches), {field: 99})
    await is_refused_and_left_alone(
        club,
        ["matches", "daily_attempts"],
        lambda: club.click(club.alice, "Flip", table),
        lambda: club.slash(club.alice, "war daily"),
    )


@NEWER
async def test_a_finished_match_of_a_newer_release_is_refused(either, field, faulty):
    club = either
    await club.beat(club.alice, club.bob)
    async with club.env.bot.database.write() as connection:
        await connection.execute(update(matches), {field: 99})
    await is_refused_and_left_alone(club, ["matches"], lambda: club.click(club.bob, "Review"))


async def test_a_match_that_a_newer_process_has_moved_on_is_not_closed(club, faulty):
    await club.duel()
    club.sql("INSERT INTO moves SELECT match_id, max(seq) + 1, 'new', '' FROM moves")
    club.sql("UPDATE matches SET format = 99, snapshot = '[]'")
    await is_refused_and_left_alone(club, ["matches"], lambda: club.click(club.bob, "Flip"))
    assert club.match is None


@pytest.mark.parametrize("started", [False, True])
async def test_a_tournament_as_release_1_1_stored_it_plays_on(either, started):
    def as_released(plan):
        for pairing in plan["bracket"]["pairings"] if started else ():
            for name in pairing.keys() - PAIRING:
                del pairing[name]
        return {name: plan[name] for name in PLAN}

    knockout = Knockout(either, 5)
    await (knockout.start() if started else knockout.sign_up())
    await rewrite(either, formats.TOURNAMENTS.column, as_released)
    await either.restart()
    if not started:
        await either.click(either.admin, "Start", knockout.message)
    assert await knockout.play_out()
