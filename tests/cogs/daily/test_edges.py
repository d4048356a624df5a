"""The daily deal where scores are level, where a day ends, and where a step is cut short."""

from tests.cogs.contests.test_contests import score
from tests.cogs.daily.test_daily import finish, opened, play_out
from tests.cogs.daily.test_skill_board import club, lines, store
from tests.cogs.daily.test_time_zones import FAR_WEST, move, streak
from tests.cogs.morning.test_morning import arranged
from tests.support.club import open_club, said, text_of

__all__ = ["club"]


async def test_of_days_with_equal_skill_a_month_keeps_those_with_most_cards(club):
    await store(club, club.alice, range(1, 6), 50, 1)
    await store(club, club.alice, range(6, 26), 50, 2)
    assert await lines(club, period="month") == ["🥇 Alice · Skill 1,000 · 40 cards"]


async def test_the_results_rank_is_the_boards_among_level_and_excluded_players(club):
    skill, cards = score(await finish(club, club.bob))
    dave, erin = club.member("Dave"), club.member("Erin")
    for who in (club.carol, dave, erin):
        await store(club, who, [29], skill, cards + 1)
    await club.confirm(club.admin, "war-admin exclude", player=erin)
    assert "Your rank here so far: 3 of 4." in text_of(await finish(club, club.alice))
    assert [line.split()[0] for line in await lines(club)] == [*"🥇🥇🥉🥉"]


async def test_a_servers_streak_has_no_late_day_and_none_after_the_posts_own(club):
    await arranged(club, 2030, 4, 1, 23)
    table = await opened(club, club.alice)
    await club.skip_to(2030, 4, 2, 1)
    await play_out(club, club.alice, table)
    await finish(club, club.alice)
    await club.skip_to(2030, 4, 3, 8)
    await finish(club, club.alice)
    await club.wait(2 * 3_600)
    [post] = club.public(club.news)
    assert "streak: 1 day" in text_of(post)


async def test_yesterdays_attempt_can_be_finished_though_no_moves_are_kept(tmp_path, monkeypatch):
    settings = {"database": str(tmp_path / "war.db"), "pictures": False, "keep_moves_days": 0}
    async with open_club(monkeypatch, **settings) as club:
        await move(club, FAR_WEST)
        await club.skip_to(2030, 3, 4, 13)
        table = await opened(club, club.alice)
        await club.skip_to(2030, 3, 6, 11)
        assert streak(await play_out(club, club.alice, table)) == 1


async def test_a_share_that_discord_refused_can_be_made_again(club, faulty):
    result = await finish(club, club.alice)
    with club.lagging():
        await club.click(club.alice, "Share", result)
    await club.click(club.alice, "Share", result)
    assert len(club.public()) == 1


async def test_the_table_of_someone_forgotten_halfway_takes_no_move(club):
    table = await opened(club, club.alice)
    await club.click(club.alice, "Flip", table)
    await club.confirm(club.alice, "forget-me")
    assert "do not have that attempt" in said(await club.click(club.alice, "To next war", table))
    assert "had today's attempt" in said(await club.slash(club.alice, "war daily"))
