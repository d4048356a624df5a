"""A manager's report and its spreadsheet say what was played, and nothing else."""

import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from datetime import UTC, date, datetime, timedelta
from itertools import combinations, groupby
from operator import itemgetter
from zoneinfo import ZoneInfo

import discord
import pytest
from simcord import interactions

from bot.matches import snapshot
from bot.runtime.calendar import Calendar
from cogs.report import screens, spreadsheet
from cogs.report.figures import Figures
from tests.cogs.report.seeded import (
    FIRST_ID,
    SCRIPTS,
    answers,
    ask,
    files_of,
    history,
    rows_of,
    store,
)
from tests.support.club import open_club, said, text_of
from tests.support.released import FIXTURES

ZONE = ZoneInfo("Pacific/Auckland")
MODES = {"wild": "Wild Card War", "classic": "Classic War", "hand": "Hand of Three"}


def allow_uploads_of(size, monkeypatch):
    usual = interactions.base_payload

    def base_payload(*given, **about):
        record, payload = usual(*given, **about)
        return record, payload | {"attachment_size_limit": size}

    monkeypatch.setattr(interactions, "base_payload", base_payload)


async def seeded(club, names, count, **how):
    names = dict(enumerate(names, FIRST_ID))
    rows = history(club.env.now().timestamp(), list(names), count, **how)
    await store(club, names, rows)
    return names, rows


async def test_the_figures_and_the_file_equal_a_separate_tally(either_database, monkeypatch):
    async with open_club(monkeypatch, database=either_database, pictures=False) as club:
        await club.slash(club.admin, "war-admin settings", time_zone=ZONE.key)
        names, rows = await seeded(club, [f"Member {c}" for c in "ABCDEFGHIJKL"], 900)
        now = club.env.now().astimezone(ZONE)
        today = (now.date() - date(1970, 1, 1)).days
        days = [{"user_id": 7, "day": today - ago} for ago in (0, 9, 20, 200)]
        contest = {"id": "C", "series": "C", "plan": "{}", "stage": "ended", "seq": 0, "told": 0}
        attempt = {"contest_id": "C", "user_id": 8, "name": "", "ended_at": now.timestamp()}
        await store(
            club,
            {},
            [],
            daily_entries=[day | {"shared": False} for day in days],
            daily_attempts=[
                day | {"score": s} for day, s in zip(days, (9, 0, None, 9), strict=True)
            ],
            contests=[contest | {"ends_at": now.timestamp(), "settled": True, "spent": ""}],
            contest_attempts=[
                attempt | {"deal": n, "cards": c} for n, c in enumerate((3, 0, None))
            ],
        )
        text, files = await ask(club)

    def monday(day):
        return day - timedelta(day.weekday())

    def local(row):
        return datetime.fromtimestamp(row["ended_at"], ZONE)

    first = monday(now.date()) - timedelta(weeks=11)
    every = [list(seats) for _, seats in groupby(rows, itemgetter("match_id"))]
    recent = [seats for seats in every if local(seats[0]).date() >= first]
    deals = [(now.date(), 7), (now.date() - timedelta(9), 7), (now.date(), 8), (now.date(), 8)]
    assert f"14 players · {len(recent)} matches · 4 deals" in text
    for week in (first + timedelta(weeks=n) for n in range(12)):
        held = [seats for seats in recent if monday(local(seats[0]).date()) == week]
        dealt = [user_id for day, user_id in deals if monday(day) == week]
        players = {row["user_id"] for seats in held for row in seats} - {None} | {*dealt}
        line = f"{week.day} {week:%B}: {len(players)} players · {len(held)} matches"
        assert line + (f" · {len(dealt)} deal" if dealt else "\n") in text
    for mode, count in Counter(seats[0]["mode"] for seats in recent).items():
        assert f"{MODES[mode]}: {count}\n" in text
    for level, count in Counter(s[0]["level"] for s in recent if not s[0]["ranked"]).items():
        assert f"({level}): {count}\n" in text
    assert "Daily deal: 2\nContests: 1 · 2 deals" in text

    met = [pair for seats in recent if seats[0]["ranked"] for pair in combinations(seats, 2)]
    times = Counter(tuple(sorted(row["user_id"] for row in pair)) for pair in met)
    for ids in sorted(times, key=lambda ids: (-times[ids], ids))[:5]:
        theirs = [pair for pair in met if {row["user_id"] for row in pair} == {*ids}]
        wins = Counter(ahead["user_id"] for ahead, _ in theirs)
        one, other = sorted(ids, key=lambda id: -wins[id])
        middle = (len(theirs) - 1) // 2
        rounds = sorted(ahead["rounds"] for ahead, _ in theirs)[middle]
        margin = sorted(abs(a["cards"] - b["cards"]) for a, b in theirs)[middle]
        resigned = sum(behind["resigned"] for _, behind in theirs)
        assert (
            f"{names[one]} {wins[one]}\u2013{wins[other]} {names[other]} · {len(theirs)} matches\n"
            f"↳ {rounds} rounds · margin {margin} · resigned {resigned}\n"
        ) in text
    assert [line[3:11] for line in text.split("\n") if line.startswith("⚠️")] == ["Member A"]

    assert "all 900 matches" in text
    assert rows_of(files) == [
        {key: str(row[key] or "") for key in ("mode", "variant", "rounds", "outcome", "place")}
        | {key: str(row[key] or "") for key in ("rating_before", "rating_after")}
        | {"match": f"#{row['match_id']}", "ended": f"{local(row):%Y-%m-%d %H:%M}"}
        | {"user": f"<@{row['user_id']}>" if row["user_id"] else "computer"}
        | {"name": names.get(row["user_id"]) or {"easy": "Pip", "hard": "Nyx"}[row["level"]]}
        | {"cards": str(row["cards"]), "resigned": str(int(row["resigned"]))}
        for seats in reversed(every)
        for row in seats
    ]


