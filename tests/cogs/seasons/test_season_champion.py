"""Which wins decide a season."""

import pytest

from tests.cogs.seasons.test_seasons import announcements, arranged, holders
from tests.support.club import open_club


async def wins(club, times, winner, loser):
    for _ in range(times):
        await club.beat(winner, loser)


async def farming(club):
    """Alice has five wins over Bob today. Carol has six, over two others."""
    await arranged(club)
    await wins(club, 4, club.alice, club.bob)
    for name in ("Dan", "Eve"):
        await wins(club, 3, club.carol, club.member(name))


async def test_five_wins_a_day_over_one_person_count_and_the_announcement_says_so(
    either_database, monkeypatch
):
    async with open_club(monkeypatch, database=either_database, pictures=False) as club:
        await farming(club)
        await wins(club, 2, club.alice, club.bob)
        await club.wait(610)
        (march,) = announcements(club)
        assert "🥇 Carol · 6 wins, 0 losses · 100%\n🥈 Alice · 7 wins" in march
        assert "5 of these wins count." in march
        assert "at most 5 a day against any one person" in march
        assert holders(club) == ["Carol"]
        assert "🥇 Alice · 7 wins" in await club.board(period="last-month")


async def test_each_day_has_its_own_five(club):
    await farming(club)
    await wins(club, 2, club.alice, club.bob)
    club.sql("UPDATE results SET ended_at = ended_at - 86400 WHERE id <= 4")
    await club.wait(610)
    assert holders(club) == ["Alice"]


async def test_a_third_seat_does_not_make_them_other_people(club):
    await farming(club)
    await wins(club, 2, club.alice, club.member("Fay"))
    club.sql(
        "INSERT INTO results (match_id, seat, guild_id, user_id, mode, ended_at, ranked, place, "
        "outcome, wars_won, biggest_pot) SELECT match_id, 2, guild_id, ?, mode, ended_at, ranked, "
        "3, outcome, 0, 0 FROM results WHERE outcome = 'loss' ORDER BY id DESC LIMIT 2",
        club.bob.id,
    )
    await club.wait(610)
    assert holders(club) == ["Carol"]


@pytest.mark.parametrize("how", ["forgotten", "removed", "removed and pruned"])
async def test_an_opponent_who_leaves_the_records_and_comes_back_is_no_new_person(club, how):
    await farming(club)
    if how == "forgotten":
        await club.confirm(club.bob, "forget-me")
    else:
        await club.confirm(club.admin, "war-admin remove-player", player=club.bob)
    if how == "removed and pruned":
        club.sql("DELETE FROM results WHERE outcome = 'void'")
    await wins(club, 2, club.alice, club.bob)
    await club.wait(610)
    assert "5 of these wins count." in announcements(club)[0]
    assert holders(club) == ["Carol"]


async def test_an_opponent_who_is_forgotten_costs_no_wins_over_others(club):
    await farming(club)
    await club.confirm(club.bob, "forget-me")
    for name in ("Fay", "Gus"):
        await wins(club, 3, club.alice, club.member(name))
    await club.wait(610)
    assert "8 of these wins count." in announcements(club)[0]
    assert holders(club) == ["Alice"]
