"""No single damaged row stops the bot, blocks a channel or breaks a command."""

import json
import os
import shutil
import sqlite3
from contextlib import closing, suppress

import pytest

from bot.config import Config
from bot.engine import autoplay
from bot.matches import snapshot, timeouts
from bot.matches.match import Stage
from bot.matches.update import MatchUpdate
from bot.matches.view import view_of
from bot.storage.schema import metadata
from bot.tables.screens.match_screens import Screens
from bot.ui.i18n import Languages
from cogs.review.screens import review_frame
from cogs.standings.queries.leaderboard import Measure
from tests.support import contests, phases
from tests.support.club import said
from tests.support.knockout import Knockout

VALUES = [
    "NULL",
    "CAST(x'ff41' AS TEXT)",
    "x'ff41'",
    "'junk'",
    "9e999",
    "-1",
    "9223372036854775807",
]
OF_THE_COMMUNITY = ["variants", "daily_deals", "daily_attempts", "daily_entries", "daily_spent"]
OF_THE_COMMUNITY += ["tournaments", "entrants", "verdicts", "titles", "seasons", "champions"]
OF_THE_COMMUNITY += ["morning_posts", "badges", "contests", "contest_attempts", "exclusions"]
COLUMNS = [
    (table.name, column.name)
    for table in metadata.tables.values()
    for column in table.columns
    if table.name not in OF_THE_COMMUNITY
    and (table.name, column.name) != ("results", "id")  # SQLite's row id, which is always whole.
]


def values_for(column_number, every=3):
    """They are dealt round among the columns. WAR_ALL_DAMAGE=1 tries each in each."""
    return VALUES if os.environ.get("WAR_ALL_DAMAGE") else VALUES[column_number % every :: every]


def overwrite(path, table, column, value, where):
    """As a bad disk or a careless script would, past the column's NOT NULL."""

    def define(sql):
        with closing(sqlite3.connect(path)) as file, file:
            file.execute("PRAGMA writable_schema = ON")
            file.execute("UPDATE sqlite_master SET sql = ? WHERE name = ?", (sql, table))

    with closing(sqlite3.connect(path)) as file:
        (sql,) = file.execute("SELECT sql FROM sqlite_master WHERE name = ?", [table]).fetchone()
    define(sql.replace("NOT NULL", ""))
    try:
        with closing(sqlite3.connect(path)) as file, file:
            return file.execute(f"UPDATE {table} SET {column} = {value} WHERE {where}").rowcount
    finally:
        define(sql)


async def everything_works(club, caplog, restart=True):
    if restart:
        await club.restart()
    for by in Measure:
        assert "Leaderboard" in await club.board(by=by.value)
    for command in ("stats", "war verify", "war-admin settings"):
        await club.slash(club.admin if "admin" in command else club.alice, command)
    if club.match:
        await phases.play_out(club)
    await club.beat(club.alice, club.bob, mode="wild")
    assert club.over
    assert "Unexpected error" not in caplog.text


@pytest.mark.slow
@pytest.mark.parametrize(("table", "column"), COLUMNS)
async def test_any_value_in_any_column_leaves_everything_working(
    club, table, column, caplog, faulty, monkeypatch
):
    monkeypatch.setattr("cogs.standings.queries.careers.SAVED_AFTER", 1)
    await club.slash(club.admin, "war-admin settings", keep_wars=False, rounds=9)
    await club.beat(club.alice, club.bob, mode="wild")
    read_at_the_start = table not in ("moves", "results", "members")
    for value in values_for(COLUMNS.index((table, column))):
        if table == "moves" and column in ("match_id", "seq") and value == "NULL":
            continue  # SQLite cannot be made to store these.
        if read_at_the_start:
            await club.duel(*phases.PILES, mode="classic")
        if table == "runs":
            await club.wait(11)  # For a heartbeat.
        last = "SELECT match_id FROM results ORDER BY id DESC LIMIT 1"
        where = {
            "matches": "live = 1",
            "moves": f"seq = 2 AND match_id = ({last})",
            "results": f"seat = 0 AND match_id = ({last})",
        }.get(table, f"rowid = (SELECT max(rowid) FROM {table})")
        if table == "members":
            where = f"guild_id = {club.guild.id} AND user_id = {club.alice.id}"
        assert overwrite(club.config.database, table, column, value, where) == 1
        await everything_works(club, caplog, restart=read_at_the_start)