async def test_farming_by_resigning_stands_out(club):
    for _ in range(5):
        await club.duel()
        await club.both("Flip")
        await club.resign(club.bob)
    text, files = await ask(club)
    assert "⚠️ Alice 5\u20130 Bob · 5 matches\n↳ 1 round" in text
    assert "resigned 5" in text
    assert [(row["outcome"], row["resigned"]) for row in rows_of(files)[:2]] == [
        ("void", "0"),
        ("loss", "1"),
    ]


async def test_a_variant_is_named_until_it_is_deleted(club):
    await club.rated(club.alice, club.bob)
    await club.slash(club.admin, "war-admin save-variant", name="=Friday")
    await club.rated(club.alice, club.bob, variant="=Friday")
    text, files = await ask(club)
    assert "Saved variants\n=Friday: 1" in text
    assert {row["variant"] for row in rows_of(files)} == {"", "'=Friday"}
    club.sql("DELETE FROM variants")
    assert {row["variant"][:1] for row in rows_of((await ask(club))[1])} == {"", "#"}


async def test_whoever_is_forgotten_or_removed_is_not_named(club):
    await club.beat(club.alice, club.bob)
    await club.beat(club.alice, club.carol)
    await club.confirm(club.bob, "forget-me")
    await club.confirm(club.admin, "war-admin remove-player", player=club.carol)
    text, files = await ask(club)
    for member in (club.bob, club.carol):
        assert member.name not in text + files[0].decode()
        assert str(member.id) not in text + files[0].decode()
    users = sorted(row["user"] for row in rows_of(files))
    assert users == [f"<@{club.alice.id}>", f"<@{club.alice.id}>", "forgotten"]


async def test_a_match_is_voided_by_its_id_in_the_file_and_leaves_the_report(club):
    await club.beat(club.alice, club.bob)
    await club.confirm(
        club.admin, "war-admin void", match=rows_of((await ask(club))[1])[0]["match"]
    )
    assert await ask(club) == ("Nobody has finished a match here yet. /war play starts one.", [])


async def test_names_stay_text(club):
    risky = ["=1+1", "+1", "-a", "@a", "007", "1e5", "Mar1", "1/2", "TRUE", "wahr", "#N/A", "'a"]
    written = {name: f"'{name}" for name in risky} | {name: name for name in SCRIPTS}
    written |= {"a\r\nb": "a b", "\t=a": "'=a", 'a,"b"': 'a,"b"', "a;=b": "a;'=b"}
    names, _ = await seeded(club, written, 300)
    _, files = await ask(club)
    assert files[0].startswith(b"\xef\xbb\xbfmatch,ended,")
    found = {row["user"]: row["name"] for row in rows_of(files) if row["user"] != "computer"}
    assert found == {f"<@{id}>": written[name] for id, name in names.items()}


