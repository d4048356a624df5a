"""Running totals stay equal to a plain count, whatever happens between two looks at a board."""

import random
from dataclasses import replace
from itertools import groupby, product

from sqlalchemy import delete, func, insert, select

from bot.engine.modes import Mode
from bot.matches.scorecard import Record
from bot.runtime.calendar import DAY, Calendar
from bot.storage import schema
from cogs.daily import queries as daily
from cogs.daily.streaks import Visit
from cogs.standings.boards import Board, Period
from cogs.standings.queries import reset, summary
from cogs.standings.ranking import Measure, Standing
from tests.storage.saves import ALICE, BOB, CAROL, GUILD, finished, recording, results_of

USERS = [ALICE + number for number in range(13)]
CALENDAR = Calendar("Asia/Tokyo")
START = 1_769_000_000  # Eleven days before a month ends.
PERIODS = (Period.ALL, Period.WEEK, Period.MONTH, Period.LAST_MONTH)
NARROWED = [(None, None), (Mode.WILD, None), (None, "ours")]


async def records(database):
    names = ["results", "members", "daily_entries", "daily_attempts", "titles", "exclusions"]
    async with database.read() as connection:
        return {
            name: (await connection.execute(select(schema.metadata.tables[name]))).all()
            for name in names
        }


def tally(stored, board, since, until):
    """Each player's (provisional, score, cards, record), as things stood at `until`."""
    found = {}
    for member in stored["members"]:
        user, cards, provisional = member.user_id, 0, False
        every = sorted(r for r in stored["results"] if r.user_id == user and r.ranked)
        if board.by is Measure.RATING:
            every = [r for r in every if r.rating_after is not None]
        games = [
            r
            for r in every
            if since <= r.ended_at < until
            and board.mode in (None, r.mode)
            and board.variant in (None, r.variant)
        ]
        record = Record(*(sum(r.outcome == o for r in games) for o in ("win", "loss", "draw")))
        if board.by is Measure.DAILY:
            days = {e.day for e in stored["daily_entries"] if e.user_id == user}
            days = {day for day in days if since <= CALENDAR.start_of(day) < until}
            games = [a for a in stored["daily_attempts"] if a.user_id == user and a.day in days]
            score, cards = sum(a.skill for a in games), sum(a.score for a in games)
            record = Record()
        elif board.by is Measure.TITLES:
            games = [t for t in stored["titles"] if t.user_id == user and since <= t.won_at < until]
            score, record = len(games), Record()
        elif board.by is Measure.RATING:
            later = [r.rating_after - r.rating_before for r in every if r.ended_at >= until]
            score = round((member.mu or 0) * 40) - sum(later)
            provisional = len(every) - len(later) < 5
        else:
            runs = [len([*run]) for o, run in groupby(r.outcome for r in games) if o == "win"]
            score = {
                "wins": record.wins,
                "win-rate": record.wins / (len(games) or 1),
                "streak": max(runs, default=0),
                "wars": sum(r.wars_won for r in games),
                "pot": max((r.biggest_pot for r in games), default=0),
            }[board.by]
        excluded = any(each.user_id == user for each in stored["exclusions"])
        if len(games) >= (5 if board.by is Measure.WIN_RATE else 1) and not excluded:
            found[user] = (provisional, score, cards, record)
    return found


def ranks(tallies):
    merit = {user: (not new, score, cards) for user, (new, score, cards, _) in tallies.items()}
    return {user: 1 + sum(other > own for other in merit.values()) for user, own in merit.items()}


def expected(stored, board, now):
    since, until = board.period.span(CALENDAR, now)
    tallies, midnight = tally(stored, board, since, until), CALENDAR.start_of(CALENDAR.day_of(now))
    rank, was = ranks(tallies), {}
    if now < until:
        was = ranks(tally(stored, board, since, midnight))
    late_in_month = board.period is Period.MONTH and CALENDAR.local(now).day > 20
    was = {} if board.by is Measure.DAILY and late_in_month else was
    standings = [
        Standing(rank[u], u, f"name {u}", score, record, cards, new, was.get(u, rank[u]) - rank[u])
        for u, (new, score, cards, record) in tallies.items()
    ]
    return sorted(standings, key=lambda s: (s.rank, -s.record.wins, s.record.losses, s.user_id))


