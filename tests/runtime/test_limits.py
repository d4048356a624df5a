"""How much one member may ask for."""

import pytest

from bot.matches import live
from cogs.review.feature import REPLAYS
from cogs.standings.feature import QUERIES
from tests.support.club import said, text_of


@pytest.fixture
async def busy(club, monkeypatch):
    """Alice has as many matches as she may."""
    monkeypatch.setattr(live, "MOST_OPEN_MATCHES", 3)
    for number in range(3):
        elsewhere = club.guild.create_text_channel(f"table-{number}")
        await club.slash(club.alice, "war play", elsewhere, opponent=club.bob)
    return elsewhere


async def test_a_member_at_the_limit_can_neither_open_nor_join_nor_accept_a_match(club, busy):
    assert "matches open" in said(await club.slash(club.alice, "war play"))
    for label, options in [("Join", {}), ("Accept", {"opponent": club.alice})]:
        await club.slash(club.carol, "war play", **options)
        assert "matches open" in said(await club.click(club.alice, label))
        await club.slash(club.admin, "war-admin end")
    await club.click(club.alice, "Decline", club.table_in(busy))
    await club.duel()
    assert club.round == 1


async def test_challenges_that_they_have_not_accepted_lock_nobody_out(club, busy):
    await club.slash(club.bob, "war play", opponent=club.computer)
    assert club.round == 1


@pytest.mark.parametrize(
    ("command", "cost"),
    [("war verify", REPLAYS), ("leaderboard", QUERIES), ("stats", QUERIES)],
)
async def test_a_costly_answer_is_refused_for_the_rest_of_the_minute(club, command, cost):
    async def refused(who):
        return "very often" in text_of((await club.slash(who, command)).response)

    answers = [await refused(club.alice) for _ in range(cost.per_minute + 1)]
    assert answers == [False] * cost.per_minute + [True]
    assert not await refused(club.bob)
    await club.wait(59)
    assert await refused(club.alice)
    await club.wait(2)
    assert not await refused(club.alice)
