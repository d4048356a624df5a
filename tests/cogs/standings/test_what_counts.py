"""What a match counts for on the boards and in the ratings, and that neither can be farmed."""

import re

import pytest

from bot.matches.scorecard import RATED_MATCHES_A_DAY
from tests.cogs.standings.test_standings import DAY, stats
from tests.support.club import said, text_of
from tests.tables.test_one_result import forget, rivals

# The first seat takes every round, and there is no war.
HIGH, LOW = "AS KS QS JS AD KD QD JD AC KC QC JC", "2H 3H 4H 5H 6H 7H 2D 3D 4D 5D 6D 7D"
LOWER = "2C 3C 4C 5C 6C 7C 2S 3S 4S 5S 6S 7S"
WHEN_IT_COUNTS = "A win counts on the leaderboard only after 10 rounds"


async def begin(club, people, rounds, computers=0, **options):
    """A match in which everyone has flipped this many times, and the first of them leads."""
    piles = [HIGH, LOW, LOWER][: len(people) + computers]
    club.stack(*piles, holding=[""] * len(piles))
    await club.lobby(people, computers, **options)
    for person in people * rounds:
        await club.click(person, "Flip")


async def beat(club, *people):
    """A whole rated match."""
    club.stack(*[HIGH, LOW, LOWER][: len(people)], holding=[""] * len(people))
    await club.lobby(people, rounds=10)
    for person in people:
        await club.click(person, "Play to the end")


async def ratings(club, **options):
    found = re.findall(r"(\w+) · ([\d,]+)\n", await club.board(by="rating", **options))
    return {name: int(rating.replace(",", "")) for name, rating in found}


async def records(club):
    found = re.findall(r"(\w+) · (\d+) wins?, (\d+) loss", await club.board())
    return {name: (int(wins), int(losses)) for name, wins, losses in found}


async def void(club, summary):
    await club.confirm(club.admin, "war-admin void", match=re.search(r"Match (\w{10})", summary)[1])


@pytest.mark.parametrize("past", [{"period": "last-month"}, {"season": "2026-01"}])
async def test_a_past_board_has_the_ratings_as_they_stood_at_its_end(club, past):
    await beat(club, club.alice, club.bob)
    first, after_one = club.text, await ratings(club)
    await beat(club, club.alice, club.bob)
    january = await ratings(club)
    await club.skip_to(2026, 2, 3)
    for _ in range(4):
        await beat(club, club.bob, club.alice)
    last = club.text
    assert list(await ratings(club, period="month")) == ["Bob", "Alice"]
    assert list((await ratings(club, **past)).items()) == list(january.items())
    await void(club, last)
    assert await ratings(club, **past) == january
    await void(club, first)
    assert await ratings(club, **past) == {
        name: january[name] - (after_one[name] - 1000) for name in january
    }


@pytest.mark.parametrize("rounds", [1, 9])
async def test_an_early_resignation_is_a_rated_loss_and_nobodys_win(club, rounds):
    await begin(club, [club.alice, club.bob], rounds)
    await club.resign(club.bob)
    assert "Unrated: that takes 10 rounds, as does a win on the leaderboard." in club.text
    assert "Resigning costs rating points all the same." in club.text
    assert await ratings(club) == {"Bob": 895}
    assert await records(club) == {"Bob": (0, 1)}
    assert await rivals(club, club.alice) == {}


async def test_a_resignation_after_ten_rounds_is_a_rated_win(club):
    await begin(club, [club.alice, club.bob], 10)
    await club.resign(club.bob)
    assert not re.search("Unrated|leaderboard|all the same", club.text)
    assert await ratings(club) == {"Alice": 1105, "Bob": 895}
    assert await records(club) == {"Alice": (1, 0), "Bob": (0, 1)}


@pytest.mark.parametrize(("rounds", "mode"), [(0, "wild"), (3, "classic")])
async def test_resigning_costs_no_points_before_the_first_card_or_in_unrated_rules(
    club, rounds, mode
):
    await begin(club, [club.alice, club.bob], rounds, mode=mode)
    await club.resign(club.bob)
    assert (await ratings(club), await records(club)) == ({}, {"Bob": (0, 1)})