async def play(store, database, chance, now):
    users = chance.sample(USERS, chance.choice([2, 2, 3, 5]))
    change = finished(
        *users,
        places=[chance.randint(1, len(users)) for _ in users],
        wars=[(chance.randrange(4), chance.randrange(2, 30)) for _ in users],
        mode=chance.choice([Mode.CLASSIC, Mode.WILD, Mode.HAND]),
        at=now,
    )
    variant = chance.choice([None, "ours"])
    seats = [replace(seat, variant=variant) for seat in results_of(change)]
    await store.save(replace(change, writes=recording(seats)))

    user, visit = users[0], Visit.at(now, CALENDAR)
    if await daily.attempt(database, visit.day, user) is None:
        async with database.write() as connection:
            await daily.begin(visit, user, "", change.match_id, connection)
            title = {"tournament_id": change.match_id, "guild_id": GUILD, "user_id": user}
            await connection.execute(insert(schema.titles), title | {"mode": "wild", "won_at": now})
        await daily.enter(database, GUILD, visit.day, user, f"name {user}")
        await Board(Measure.DAILY, Period.ALL).page(database, GUILD, CALENDAR, now)
        async with database.write() as connection:
            await daily.finish(
                change.match_id, chance.randrange(53), chance.randrange(9), 0, connection
            )
    return change.match_id


async def test_every_board_equals_a_plain_count_after_every_kind_of_change(database, store):
    chance, now, seen = random.Random(3), START, []
    for change in ("none", "void", "remove", "forget", "exclude", "lift", "none", "reset", "none"):
        played = []
        for _ in range(14):
            now += chance.randrange(DAY // 4)
            played.append(await play(store, database, chance, now))
        if change == "void":
            await reset.void_match(database, GUILD, played[3])
        elif change in ("remove", "reset"):
            await reset.reset_leaderboard(database, GUILD, BOB if change == "remove" else None)
        async with database.write() as connection:
            if change == "forget":
                await daily.erase(connection, CAROL, now)
                await connection.execute(delete(schema.titles).filter_by(user_id=CAROL))
                await reset.erase(connection, CAROL, now)
            elif change == "exclude":
                row = {"guild_id": GUILD, "token": "t", "user_id": ALICE, "told": True}
                await connection.execute(insert(schema.exclusions), row)
            elif change == "lift":
                await connection.execute(delete(schema.exclusions))
        stored = await records(database)
        for by, period, narrowed in product(Measure, PERIODS, NARROWED):
            if by in (Measure.DAILY, Measure.TITLES) and any(narrowed):
                continue
            board, viewer = Board(by, period, *narrowed), chance.choice(USERS)
            whole = expected(stored, board, now)
            number = chance.randrange(2) if len(whole) > 10 else 0
            page = await board.page(database, GUILD, CALENDAR, now, number, viewer)
            own = next((each for each in whole if each.user_id == viewer), None)
            above = [None, *(each for each in whole if own and each.rank < own.rank)]
            assert page.standings == whole[number * 10 :][:10], (change, board)
            assert (page.own, page.ahead, page.podium) == (own, above[-1], whole[:3])
            seen += page.standings
    assert {each.provisional for each in seen} == {True, False}
    assert {-1, 0, 1} <= {each.climbed for each in seen}


async def test_a_climb_is_told_only_when_the_latest_win_raised_the_rank(database, store):
    chance, board, told = random.Random(5), Board(Measure.WINS, Period.ALL), []
    for _ in range(40):
        winner, loser = chance.sample(USERS[:5], 2)
        wins = {s.user_id: s.score for s in expected(await records(database), board, START)}
        own = wins.pop(winner, 0)
        before, after = (1 + sum(n > mine for n in wins.values()) for mine in (own, own + 1))
        await store.save(change := finished(winner, loser))
        climb = await summary.climb(database, GUILD, change.match_id)
        assert climb == ((winner, after) if after < before else None)
        told += [change.match_id] * bool(climb)
    assert await summary.climb(database, GUILD, told[0]) is None


async def test_the_totals_of_old_weeks_do_not_pile_up(database, store):
    await store.save(finished(ALICE, BOB))
    for week in range(30):
        await Board(Measure.WINS, Period.WEEK).page(
            database, GUILD, CALENDAR, START + week * 7 * DAY
        )
    async with database.read() as connection:
        assert await connection.scalar(select(func.count()).select_from(schema.totals)) == 2 * 9