@pytest.mark.slow
@pytest.mark.parametrize("table", OF_THE_COMMUNITY)
async def test_any_value_in_a_row_of_the_community_breaks_no_command(club, table, caplog, faulty):
    await club.slash(club.admin, "war-admin seasons", channel_=club.channel)
    await club.slash(club.admin, "war-admin daily", channel_=club.channel)
    await (await Knockout(club, 3).start()).play_out()
    knockout = await Knockout(club, 4).start()
    thread, players = knockout.tables()[0]
    await club.slash(club.admin, "war-admin save-variant", thread, name="Ours")
    for player in players:
        await knockout.click(player, "Play to the end", thread)
    await club.click(
        club.alice, "Play to the end", (await club.slash(club.alice, "war daily")).response
    )
    card = (await club.slash(club.alice, "war contest", deals=2)).response
    await contests.play_deal(
        club, club.bob, contests.private(await club.click(club.bob, "Play", card)), contests.never
    )
    club.sql("INSERT INTO champions VALUES (?, ?, 5)", club.guild.id, club.alice.id)
    await club.confirm(club.admin, "war-admin exclude", player=club.bob)
    club.sql(
        "INSERT INTO badges VALUES (?, ?, 'played', 'A', 1, 1, 1, 1)", club.guild.id, club.alice.id
    )
    club.sql("INSERT INTO daily_spent SELECT day, 'token' FROM daily_deals")
    club.sql("UPDATE seasons SET month = month - 1")
    club.sql("UPDATE results SET ended_at = ended_at - 3600 * 24")
    club.sql("VACUUM INTO ?", whole := f"{club.config.database}.whole")

    columns = [column.name for column in metadata.tables[table].columns]
    cases = [(column, value) for n, column in enumerate(columns) for value in values_for(n, 7)]
    for turn, (column, value) in enumerate(cases):
        club.config = Config(database=shutil.copy(whole, f"{whole}{turn}"), pictures=False)
        with suppress(sqlite3.IntegrityError):  # A row id is always whole.
            overwrite(
                club.config.database,
                table,
                column,
                value,
                f"rowid = (SELECT max(rowid) FROM {table})",
            )
        await club.restart()
        for by in ("daily", "titles"):
            assert "Leaderboard" in await club.board(by=by)
        for command in ("war daily", "stats", "war tournament", "war-admin seasons"):
            await club.slash(club.admin if "admin" in command else club.alice, command)
        await club.slash(club.admin, "war-admin daily")
        await club.slash(club.admin, "war-admin exclude")
        await club.click(club.bob, "Play", card)
        await club.slash(club.alice, "leaderboard", variant="Ours")
        await club.confirm(club.alice, "forget-me")
        assert "Unexpected error" not in caplog.text, (column, value)


@pytest.mark.parametrize(
    "change",
    [
        "snapshot = json_set(snapshot, '$.game', NULL)",
        "snapshot = json_set(snapshot, '$.id', 'OTHER')",
        "snapshot = json_set(snapshot, '$.venue[0]', 5)",
        "snapshot = json_set(snapshot, '$.venue[1]', 5)",
        "snapshot = json_set(snapshot, '$.seq', 0)",
        "snapshot = json_set(snapshot, '$.stage', 'closed')",
        "snapshot = json_set(snapshot, '$.players[#]', json('{}'))",
        "snapshot = (SELECT snapshot FROM matches WHERE NOT live)",
    ],
)
async def test_a_snapshot_that_makes_no_sense_frees_its_channel(club, change, caplog, faulty):
    await phases.summary(club)
    await phases.war(club)
    club.sql(f"UPDATE matches SET {change} WHERE live")
    await everything_works(club, caplog)
    assert caplog.text.count("so it is closed") == 1
    assert club.sql("SELECT id FROM matches WHERE live") == []


async def test_a_finished_match_marked_live_frees_its_channel(club, caplog, faulty):
    await phases.summary(club)
    club.sql("UPDATE matches SET live = 1")
    await club.duel()
    await everything_works(club, caplog)


def spoiled(value):
    """Each copy of this JSON value with one part of it replaced."""
    yield from (None, -1, 5, 10**30, 1e999, [], {}, {"9": 9})
    if isinstance(value, list):
        yield value + value[-1:]
        yield value[:-1]
        for index, item in enumerate(value):
            yield from ([*value[:index], new, *value[index + 1 :]] for new in spoiled(item))
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from (value | {key: new} for new in spoiled(item))
    elif isinstance(value, str):
        yield from ("playing", "finished", "lobby", "over", "seat-order")


@pytest.mark.parametrize("phase", phases.ALL)
async def test_whatever_is_decoded_can_be_timed_shown_and_played(club, phase):
    await phase(club)
    ((text,),) = club.sql("SELECT snapshot FROM matches")
    assert snapshot.decode(text)
    english = Languages().english
    for damaged in spoiled(json.loads(text)):
        try:
            match = snapshot.decode(json.dumps(damaged))
        except snapshot.Unreadable:
            continue
        assert 0 <= timeouts.deadline(match) < 1e11
        assert match.rules
        step = MatchUpdate(match, 0)
        for _ in range(3):
            if step.match.stage is Stage.PLAYING:
                Screens().frame(english, view_of(step.match, 0))
                step.play(autoplay.next_move(step.game))
        if step.match.stage is Stage.FINISHED:
            Screens().frame(english, view_of(step.match, 0))
            review_frame(english, view_of(step.match, 0), None)


@pytest.mark.parametrize(
    ("path", "value", "named"),
    [
        ("mode", "'poker'", "mode"),
        ("house.decks", "7", "decks"),
        ("house.wilds", "0", "wilds"),
        ("house.pickup", "'seat-order'", "pickup"),
        ("house.face_down", "json('[]')", "face-down"),
        ("table.ping_after", "-5", "ping-after"),
        ("channels", "json('[\"junk\"]')", "channels"),
        ("channels", "5", "channels"),
    ],
)
@pytest.mark.parametrize("mend", [{"reset": True}, {"pictures": True}])
async def test_a_bad_setting_takes_its_default_and_the_rest_are_kept(
    club, path, value, named, mend
):
    async def settings(**options):
        return said(await club.slash(club.admin, "war-admin settings", **options))

    await settings(rounds=9, sit_in_after=1000, close_after=2000)
    club.sql(f"UPDATE servers SET settings = json_set(settings, '$.{path}', {value})")
    await club.duel()
    assert (club.match.rules.rounds, club.match.settings.sit_in_after) == (9, 1000)
    for _ in range(2):
        assert f"damaged, so the default is used for {named}." in await settings()
    assert "Saved" in await settings(**mend)
    assert "damaged" not in await settings()