async def test_resigning_to_the_computer_alone_costs_no_points(club):
    await begin(club, [club.alice], 2, computers=1)
    await club.resign(club.alice)
    assert "rating" not in await stats(club, club.alice)


@pytest.mark.parametrize("rounds", [2, 10])
@pytest.mark.parametrize("computers", [0, 1])
async def test_everyone_who_resigns_loses_points_whoever_went_before_them(club, rounds, computers):
    await begin(club, [club.alice, club.bob, club.carol][computers:], rounds, computers)
    await club.resign(club.carol)
    await club.resign(club.bob)
    rated = await ratings(club)
    assert max(rated["Bob"], rated["Carol"]) < 1000
    assert ("Alice" in rated) == (rounds == 10 and not computers)


async def test_resigning_to_a_far_better_player_still_costs_a_point(club):
    await beat(club, club.alice, club.bob)
    club.sql("UPDATE members SET mu = 200 WHERE name = 'Alice'")
    await begin(club, [club.alice, club.bob], 1)
    await club.resign(club.bob)
    assert (await ratings(club))["Bob"] == 894


async def test_past_the_daily_cap_only_a_resignation_moves_a_rating(club):
    for _ in range(RATED_MATCHES_A_DAY):
        await beat(club, club.alice, club.bob)
    capped = await ratings(club)
    await beat(club, club.alice, club.bob)
    assert await ratings(club) == capped
    await begin(club, [club.alice, club.bob], 10)
    await club.resign(club.bob)
    assert "5 rated matches a day" in club.text
    after = await ratings(club)
    assert after["Alice"] == capped["Alice"]
    assert after["Bob"] < capped["Bob"]


@pytest.mark.parametrize("ways", ["DDDDDDD", "BBBBBBB", "-----DD", "----B-D", "D--B---"])
@pytest.mark.slow
async def test_being_forgotten_does_not_lift_the_daily_cap(club, ways):
    """Bob is forgotten during a match (D), between two (B) or not at all."""
    seen = []
    for way in ways:
        if way == "D":
            await begin(club, [club.alice, club.bob], 10)
        else:
            await beat(club, club.alice, club.bob)
        if way != "-":
            await forget(club, club.bob)
            await club.wait(30)  # It may be used three times a minute.
            assert club.traces_of(club.bob) == []
        seen.append((await ratings(club))["Alice"])
    assert len(set(seen)) == RATED_MATCHES_A_DAY
    assert "5 rated matches a day" in club.text
    await club.wait(DAY)
    await beat(club, club.alice, club.bob)
    assert (await ratings(club))["Alice"] > seen[-1]


async def test_matches_with_someone_forgotten_are_not_held_against_an_older_member(club):
    await beat(club, club.carol, club.admin)
    await club.wait(DAY)
    for _ in range(RATED_MATCHES_A_DAY):
        await beat(club, club.alice, club.bob)
    await forget(club, club.bob)
    await beat(club, club.alice, club.carol)
    assert club.text.count(" · rated ") == 2


@pytest.mark.parametrize("limit", [{"rounds": 1}, {"rounds": 9}, {"minutes": 1}])
async def test_a_match_that_a_limit_cuts_short_is_on_no_board(club, limit):
    await club.duel(f"8S 8D {HIGH}", f"8H 8C {LOW}", mode="classic", **limit)
    await club.both("Flip", times=2)
    if "minutes" in limit:
        await club.wait(61)
    elif not club.over:
        await club.both("Play to the end")
    assert "Too short for a win on the leaderboard." in club.text
    for by in ("wins", "streak", "wars", "pot"):
        assert "Nobody is on this board" in await club.board(by=by)
    assert WHEN_IT_COUNTS in await club.board()
    assert not re.search("Rivals|computer", await stats(club, club.alice))
    await club.click(club.alice, "Rematch")
    assert WHEN_IT_COUNTS in club.text


