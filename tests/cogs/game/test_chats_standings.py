"""A chat's own standings, and how long its data is kept."""

import pytest

from bot.cli.simulated_chat import Kind
from cogs.standings import scoring
from tests.support.chats import DAY, MINUTE, TOKENS_DIE, WITH_FRIENDS, open_chats
from tests.support.club import labels, said, text_of

pytestmark = pytest.mark.usefixtures("any_length_is_rated")


async def stats(chat):
    return text_of((await chat.slash(chat.alice, "stats")).response)


async def test_each_summary_has_the_score_between_two_friends(either_database, monkeypatch):
    async with open_chats(monkeypatch, database=either_database, pictures=False) as chats:
        dm = chats.open(Kind.DM)
        await chats.club.beat(chats.club.bob, chats.club.alice)
        for winner, loser, score in [
            (0, 1, "Alice 1–0 Bob"),
            (0, 1, "Alice 2–0 Bob"),
            (1, 0, "Bob 1–2 Alice"),
        ]:
            await dm.beat(dm.people[winner], dm.people[loser])
            assert score in dm.text
            await dm.restart(down_for=DAY)
        assert "Alice · 2 wins, 1 loss" in await dm.board()
        assert "Bob · 1 win, 0 losses" in await chats.club.board()


async def test_a_match_that_is_too_short_to_count_still_shows_the_score(chats, monkeypatch):
    dm = chats.open(Kind.DM)
    await dm.beat(dm.alice, dm.bob)
    monkeypatch.setattr(scoring, "FEWEST_ROUNDS", 10)
    dm.unstack()
    await dm.duel(mode="classic", rounds=3)
    await dm.both("Play to the end")
    assert "Too short" in dm.text
    assert "Alice 1–0 Bob" in dm.text or "Bob 0–1 Alice" in dm.text


@pytest.mark.parametrize("kind", WITH_FRIENDS)
async def test_standings_reach_no_server_and_no_other_chat(chats, kind):
    chat, others = chats.open(kind), [chats.club, *map(chats.open, Kind)]
    before = [(await other.board(), await stats(other)) for other in others]
    await chat.beat(chat.alice, chat.bob)
    assert "Alice · 1 win" in await chat.board()
    assert "1 win" in await stats(chat)
    assert [(await other.board(), await stats(other)) for other in others] == before


async def test_a_server_without_the_app_has_standings_by_channel(chats):
    chat = chats.open(Kind.SERVER)
    other, first = chat.channel, chat.first_channel()
    chat.channel = first
    await chat.beat(chat.alice, chat.bob)
    assert "Alice · 1 win" in await chat.board()
    chat.channel = other
    assert "Alice" not in await chat.board()
    await chat.add_the_bot()
    for chat.channel in (other, first):
        assert "Alice" not in await chat.board()


@pytest.mark.parametrize("restart", [False, True])
async def test_a_chat_is_erased_after_thirty_silent_days(chats, restart):
    async def pass_days(days):
        await (silent.restart(down_for=days * DAY) if restart else silent.wait(days * DAY))
        await silent.wait(61 * MINUTE)

    silent, busy, club = chats.open(Kind.GROUP), chats.open(Kind.DM), chats.club
    await silent.beat(silent.carol, silent.bob)
    await silent.duel()  # Closing it after two weeks must not put the day off.
    for place in (busy, club):
        await place.beat(place.alice, place.bob)
    await pass_days(29)
    assert silent.traces_of(silent.carol)
    await busy.beat(busy.alice, busy.bob)
    await pass_days(2)
    assert (silent.traces_of(silent.carol), silent.traces_of(silent.channel)) == ([], [])
    assert "Alice · 2 wins" in await busy.board()
    assert "Alice · 1 win" in await club.board()


@pytest.mark.parametrize("gap", [0, TOKENS_DIE])
@pytest.mark.parametrize("asked_in", ["the chat", "a server"])
async def test_forget_me_reaches_a_chats_standings_and_its_waiting_match(chats, asked_in, gap):
    dm = chats.open(Kind.DM)
    await dm.beat(dm.alice, dm.bob)
    await dm.duel("AS 3S 4S 9D", "2H 5H 6H 7C", mode="classic")
    await dm.both("Flip")
    await dm.wait(gap)
    place = dm if asked_in == "the chat" else chats.club
    assert said(await place.confirm(place.alice, "forget-me"))
    assert dm.traces_of(dm.alice) == []
    if "Flip" in labels(dm.table):
        await dm.click(dm.bob, "Flip")
    assert "Alice" not in dm.text + await dm.board(dm.bob)
