"""Recording how a match came out, and moving ratings in the same transaction."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum

from openskill.models import PlackettLuce
from sqlalchemy import insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.engine.computer import Level
from bot.engine.modes import Mode
from bot.storage.members import MU, SIGMA, enrol
from bot.storage.schema import members, results

POINTS_PER_MU, FIRST_RATING = 40, 1_000
RATED_MATCHES_A_DAY = 5  # Between any two people.
VOID = "void"  # Not an Outcome, so nothing counts it. Such a row only says who had the seat.
UNPLACED = 0  # The place of someone whom nobody beat, and who beat nobody.
# In place of a user id. It tells a person from the computer, whose win decides nothing between
# people. Release 1.0.0 wrote null for both.
FORGOTTEN = -1

_DAY = 86_400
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
    ranked: bool  # Two or more people played, so it counts on the leaderboard.
    place: int
    outcome: Outcome | None  # None counts for nothing.
    wars_won: int
    biggest_pot: int
    level: Level = Level.NORMAL
    variant: str | None = None
    rated: bool = False  # Whether the match was of a kind that moves ratings.


def rating(mu: float) -> int:
    return round(mu * POINTS_PER_MU)


async def record(seats: Sequence[Result], connection: AsyncConnection) -> None:
    people = [seat for seat in seats if seat.user_id is not None]
    changes: dict[int, tuple[int, int]] = {}
    if known := [person for person in people if person.user_id != FORGOTTEN]:
        skills = await _enrol(connection, known)
        decided = any(person.outcome in DECISIVE for person in people)
        placed = [person for person in people if person.rated and person.place != UNPLACED]
        if decided and len(fresh := await _not_met_too_often(connection, placed)) > 1:
            changes = await _rate(connection, fresh, skills)
    rows = []
    for seat in seats:
        row = asdict(seat)
        del row["name"], row["rated"]
        row["outcome"] = seat.outcome or VOID
        row["rating_before"], row["rating_after"] = changes.get(seat.seat, (None, None))
        rows.append(row)
    await connection.execute(insert(results), rows)


async def _enrol(connection: AsyncConnection, people: list[Result]) -> _Skills:
    """Add the newcomers and lock everyone's row."""
    await enrol(connection, people[0].guild_id, {p.user_id or 0: p.name for p in people})
    query = select(members.c.user_id, MU, SIGMA).where(
        members.c.guild_id == people[0].guild_id,
        members.c.user_id.in_([person.user_id for person in people]),
    )
    rows = await connection.execute(query.with_for_update())
    return {user_id: (mu, sigma) for user_id, mu, sigma in rows}


async def _not_met_too_often(connection: AsyncConnection, people: list[Result]) -> list[Result]:
    """Without those who have had today's share of rated matches with another of them."""
    if len(people) < 2:
        return []
    midnight = people[0].ended_at // _DAY * _DAY
    query = select(results.c.match_id, results.c.user_id).where(
        results.c.guild_id == people[0].guild_id,
        results.c.user_id.in_([person.user_id for person in people]),
        results.c.ended_at >= midnight,
        results.c.rating_after.is_not(None),
    )
    rated_in = defaultdict[int | None, set[str]](set)
    for match_id, user_id in await connection.execute(query):
        rated_in[user_id].add(match_id)

    def met(one: Result, other: Result) -> int:
        return 0 if one is other else len(rated_in[one.user_id] & rated_in[other.user_id])

    return [one for one in people if all(met(one, two) < RATED_MATCHES_A_DAY for two in people)]


async def _rate(
    connection: AsyncConnection, people: list[Result], skills: _Skills
) -> dict[int, tuple[int, int]]:
    """Each member's rating before and after, by seat. Someone forgotten counts as a newcomer."""
    teams = [[_MODEL.rating(*skills.get(person.user_id, (None, None)))] for person in people]
    was = [rating(team[0].mu) for team in teams]
    after = _MODEL.rate(teams, ranks=[person.place for person in people])
    here, changes = members.c.guild_id == people[0].guild_id, {}
    for person, old, (new,) in zip(people, was, after, strict=True):
        if person.user_id in skills:
            theirs = members.update().where(here, members.c.user_id == person.user_id)
            await connection.execute(theirs.values(mu=new.mu, sigma=new.sigma))
            changes[person.seat] = (old, rating(new.mu))
    return changes
