"""/forget-me, as far as the disk and the operator."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.cli.forget import forget
from cogs.privacy import feature as privacy
from cogs.privacy import requests as forget_requests
from cogs.seasons.announcer import SeasonAnnouncer
from tests.cogs.seasons.test_seasons import arranged, holders
from tests.support import phases
from tests.support.club import open_club
from tests.support.knockout import Knockout


async def test_it_names_the_operator_and_leaves_the_name_in_no_file(tmp_path, monkeypatch):
    contact = "@everyone <@1> war_admin@example.org"
    settings = {"database": str(tmp_path / "war.db"), "pictures": False, "contact": contact}
    async with open_club(monkeypatch, **settings) as club:
        await phases.summary(club)
        await phases.war(club)
        question = (await club.slash(club.alice, "forget-me")).response
        assert f"`{contact}`" in question.content
        await club.click(club.alice, "Forget me", question)
        assert set(club.pinged()) == {club.bob.id}  # By the challenges.
        saved = b"".join(file.read_bytes() for file in tmp_path.glob("war.db*"))
        assert b"Bob" in saved
        assert b"Alice" not in saved


async def test_a_request_that_comes_too_late_for_the_match_still_takes_its_result(club):
    await club.duel()
    request = forget_requests.Request(club.alice.id, club.guild.id, club.match.id)
    await club.both("Play to the end")
    for key in (request.key, "forget me", f"forget {10**19 - 1} 1 X"):  # The others are damage.
        club.sql("INSERT INTO notes VALUES (?, '')", key)
    await club.restart()
    await club.wait(1)
    assert club.traces_of(club.alice) == []
    assert "Bob" in await club.board()


async def warbot_forget(club, member, monkeypatch):
    """As another program, which the bot hears from only through the database."""
    monkeypatch.setenv("WARBOT_DATABASE", club.config.database)
    monkeypatch.setattr(forget_requests, "_WAITS", 1)
    await asyncio.to_thread(forget, member.id)


@pytest.mark.parametrize("running", [True, False])
async def test_warbot_forget_takes_seats_and_the_role_too(club, monkeypatch, running):
    await arranged(club)
    await club.wait(610)
    assert holders(club) == ["Alice"]
    monkeypatch.setattr(privacy, "_LOOK_EVERY", 2)
    await club.restart()
    club.unstack()
    await club.duel()
    await warbot_forget(club, club.alice, monkeypatch)
    await (club.wait(3) if running else club.restart())
    assert (holders(club), club.over, club.traces_of(club.alice)) == ([], True, [])
    assert "Alice" not in club.text


async def test_warbot_forget_moves_a_tournament_on(club, monkeypatch):
    knockout = await Knockout(club, 3).start()
    (match,) = club.env.bot.core.live.matches
    gone = next(who for who in knockout.players if who.id in match.user_ids)
    await warbot_forget(club, gone, monkeypatch)
    await club.restart()
    await club.wait(1)
    assert club.traces_of(gone) == []
    assert await knockout.play_out() is not gone


async def test_a_backup_put_back_by_hand_forgets_them_again_at_the_start(club):
    await club.beat(club.alice, club.bob)
    club.unstack()
    await club.duel()
    club.sql("VACUUM INTO ?", backup := f"{club.config.database}.copy")
    await club.confirm(club.alice, "forget-me")
    old, database = map(sqlite3.connect, (backup, club.config.database))
    with closing(old), closing(database):
        old.backup(database)
    assert "members" in club.traces_of(club.alice)
    await club.restart()
    await club.wait(1)
    assert (club.match, club.traces_of(club.alice)) == (None, [])

    await club.beat(club.alice, club.bob)
    await club.restart()
    assert "Alice" in await club.board()


async def champion_is_forgotten_during(club, monkeypatch, **error):
    """Returns the attempts to take her role, which grow as more are made."""
    await arranged(club)
    await club.wait(610)
    monkeypatch.setattr(privacy, "_LOOK_EVERY", 2)
    await club.restart()
    attempts, set_role = [], SeasonAnnouncer._set_role

    async def counted(*given, **named):
        attempts.append(given)
        return await set_role(*given, **named)

    monkeypatch.setattr(SeasonAnnouncer, "_set_role", counted)
    club.env.inject_error("DELETE", "/guilds/*/members/*/roles/*", **error)
    question = (await club.slash(club.alice, "forget-me")).response
    assert "Done." in (await club.click(club.alice, "Forget me", question)).response.content
    return attempts


@pytest.mark.parametrize("restart", [False, True])
async def test_a_role_is_asked_for_ever_more_slowly_until_discord_takes_it(
    club, monkeypatch, restart
):
    attempts = await champion_is_forgotten_during(club, monkeypatch, status=503, code=0, times=5)
    await club.wait(20)
    assert (holders(club), len(attempts)) == (["Alice"], 4)
    if restart:
        await club.restart()
    await club.wait(60)
    assert (holders(club), club.traces_of(club.alice)) == ([], [])


async def test_a_role_that_discord_refuses_to_take_is_logged_once(club, monkeypatch, caplog):
    attempts = await champion_is_forgotten_during(club, monkeypatch, status=403, code=50013)
    await club.wait(60)
    assert (holders(club), len(attempts), club.traces_of(club.alice)) == (["Alice"], 1, [])
    assert caplog.text.count("off a forgotten champion") == 1
