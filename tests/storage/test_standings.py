"""Leaderboards, stats and ratings agree with a plain Python count of the same results."""

import asyncio
import random
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import groupby, product

import pytest
from openskill.models import PlackettLuce

from bot.engine.computer import Level
from bot.engine.modes import Mode
from bot.matches.scorecard import Record
from bot.storage import members
from cogs.standings.queries import leaderboard, stats
from cogs.standings.queries.leaderboard import Measure, Page, Standing
from cogs.standings.queries.results import Outcome
from cogs.standings.queries.stats import Rival, Stats
from tests.storage.saves import (
    ALICE,
    BOB,
    CAROL,
    GUILD,
    OTHER_GUILD,
    everything,
    finished,
    recording,
    results_of,
)

USERS = [ALICE + number for number in range(24)]
RATED = (Mode.WILD, Mode.HAND)
OF_MATCHES = [by for by in Measure if by not in (Measure.DAILY, Measure.TITLES)]


@pytest.fixture
async def history(store):
    """GUILD's matches, oldest first. The same people also play in another server."""
    chance, changes = random.Random(7), []
    for at in range(240):
        users = chance.sample(USERS, chance.choice([1, 2, 2, 2, 3, 8]))
        if len(users) == 1 or (len(users) < 8 and chance.random() < 0.2):
            users.insert(0, None)
        changes.append(
            finished(
                *users,
                places=[chance.randint(1, len(users)) for _ in users],
                wars=[(chance.randrange(4), chance.randrange(2, 30)) for _ in users],
                mode=chance.choice([Mode.CLASSIC, *RATED]),
                guild_id=chance.choice([GUILD, GUILD, GUILD, OTHER_GUILD]),
                at=at * 86_400,
            )
        )
    await asyncio.gather(*map(store.save, changes))
    return [results_of(change) for change in changes if change.guild_id == GUILD]


def record(results):
    outcomes = Counter(result.outcome for result in results)
    return Record(outcomes["win"], outcomes["loss"], outcomes["draw"])


def best_streak(results):
    runs = groupby(result.outcome for result in results)
    return max((len(list(run)) for outcome, run in runs if outcome == "win"), default=0)


def decided(seats):
    return any(seat.user_id and seat.outcome != "loss" for seat in seats)


def skills(history):
    model, known = PlackettLuce(), {}
    for seats in filter(decided, history):
        people = [seat for seat in seats if seat.user_id]
        if len(people) > 1 and people[0].mode in RATED:
            teams = [[known.get(person.user_id, model.rating())] for person in people]
            rated = model.rate(teams, ranks=[person.place for person in people])
            known |= {person.user_id: new for person, (new,) in zip(people, rated, strict=True)}
    return {user: skill.mu for user, skill in known.items()}


def board(history, skill, by, since, mode):
    played = defaultdict(list)
    counted = filter(decided, history) if by == "rating" else history
    for result in (result for seats in counted for result in seats):
        counts = result.user_id and result.ranked and result.ended_at >= since
        if counts and mode in (None, result.mode) and (by != "rating" or result.mode in RATED):
            played[result.user_id].append(result)
    scores = {
        user: {
            "wins": record(results).wins,
            "win-rate": record(results).wins / len(results),
            "streak": best_streak(results),
            "wars": sum(result.wars_won for result in results),
            "pot": max(result.biggest_pot for result in results),
            "rating": round(skill.get(user, 0) * 40),
        }[by]
        for user, results in played.items()
        if by != "win-rate" or len(results) >= 5
    }
    records = {user: record(played[user]) for user in scores}
    rated = Counter(
        r.user_id
        for seats in filter(decided, history)
        for r in seats
        if r.ranked and r.mode in RATED
    )
    merit = {user: (by != "rating" or rated[user] >= 5, scores[user]) for user in scores}
    return [
        Standing(
            rank=1 + sum(other > merit[user] for other in merit.values()),
            user_id=user,
            name=f"name {user}",
            score=scores[user],
            record=records[user],
            provisional=not merit[user][0],
        )
        for user in sorted(
            scores, key=lambda u: (-merit[u][0], -scores[u], -records[u].wins, records[u].losses, u)
        )
    ]


def rivals(history, user):
    met = defaultdict(list)
    for seats in filter(decided, history):
        for own, other in product(seats, seats):
            if own.user_id == user and other.user_id not in (user, None):
                met[other.user_id].append((own.place > other.place) - (own.place < other.place))
    return [
        Rival(other, Record(*map(met[other].count, (-1, 1, 0))))
        for other in sorted(met, key=lambda other: (-len(met[other]), other))
    ]


async def page(database, by=Measure.WINS, since=0, mode=None, number=0, viewer=ALICE):
    return await leaderboard.page(
        database, GUILD, by=by, since=since, mode=mode, number=number, viewer=viewer
    )


