"""Recording how a match came out, and moving ratings in the same transaction."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum

from openskill.models import PlackettLuce
from sqlalchemy import insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.engine.modes import Mode
from bot.storage.damage import within
from bot.storage.database import upsert
from bot.storage.schema import members, results

RATED_MODES = (Mode.WILD, Mode.HAND)  # Elsewhere luck or a fast connection decides.
# A damaged rating reads as none, so its owner starts afresh.
MU, _SIGMA = within(members.c.mu, -1e4, 1e4), within(members.c.sigma, 1e-3, 1e2)

_MODEL = PlackettLuce()
_POINTS_PER_MU = 40  # So that everyone starts at 1,000.


class Outcome(StrEnum):
    WIN = "win"
    LOSS = "loss"
    DRAW = "draw"


@dataclass(frozen=True, slots=True)
class Result:
    match_id: str
    seat: int
    guild_id: int
    user_id: int | None
    name: str
    mode: Mode
    ended_at: float
    ranked: bool  # Two or more people played, so it counts on the leaderboard.
    place: int
    outcome: Outcome
    wars_won: int
    biggest_pot: int


def rating(mu: float) -> int:
    return round(mu * _POINTS_PER_MU)


async def record(seats: Sequence[Result], connection: AsyncConnection) -> None:
    people = [seat for seat in seats if seat.user_id is not None]
    changes: dict[int, tuple[int, int]] = {}
    if people:
        names = [{"guild_id": p.guild_id, "user_id": p.user_id, "name": p.name} for p in people]
        await upsert(connection, members, *names)
    if len(people) > 1 and people[0].mode in RATED_MODES:
        changes = await _rate(connection, people)
    rows = []
    for seat in seats:
        row = asdict(seat)
        del row["name"]
        row["rating_before"], row["rating_after"] = changes.get(seat.seat, (None, None))
        rows.append(row)
    await connection.execute(insert(results), rows)


async def _rate(connection: AsyncConnection, people: list[Result]) -> dict[int, tuple[int, int]]:
    """Each seat's rating before and after. The members' rows are locked by the upsert above."""
    here = members.c.guild_id == people[0].guild_id
    known = await connection.execute(
        select(members.c.user_id, MU, _SIGMA).where(
            here, members.c.user_id.in_([person.user_id for person in people])
        )
    )
    before = {user_id: _MODEL.rating(mu, sigma) for user_id, mu, sigma in known}
    teams = [[before[person.user_id]] for person in people]
    was = [rating(team[0].mu) for team in teams]
    after = _MODEL.rate(teams, ranks=[person.place for person in people])
    changes = {}
    for person, old, (new,) in zip(people, was, after, strict=True):
        theirs = members.update().where(here, members.c.user_id == person.user_id)
        await connection.execute(theirs.values(mu=new.mu, sigma=new.sigma))
        changes[person.seat] = (old, rating(new.mu))
    return changes
