"""Recording how a match came out, and moving ratings in the same transaction."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum

from openskill.models import PlackettLuce
from sqlalchemy import insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.engine.computer import Level
from bot.engine.modes import Mode
from bot.storage.damage import within
from bot.storage.database import upsert
from bot.storage.schema import members, results

RATED_MODES = (Mode.WILD, Mode.HAND)  # Elsewhere luck or a fast connection decides.
# A damaged rating reads as none, so its owner starts afresh.
MU, _SIGMA = within(members.c.mu, -1e4, 1e4), within(members.c.sigma, 1e-3, 1e2)
# In place of a user id. It tells a person from the computer, whose win decides nothing between
# people. Release 1.0.0 wrote null for both.
FORGOTTEN = -1

_MODEL = PlackettLuce()
_POINTS_PER_MU = 40  # So that everyone starts at 1,000.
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
    outcome: Outcome
    wars_won: int
    biggest_pot: int
    level: Level = Level.NORMAL


def rating(mu: float) -> int:
    return round(mu * _POINTS_PER_MU)


async def record(seats: Sequence[Result], connection: AsyncConnection) -> None:
    people = [seat for seat in seats if seat.user_id is not None]
    changes: dict[int, tuple[int, int]] = {}
    if known := [person for person in people if person.user_id != FORGOTTEN]:
        skills = await _enrol(connection, known)
        decided = any(person.outcome in DECISIVE for person in people)
        if decided and len(people) > 1 and people[0].mode in RATED_MODES:
            changes = await _rate(connection, people, skills)
    rows = []
    for seat in seats:
        row = asdict(seat)
        del row["name"]
        row["rating_before"], row["rating_after"] = changes.get(seat.seat, (None, None))
        rows.append(row)
    await connection.execute(insert(results), rows)


async def _enrol(connection: AsyncConnection, people: list[Result]) -> _Skills:
    """Add the newcomers and lock everyone's row. A stored name may be newer than the match's."""
    names = [{"guild_id": p.guild_id, "user_id": p.user_id, "name": p.name} for p in people]
    await upsert(connection, members, *names, keep_old=True)
    query = select(members.c.user_id, MU, _SIGMA).where(
        members.c.guild_id == people[0].guild_id,
        members.c.user_id.in_([person.user_id for person in people]),
    )
    rows = await connection.execute(query.with_for_update())
    return {user_id: (mu, sigma) for user_id, mu, sigma in rows}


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
