"""`/war-admin void` suggests the latest matches by their players."""

from tests.cogs.report.seeded import FIRST_ID, SCRIPTS, history, store
from tests.support.club import open_club, said


async def offered(club, typed="", who=None):
    choices = await (who or club.admin).autocomplete(club.channel, "war-admin void", "match", typed)
    return {choice["value"]: choice["name"] for choice in choices}


async def test_they_are_the_latest_matches_of_everyone_named(either_database, monkeypatch):
    async with open_club(monkeypatch, database=either_database, pictures=False) as club:
        names = dict(enumerate([*SCRIPTS, "😀" * 32], FIRST_ID))
        rows = history(club.env.now().timestamp(), list(names), 400)
        await store(club, names, rows)
        asked = {"": [], "zoe ANG": [0], "дми, 山田": [1, 5], f"<@{FIRST_ID + 3}>": [3], "😀": [9]}
        for typed, people in asked.items():
            theirs = {row["match_id"] for row in rows}
            for person in people:
                theirs &= {row["match_id"] for row in rows if row["user_id"] == FIRST_ID + person}
            choices = await offered(club, typed)
            assert list(choices) == sorted(theirs, reverse=True)[:25] != []
            assert all(len(label.encode("utf-16-le")) <= 200 for label in choices.values())
        assert list(await offered(club, "#0000123e")) == ["0000123E12"]
        assert await offered(club, "nobody %") == {}


async def test_a_suggestion_is_voided_by_its_label_too_and_then_is_gone(club):
    await club.beat(club.bob, club.alice)
    (label,) = (await offered(club)).values()
    assert label.startswith("🏆 Bob, Alice · ")
    assert "no longer counts" in said(await club.confirm(club.admin, "war-admin void", match=label))
    assert await offered(club) == {}


async def test_only_a_manager_of_this_server_is_told(club):
    await club.beat(club.alice, club.bob)
    (match_id,) = await offered(club)
    assert await offered(club, who=club.member("Mo", manage_messages=True)) == {}
    other = club.env.create_guild("Other")
    club.channel = other.create_text_channel("war")
    stranger = club.member("Sam", other, manage_guild=True, manage_messages=True)
    for typed in ("", "alice", match_id):
        assert await offered(club, typed, stranger) == {}
