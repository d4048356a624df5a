"""Recording how a match came out, and moving ratings in the same transaction."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from enum import StrEnum

from openskill.models import PlackettLuce, PlackettLuceRating
from sqlalchemy import ColumnElement, Table, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.engine.computer import Level
from bot.engine.modes import Mode
from bot.matches.scorecard import RATED_MATCHES_A_DAY
from bot.matches.settings import parse_calendar
from bot.storage import servers, totals
from bot.storage.locks import locking
from bot.storage.members import MU, SIGMA, enrol
from bot.storage.schema import members, results

POINTS_PER_MU, FIRST_RATING = 40, 1_000
VOID = "void"  # Not an Outcome, so nothing counts it. Such a row only says who had the seat.
# VOID for a winner whom an admin took off the boards. The others' places still count.
REMOVED = "removed"
UNPLACED = 0  # The place of someone whom nobody beat, and who beat nobody.
# In place of a user id. It tells a person from the computer, whose win decides nothing between
# people. Release 1.0.0 wrote null for both.
FORGOTTEN = -1

_MODEL = PlackettLuce()
_Skills = dict[int | None, tuple[float | None, float | None]]  # Mu and sigma, by user.


class Outcome(StrEnum):
    WIN = "win"
    LOSS = "loss"
    DRAW = "draw"


# A match orders its people by their places, for ratings and rivalries alike, only if one of them
# has such an outcome. Otherwise the last of them resigned, and nobody beat anybody.
DECISIVE = (Outcome.WIN, Outcome.DRAW)


@dataclass(frozen=True, slots=True)
class Result:
    match_id: str
    seat: int
    guild_id: int
    user_id: int | None  # None for the computer.
    name: str
    mode: Mode
    ended_at: float
    ranked: bool  # It counts on the leaderboard, which takes two or more people.
    place: int
    outcome: Outcome | None  # None counts for nothing.
    wars_won: int
    biggest_pot: int
    level: Level = Level.NORMAL
    variant: str | None = None
    rounds: int | None = None
    cards: int | None = None
    resigned: bool | None = None
    rated: bool = False  # Whether the match was of a kind that moves ratings.
    must_lose_points: bool = False  # They resigned, in rules that are rated.
    excluded: bool = False  # They are kept off the boards.


def of_the_member(table: Table) -> ColumnElement[bool]:
    return (table.c.guild_id == members.c.guild_id) & (table.c.user_id == members.c.user_id)


def rating(mu: float) -> int:
    return round(mu * POINTS_PER_MU)


async def record(seats: Sequence[Result], connection: AsyncConnection) -> None:
    seats = _without_the_excluded(seats)
    people = [seat for seat in seats if seat.user_id is not None]
    changes: dict[int, tuple[int, int]] = {}
    if known := [person for person in people if person.user_id != FORGOTTEN]:
        skills = await _enrol(connection, known)
        placed = [person for person in people if person.place != UNPLACED]
        changes = await _save(connection, known, skills, await _rate(connection, placed, skills))
    rows = []
    for seat in seats:
        row = asdict(seat)
        del row["name"], row["rated"], row["must_lose_points"], row["excluded"]
        row["outcome"] = seat.outcome or VOID
        row["rating_before"], row["rating_after"] = changes.get(seat.seat, (None, None))
        rows.append(row)
    await connection.execute(insert(results), rows)
    await totals.add(connection, rows)


def _without_the_excluded(seats: Sequence[Result]) -> Sequence[Result]:
    """With an excluded member nothing is rated, and nobody wins or loses against them.

    Others who beat each other keep that, or joining a table would be a way to spoil it.
    """
    if not any(seat.excluded for seat in seats):
        return seats
    others = [s for s in seats if s.ranked and s.place != UNPLACED and not s.excluded]
    stands = len(others) > 1 and any(seat.outcome in DECISIVE for seat in others)
    unrated = [replace(seat, rated=False, must_lose_points=False) for seat in seats]
    return [
        seat
        if stands and not seat.excluded
        else replace(seat, outcome=None, ranked=False, place=UNPLACED, wars_won=0, biggest_pot=0)
        for seat in unrated
    ]


async def _enrol(connection: AsyncConnection, people: list[Result]) -> _Skills:
    """Add the newcomers and lock everyone's row."""
    await enrol(connection, people[0].guild_id, {p.user_id or 0: p.name for p in people})
    query = select(members.c.user_id, MU, SIGMA).where(
        members.c.guild_id == people[0].guild_id,
        members.c.user_id.in_([person.user_id for person in people]),
    )
    rows = await connection.execute(locking(query))
    return {user_id: (mu, sigma) for user_id, mu, sigma in rows}