async def test_every_page_of_every_leaderboard_matches_the_count(database, history):
    skill, seen = skills(history), Counter()
    periods = (0, history[100][0].ended_at, history[-4][0].ended_at)
    for by, since, mode in product(OF_MATCHES, periods, [None, Mode.CLASSIC, Mode.HAND]):
        expected = board(history, skill, by, since, mode)
        pages = max(1, -(-len(expected) // 10))
        for number in range(pages + 1):
            viewer, shown = USERS[seen.total() % len(USERS)], number % pages
            standings = expected[shown * 10 :][:10]
            own = next((standing for standing in expected if standing.user_id == viewer), None)
            found = await page(database, by, since, mode, number, viewer)
            above = [None, *(each for each in expected if own and each.rank < own.rank)]
            whole = Page(shown, pages, standings, own, above[-1], expected[:3])
            assert found == whole, (by, since, mode, number)
            seen["absent" if own is None else "on" if own in standings else "off the page"] += 1
    assert len(seen) == 3


async def test_everyones_stats_and_head_to_head_match_the_count(database, history):
    skill = skills(history)
    for user in USERS:
        own = [result for seats in history for result in seats if result.user_id == user]
        ranked = [result for result in own if result.ranked]
        alone = [result for result in own if not result.ranked]
        outcome, last_run = next(groupby(result.outcome for result in reversed(ranked)))
        found = await stats.stats(database, GUILD, user)
        assert found == Stats(
            by_mode={m: record(r for r in ranked if r.mode == m) for m in {r.mode for r in ranked}},
            against_computer={Level.NORMAL: record(alone)} if alone else {},
            streak=len(list(last_run)) if outcome == "win" else 0,
            best_streak=best_streak(ranked),
            wars_won=sum(result.wars_won for result in ranked),
            biggest_pot=max(result.biggest_pot for result in ranked),
            rating=round(skill[user] * 40),
            rivals=rivals(history, user)[:10],
            ratings=found.ratings,
            provisional=len(found.ratings) <= 5,
        )
        latest = await stats.recent(database, GUILD, user)
        assert [(r.id, r.mode, r.outcome, r.ranked, r.ended_at) for r in latest] == [
            (r.match_id, r.mode, r.outcome, r.ranked, r.ended_at) for r in own[::-1][:5]
        ]
        assert await stats.head_to_head(database, GUILD, user, USERS[:8]) == [
            rival
            for other in USERS[:8]
            for rival in rivals(history, user)
            if rival.user_id == other
        ]


async def test_a_server_sees_nothing_of_another(database, store):
    await store.save(finished(ALICE, BOB, guild_id=OTHER_GUILD))
    for by in Measure:
        assert await page(database, by) == Page(0, 1, [], None)
    assert await stats.stats(database, GUILD, ALICE) == Stats({}, {}, 0, 0, 0, 0, None, [])
    assert await stats.head_to_head(database, GUILD, ALICE, [BOB]) == []


async def test_equal_scores_share_a_rank_and_the_next_is_skipped(database, store):
    for winner in (BOB, ALICE):
        await store.save(finished(winner, CAROL))
    ranks = [(standing.rank, standing.user_id) for standing in (await page(database)).standings]
    assert ranks == [(1, ALICE), (1, BOB), (3, CAROL)]


async def test_a_rename_outlasts_a_result_and_adds_nobody(database, store):
    await store.save(finished(ALICE, BOB))
    await members.rename(
        database, {(GUILD, ALICE): "🂡 شيء", (GUILD, CAROL): "Carol", (OTHER_GUILD, BOB): "Bob"}
    )
    await store.save(finished(ALICE, BOB, mode=Mode.CLASSIC))
    stored = {row[1:3] for row in (await everything(database))["members"]}
    assert stored == {(ALICE, "🂡 شيء"), (BOB, f"name {BOB}")}
    own = (await page(database, Measure.RATING)).own
    assert own.name == "🂡 شيء"
    assert own.score > 1000


async def test_ratings_start_at_1000_and_move_only_between_people_in_wild_and_hand(database, store):
    async def ratings(*users, mode):
        change = finished(*users, mode=mode)
        await store.save(change)
        people = await stats.finishers(database, change.match_id)
        return [(person.rating_before, person.rating_after) for person in people]

    for mode in set(Mode) - set(RATED):
        assert await ratings(ALICE, BOB, mode=mode) == [(None, None)] * 2
    assert await ratings(ALICE, None, mode=Mode.WILD) == [(None, None)]
    (start, up), (same, down) = await ratings(ALICE, None, BOB, mode=Mode.WILD)
    assert down < start == same == 1000 < up
    assert [before for before, _ in await ratings(ALICE, BOB, mode=Mode.HAND)] == [up, down]


@pytest.mark.parametrize(("second", "beaten"), [(Outcome.LOSS, 0), (Outcome.WIN, 1)])
async def test_behind_the_computer_places_count_only_if_a_person_won(
    database, store, second, beaten
):
    """Release 1.0.0 stored these same places and outcomes, so its rivalries come right too."""
    change = finished(None, ALICE, BOB)
    computer, alice, bob = results_of(change)
    await store.save(
        replace(change, writes=recording([computer, replace(alice, outcome=second), bob]))
    )
    found = await stats.stats(database, GUILD, ALICE)
    assert [rival.record for rival in found.rivals] == [Record(wins=1)] * beaten
    assert (found.rating is not None) == beaten


async def test_namesakes_are_those_of_this_server_in_the_order_of_their_ids(database, store):
    await store.save(finished(ALICE, BOB))
    await store.save(finished(CAROL, BOB, guild_id=OTHER_GUILD))
    await members.rename(database, {(GUILD, ALICE): "Sam", (OTHER_GUILD, CAROL): "Sam"})
    found = await members.with_namesakes(database, GUILD, {BOB: "Sam"})
    assert list(found.items()) == [(ALICE, "Sam"), (BOB, "Sam")]
    assert await members.with_namesakes(database, GUILD, {}) == {}
