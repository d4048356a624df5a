"""Contests with level scores, half-played entries, and players or hours that go missing."""

from dataclasses import replace

import pytest

from bot.runtime.calendar import Calendar
from tests.cogs.contests.test_contests import DAY, HOUR, lines, opened, results
from tests.storage.test_league_leaders import PLAN
from tests.support.club import labels, said, text_of
from tests.support.contests import enter, never, play_deal, private


async def test_a_shared_first_place_is_nobodys_win(club):
    card = await opened(club, opponent=club.bob)
    for who in (club.alice, club.bob):
        await enter(club, who, card)
    assert text_of(card).count("🥇") == 2
    for who in (club.alice, club.bob):
        assert "contest won" not in text_of((await club.slash(who, "stats")).response)


async def test_whoever_has_deals_left_is_ranked_only_once_it_is_over(club):
    card = await opened(club, deals=2, hours=1)
    await play_deal(club, club.bob, private(await club.click(club.bob, "Play", card)), never)
    table = await enter(club, club.alice, card)
    ranking = private(await club.click(club.alice, "Ranking", table))
    assert [name for name, *_ in lines(ranking)] == ["Alice"]
    await club.wait(HOUR + 1)
    assert [name for name, *_ in lines(card)] == ["Alice", "Bob"]


@pytest.mark.parametrize("host_leaves", [False, True])
async def test_a_pairs_contest_does_not_wait_for_someone_forgotten_halfway(club, host_leaves):
    card = await opened(club, opponent=club.bob)
    gone, left = (club.alice, club.bob) if host_leaves else (club.bob, club.alice)
    table = private(await club.click(gone, "Play", card))
    await club.click(gone, "Flip", table)
    await enter(club, left, card)
    await club.confirm(gone, "forget-me")
    await club.wait(5)
    assert (len(results(club)), [name for name, *_ in lines(card)]) == (1, [left.name])
    assert said(await club.click(gone, "To next war", table))
    assert club.traces_of(gone) == []


async def test_after_an_outage_a_weekly_one_opens_for_what_is_left_of_its_day(club):
    await enter(club, club.bob, await opened(club, club.admin, weekly=True))
    await club.restart(down_for=14 * DAY + HOUR)
    [card] = [each for each in club.public() if "Play" in labels(each)]
    await enter(club, club.bob, card)
    assert len(results(club)) == 1
    await club.wait(23 * HOUR + 1)
    assert len(results(club)) == 2


async def test_a_weekly_one_that_lasts_all_week_keeps_its_hour_through_both_clock_changes(club):
    await club.slash(club.admin, "war-admin settings", time_zone="Europe/Berlin")
    await club.skip_to(2030, 3, 29, 19)
    await opened(club, club.admin, weekly=True, hours=168)
    for date, week in [((4, 5, 19), 2), ((11, 1, 18), None), ((11, 1, 19), 3)]:
        await club.skip_to(2030, *date, 5)
        cards = [each for each in club.public() if "Play" in labels(each)]
        assert [f"week {week}" in text_of(each) for each in cards] == [True] * bool(week)
        for card in cards:
            await enter(club, club.bob, card)


@pytest.mark.parametrize("weeks_down", [0, 3])
@pytest.mark.parametrize("zone", ["Europe/Berlin", "America/Santiago", "Australia/Lord_Howe"])
def test_a_weekly_hour_that_the_clocks_skip_or_repeat_comes_back_the_week_after(zone, weeks_down):
    calendar, first_sunday = Calendar(zone), 21_920  # Of 2030.
    for hour in range(4):
        plan = replace(PLAN, opens_at=calendar.start_of(first_sunday, hour), hours=1)
        for _ in range(52):
            plan = plan.a_week_on(calendar, plan.ends_at + weeks_down * 7 * DAY + DAY)
            day = calendar.day_of(plan.opens_at)
            assert ((day - first_sunday) % 7, plan.opens_at) == (0, calendar.start_of(day, hour))