async def _rate(
    connection: AsyncConnection, people: list[Result], skills: _Skills
) -> dict[int, PlackettLuceRating]:
    """The new skills, by seat. Someone forgotten counts as a newcomer."""

    def skill(person: Result) -> PlackettLuceRating:
        return _MODEL.rating(*skills.get(person.user_id, (None, None)))

    after = {}
    if any(person.rated and person.outcome in DECISIVE for person in people):
        fresh = await _not_met_too_often(connection, people)
        if len(fresh) > 1:
            rated = _MODEL.rate([[skill(p)] for p in fresh], ranks=[p.place for p in fresh])
            after = {person.seat: new for person, (new,) in zip(fresh, rated, strict=True)}
    for person in people:
        if person.must_lose_points:  # As the last of those who outlasted them: they beat nobody.
            others = [other for other in people if other is not person]
            ahead = [other for other in others if other.place < person.place] or others
            order = sorted(ahead, key=lambda other: other.place)
            (new,) = _MODEL.rate([[skill(each)] for each in [*order, person]])[-1]
            new.mu = min(new.mu, skill(person).mu - 1 / POINTS_PER_MU)
            after[person.seat] = new
    return after


async def _save(
    connection: AsyncConnection,
    known: list[Result],
    skills: _Skills,
    after: dict[int, PlackettLuceRating],
) -> dict[int, tuple[int, int]]:
    """Returns each member's rating before and after, by seat."""
    here, changes = members.c.guild_id == known[0].guild_id, {}
    for person in known:
        if new := after.get(person.seat):
            theirs = members.update().where(here, members.c.user_id == person.user_id)
            await connection.execute(theirs.values(mu=new.mu, sigma=new.sigma))
            old = _MODEL.rating(*skills[person.user_id])
            changes[person.seat] = (rating(old.mu), rating(new.mu))
    return changes


async def _not_met_too_often(connection: AsyncConnection, people: list[Result]) -> list[Result]:
    """Without those who have had today's share of rated matches with another of them."""
    known = [person.user_id for person in people if person.user_id != FORGOTTEN]
    own, other = results.alias("own"), results.alias("other")
    theirs = (own.c.guild_id == people[0].guild_id) & own.c.user_id.in_(known)
    calendar = parse_calendar(await servers.settings_in(connection, people[0].guild_id))
    midnight = calendar.start_of(calendar.day_of(people[0].ended_at))
    todays = (
        select(own.c.user_id, other.c.user_id, own.c.match_id)
        .join_from(own, other, (own.c.match_id == other.c.match_id) & (own.c.id != other.c.id))
        .where(theirs, own.c.ended_at >= midnight, own.c.rating_after.is_not(None))
        .where(other.c.rating_after.is_not(None) | (other.c.user_id == FORGOTTEN))
    )
    met = defaultdict[int | None, Counter[int | None]](Counter)
    for user_id, opponent, _ in await connection.execute(todays.distinct()):
        met[user_id][opponent] += 1
    veterans: set[int] = set()  # Being forgotten unlinks every result, so it was none of these.
    if any(opponents[FORGOTTEN] for opponents in met.values()):
        earlier = select(own.c.user_id).where(theirs, own.c.ended_at < midnight)
        veterans.update(await connection.scalars(earlier.distinct()))

    def meetings(user_id: int | None, opponent: int | None) -> int:
        """Nothing says who was forgotten, so they count as anyone whom they could be."""
        times = met[user_id]
        if opponent == FORGOTTEN:
            return times[FORGOTTEN] + max((times[n] for n in times if n != FORGOTTEN), default=0)
        return times[opponent] + (0 if opponent in veterans else times[FORGOTTEN])

    def capped(one: Result, two: Result) -> bool:
        most = max(meetings(one.user_id, two.user_id), meetings(two.user_id, one.user_id))
        return one is not two and most >= RATED_MATCHES_A_DAY

    return [one for one in people if not any(capped(one, two) for two in people)]