async def test_a_short_match_breaks_no_streak_and_whoever_resigns_it_keeps_no_feat(club):
    await club.beat(club.alice, club.bob)  # It runs out of cards in one round.
    await club.duel(f"8S 8D {LOW}", f"8H 8C {HIGH}", mode="classic")
    await club.both("Flip", times=2)
    await club.resign(club.bob)
    await club.beat(club.alice, club.bob)
    assert "Alice · 2 in a row" in await club.board(by="streak")
    assert "Bob · 0 wars won" in await club.board(by="wars")
    assert "Bob · 0 cards" in await club.board(by="pot")
    assert await records(club) == {"Alice": (2, 0), "Bob": (0, 3)}


@pytest.mark.parametrize(("rounds", "counts"), [(1, False), (9, False), (10, True)])
async def test_playing_on_with_a_computer_makes_no_win_of_an_early_resignation(
    club, rounds, counts
):
    await begin(club, [club.alice, club.bob], rounds, computers=1)
    await club.resign(club.bob)
    await club.click(club.alice, "Play to the end")
    assert ("too soon for a win on the leaderboard" in club.text) != counts
    assert "a day" not in club.text
    assert ("Alice" in await records(club), "Alice" in await ratings(club)) == (counts, counts)


@pytest.mark.parametrize(
    ("limit", "told"),
    [({"rounds": 9}, True), ({"minutes": 2}, True), ({"rounds": 10}, False), ({}, False)],
)
@pytest.mark.parametrize("challenge", [True, False])
async def test_a_challenge_and_a_lobby_say_when_a_win_may_not_count(club, challenge, limit, told):
    await club.slash(club.alice, "war play", **limit, **{"opponent": club.bob} if challenge else {})
    assert (WHEN_IT_COUNTS in club.text) == told


@pytest.mark.parametrize("waits", [(0, 0), (0, 31), (31, 0)])
@pytest.mark.slow
async def test_removing_a_winner_leaves_the_head_to_head_of_the_others(club, waits):
    club.stack(f"{HIGH} 9S", f"{LOW} 9H", LOWER, holding=[""] * 3)
    await club.lobby([club.alice, club.bob, club.carol], rounds=10)
    for person in (club.alice, club.bob, club.carol):
        await club.click(person, "Play to the end")
    before = await rivals(club, club.bob)
    assert before.pop("Alice") == (0, 1)
    await club.wait(waits[0] * DAY)
    await club.confirm(club.admin, "war-admin remove-player", player=club.alice)
    await club.beat(club.alice, club.admin)
    await club.confirm(club.admin, "war-admin remove-player", player=club.alice)
    await club.wait(waits[1] * DAY)
    assert await rivals(club, club.bob) == before != {}
    assert "Alice" not in await records(club)
    await club.wait(31 * DAY)
    assert club.traces_of(club.alice) == []


@pytest.mark.parametrize("language", ["en-US", "de", "ja", "ru", "vi"])
async def test_a_suggested_season_is_taken_by_its_label_as_by_its_value(club, language):
    await club.beat(club.alice, club.bob)
    await club.skip_to(2026, 2, 3)
    club.speak(language)
    choices = await club.carol.autocomplete(club.channel, "leaderboard", "season", "")
    assert len(choices) == 2
    for choice in choices:
        assert await club.board(season=choice["name"]) == await club.board(season=choice["value"])
    assert "Alice" in await club.board(season=choices[-1]["name"])


@pytest.mark.parametrize("season", ["January (2026-13)", "January (2026-01", "x (2026-01) x"])
async def test_a_label_that_names_no_month_is_refused(club, season):
    assert "2026-" in said(await club.slash(club.carol, "leaderboard", season=season))


@pytest.mark.parametrize("seat", [0, 2])
async def test_someone_who_never_made_a_move_was_never_there(club, seat):
    people = [club.alice, club.bob]
    people.insert(seat, club.carol)
    club.stack(HIGH, LOW, f"8S {LOWER}", holding=[""] * 3)
    await club.lobby(people, rounds=10)
    await club.both("Play to the end")
    for _ in range(20):
        if not club.over:
            await club.wait(20)
    assert "Left out of the standings for never making a move: Carol." in club.text
    assert sorted((await records(club)).values()) == [(0, 1), (1, 0)]
    assert sorted((await ratings(club)).values()) == [895, 1105]
    assert list(await rivals(club, club.alice)) == ["Bob"]
    assert "not finished a match" in text_of((await club.slash(club.carol, "stats")).response)
