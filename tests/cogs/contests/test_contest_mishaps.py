"""Contests that are stopped, neglected or interrupted."""

import pytest

from bot.cli.simulated_chat import Kind
from bot.runtime.deadlines import Deadline
from tests.support.club import labels, open_club, said, text_of
from tests.support.contests import enter, private, skipping

HOUR, DAY = 3_600, 86_400


async def weekly(club):
    return (await club.slash(club.admin, "war contest", weekly=True, hours=2)).response


def week(club, number):
    return [m for m in club.public() if f"week {number}" in text_of(m)]


@pytest.mark.parametrize("clicked", [1, 2])
async def test_stopping_a_league_from_any_card_lets_its_open_week_finish(
    either_database, monkeypatch, clicked
):
    async with open_club(monkeypatch, database=either_database, pictures=False) as club:
        await weekly(club)
        await club.wait(7 * DAY + 60)
        [second] = week(club, 2)
        await enter(club, club.bob, second)
        card = week(club, clicked)[0]
        asked = private(await club.click(club.admin, "Stop repeating", card))
        await club.click(club.admin, "Stop repeating", asked)
        await club.restart()
        [first], [second] = week(club, 1), week(club, 2)
        assert "not come back" in text_of(second)
        assert "Stop repeating" not in [*labels(first), *labels(second)]
        await enter(club, club.carol, second)
        await club.wait(8 * DAY)
        assert "Carol · Skill" in text_of(week(club, 2)[0])
        assert not week(club, 3)


async def test_calling_off_a_week_that_has_ended_meanwhile_calls_off_no_other(club):
    card = await weekly(club)
    asked = private(await club.click(club.admin, "Cancel", card))
    await club.wait(7 * DAY + 60)
    assert "Nobody was ranked" in said(await club.click(club.admin, "Call it off", asked))
    assert "Play" in labels(week(club, 2)[0])


async def test_an_ended_card_tells_who_is_unranked_and_when_the_next_opens(club):
    card = await weekly(club)
    await enter(club, club.alice, card)
    await enter(club, club.bob, card, skipping)
    await club.wait(2 * HOUR + 1)
    [(ends_at,)] = club.sql("SELECT ends_at FROM contests WHERE stage = 'waiting'")
    assert f"The next one opens <t:{int(ends_at) - 2 * HOUR}" in text_of(card)
    assert [field.value for field in card.embeds[0].fields] == ["Bob"]
    await club.confirm(club.admin, "war-admin remove-player", player=club.alice)
    ranking = said(await club.click(club.bob, "Ranking", card))
    assert "Bob" in ranking
    assert "Alice" not in ranking


@pytest.mark.parametrize("up_for", [0, DAY])
async def test_a_league_and_its_host_outlast_a_long_outage(club, up_for):
    await weekly(club)
    await club.wait(up_for)
    await club.restart(down_for=20 * DAY - up_for)
    await club.wait(DAY + 60)
    assert "Play" in labels(club.public()[-1])
    assert club.sql("SELECT host_id FROM contests WHERE stage = 'open'") == [(club.admin.id,)]


async def test_a_cards_retry_is_done_with_though_the_contest_has_not_changed(club):
    card = (await club.slash(club.alice, "war contest")).response
    [(id,)] = club.sql("SELECT id FROM contests")
    timers, retry = club.env.bot.core.timers, Deadline("contest-card", id)
    timers.deadlines.set(retry, club.now + 2)
    await club.wait(60)
    assert timers.deadlines.due_at(retry) is None
    assert "Play" in labels(card)


async def test_the_deals_of_a_place_that_has_been_deleted_are_pruned_too(chats):
    chat = chats.open(Kind.DM)
    card = (await chat.slash(chat.alice, "war contest", hours=48)).response
    await enter(chat, chat.alice, card)
    await chat.restart(down_for=31 * DAY)
    await chat.wait(3 * DAY)
    assert not chat.sql("SELECT id FROM contests")
    assert not chat.sql("SELECT id FROM matches")
