"""Pip, then Otto, then Nyx."""

import pytest

from bot.engine.computer import Level
from tests.support.badge_matches import alone, war
from tests.support.club import labels, text_of


async def win(club, level, **options):
    await club.solo("AS 3S", "2H", mode="classic", level=level, **options)
    await club.click(club.alice, "Play to the end")


async def next_level(club, who):
    return await club.env.bot.get_cog("Badges").next_level(club.guild.id, who.id)


async def test_next_opponent_climbs_the_ladder_with_the_same_rules(club):
    await win(club, "easy", face_down="3", rounds=7)
    for name in ("Otto (normal)", "Nyx (hard)"):
        assert labels(club.table) == ["Next opponent", "Rematch", "Review"]
        await club.click(club.alice, "Next opponent")
        assert name in club.text
        assert "Classic" in club.text
        assert "of 7" in club.text
        await club.click(club.alice, "Play to the end")
    assert labels(club.table) == ["Rematch", "Review"]


async def test_a_win_over_several_computers_leads_nowhere(club):
    club.stack("AS KS", "2H", "3D", holding=("", "", ""))
    await club.lobby([club.alice], computers=2, mode="classic", level="easy")
    await club.click(club.alice, "Play to the end")
    assert ("Alice wins" in club.text, labels(club.table)) == (True, ["Rematch", "Review"])


async def test_only_the_first_win_over_nyx_is_an_occasion(club):
    await win(club, "hard")
    assert "A first win over Nyx!" in club.text
    await win(club, "hard")
    assert "Alice wins!" in club.text


@pytest.mark.parametrize("level", ["easy", "hard"])
async def test_a_loss_or_a_win_over_a_person_leads_nowhere(club, level):
    await club.solo("2H", "AS 3S", mode="classic", level=level)
    await club.click(club.alice, "Play to the end")
    assert labels(club.table) == ["Rematch", "Review"]
    assert "first win" not in club.text
    await club.beat(club.alice, club.bob)
    assert labels(club.table) == ["Rematch", "Review"]
    assert await next_level(club, club.alice) is Level.EASY


async def test_the_next_level_is_the_first_unbeaten_and_old_wins_count(club):
    await win(club, "normal")
    club.sql("UPDATE results SET level = NULL")  # As release 1.0.0 wrote it.
    assert await next_level(club, club.alice) is Level.EASY
    for level in ("easy", "hard"):
        await win(club, level)
        assert await next_level(club, club.alice) is Level.HARD
    assert await next_level(club, club.bob) is Level.EASY


async def test_the_summary_has_the_best_highlight_and_many_badges_on_one_line(club):
    await alone(club, war(3, down="AH"))
    assert "Alice took the biggest pot, 14 cards." in club.text
    assert "\n🏅 New badges: Triple war +2\n" in club.text


async def test_matches_with_people_use_up_the_hints_of_the_daily_deal_alone(club):
    for _ in range(3):
        await club.beat(club.alice, club.bob)
    club.unstack()
    assert "💡" not in text_of((await club.slash(club.alice, "war daily")).response)
    await club.solo()
    assert "💡" in club.text
