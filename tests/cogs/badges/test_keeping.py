"""Badges are shown once, and go with the results."""

import pytest

from tests.support.badge_matches import alone, held, match_id, war


@pytest.fixture(autouse=True)
async def _earned(club, _stacked_deals_replay):
    await alone(club, war(2))
    assert "New badge: Double war" in club.text


async def test_a_badge_is_new_once_and_outlasts_the_void_of_one_of_its_matches(club):
    first = match_id(club)
    await alone(club, war(2))
    second = match_id(club)
    assert "🏅" not in club.text
    await club.confirm(club.admin, "war-admin void", match=first)
    assert await held(club) == {"Double war"}
    await club.confirm(club.admin, "war-admin void", match=second)
    assert await held(club) == set()


async def test_a_summary_that_is_repainted_after_a_restart_keeps_its_badge(club):
    summary, id = club.table, match_id(club)
    await club.restart()
    club.env.backend.edit_message(summary.channel.id, summary.id, {"embeds": [], "content": "Old"})
    club.lay_buttons(summary, {"Flip": f"w1:flip:{id}:1:0"})
    await club.click(club.alice, "Flip")
    assert "New badge: Double war" in club.text
    assert club.table.components[0].children[0].label == "Next opponent"


@pytest.mark.parametrize(
    "how", ["forget-me", "war-admin remove-player", "war-admin reset-leaderboard"]
)
async def test_badges_go_with_the_results(club, how):
    whom = {"player": club.alice} if "player" in how else {}
    await club.confirm(club.admin if "admin" in how else club.alice, how, **whom)
    assert club.sql("SELECT * FROM badges") == []