async def test_the_separator_suits_the_language_and_a_button_gives_the_other(club):
    await club.beat(club.alice, club.bob)
    club.speak("en-US", ada="de")
    (report,) = answers(await club.slash(club.admin, "war-admin report"))
    again = await club.admin.click(
        report, custom_id=report.message.components[0].children[0].custom_id
    )
    rows = rows_of(await files_of(club, [report]), delimiter=";")
    assert rows == rows_of(await files_of(club, answers(again)))
    assert [row["name"] for row in rows] == ["Alice", "Bob"]
    assert {spreadsheet.separator_for(each.value) for each in discord.Locale} == {",", ";"}


@pytest.mark.parametrize(("count", "whole"), [(50, True), (200, False)])
async def test_each_file_fits_and_whatever_is_left_out_is_told(club, monkeypatch, count, whole):
    allow_uploads_of(4_000, monkeypatch)
    _, rows = await seeded(club, SCRIPTS, count, days=30)
    text, files = await ask(club)
    kept = list(dict.fromkeys(row["match"][1:] for row in rows_of(files)))
    assert len(files) > 1
    assert max(map(len, files)) <= 4_000
    assert kept == sorted({row["match_id"] for row in rows}, reverse=True)[: len(kept)]
    assert (len(kept) == count) == whole != (f"Only the newest {len(kept)} matches" in text)
    assert f"9 players · {count} matches" in text
    assert f"File {len(files)} of {len(files)}" in text


async def test_the_chart_and_the_file_come_together_and_the_words_do_without_them(pictured):
    club = pictured
    await seeded(club, SCRIPTS, 200)
    (report,) = answers(await club.slash(club.admin, "war-admin report"))
    assert [file.filename[-4:] for file in report.message.attachments] == [".png", ".csv"]
    denied = {club.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    club.channel = club.guild.create_text_channel("plain", overwrites=denied)
    (plain,) = answers(await club.slash(club.admin, "war-admin report"))
    assert not plain.message.attachments
    assert "I need Attach Files" in text_of(plain)
    weeks = report.message.attachments[0].description.split("\n")
    assert len(weeks) == 13
    assert all(week in text_of(plain) for week in weeks)


async def test_the_chart_has_the_weeks_figures(club):
    figures = Figures(Calendar(), datetime(2030, 1, 9, tzinfo=UTC).timestamp())
    figures.add_deals(11, 1, 3)
    scene = screens.chart(club.t, club.t, figures)
    assert [row.counts for row in scene.rows] == [(0,) * 11 + (1,), (0,) * 11 + (3,)]
    assert scene.mondays[-1] == "7 January"


async def test_only_a_manager_gets_a_report(club):
    moderator = club.member("Mo", manage_messages=True)
    assert "Manage Server" in said(await club.slash(moderator, "war-admin report"))


@pytest.mark.parametrize("column", ["match_id", "ended_at", "mode", "level", "variant", "place",
    "rounds", "cards", "resigned", "user_id", "outcome", "rating_after"])  # fmt: skip
async def test_a_damaged_result_stops_neither_the_report_nor_the_suggestions(club, column):
    await seeded(club, SCRIPTS, 20, days=5, crowds=False)
    for row, value in enumerate(["x'ff41'", "'junk'", "9e999", "-1", str(2**63 - 1)], 1):
        club.sql(f"UPDATE results SET {column} = {value} WHERE id = ?", row * 3)
    assert "Report" in (await ask(club))[0]
    assert await club.admin.autocomplete(club.channel, "war-admin void", "match", "")


@pytest.mark.parametrize("release", ["1.0.0", "1.1.0"])
async def test_an_upgrade_fills_in_lengths_and_margins(release, tmp_path, monkeypatch):
    file = str(shutil.copy(FIXTURES / f"{release}.db", tmp_path))
    async with open_club(monkeypatch, database=file, pictures=False):
        with closing(sqlite3.connect(file)) as database:
            rows = database.execute(
                "SELECT snapshot, seat, rounds, cards, resigned FROM results "
                "JOIN matches ON matches.id = match_id"
            ).fetchall()
    assert rows
    for text, seat, *kept in rows:
        game = snapshot.decode(text).game
        assert kept == [game.rounds, game.seats[seat].count(), game.seats[seat].resigned]
