"""Contests, and the attempts at their deals."""

import logging
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import msgspec
from sqlalchemy import (
    ColumnElement,
    Double,
    Integer,
    bindparam,
    case,
    cast,
    exists,
    func,
    insert,
    literal,
    select,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.engine.conflicts import RulesError
from bot.storage import exclusions, servers
from bot.storage.damage import LARGEST_ID, LATEST_TIME, as_text, within
from bot.storage.database import Database, Shards, upsert
from bot.storage.errors import Overtaken
from bot.storage.formats import CONTESTS
from bot.storage.locks import hold_user
from bot.storage.schema import contest_attempts, contests
from bot.storage.transactions import transaction
from cogs.contests.attempts import spent_token
from cogs.contests.contest import (
    LEAGUE_LEADERS,
    LEAGUE_WEEKS,
    MOST_HOSTED,
    Attempt,
    Contest,
    Plan,
    Stage,
    Standing,
    contenders,
    league,
    ranked,
)

_log = logging.getLogger(__name__)
_contest, _attempt = contests.c, contest_attempts.c
GOING = _contest.stage.in_([Stage.WAITING, Stage.OPEN])
_SEQ = func.coalesce(within(_contest.seq, 0, 10**9), 0)
_MESSAGE_ID = within(_contest.message_id, 1, LARGEST_ID)
CHANGED = {"seq": _SEQ + 1, "settled": False}
_HEADING = select(
    *(as_text(_contest.series), as_text(_contest.plan)),
    *(within(_contest[name], 1, LARGEST_ID) for name in ("host_id", "guest_id")),
    as_text(_contest.stage),
    _SEQ,
    within(_contest.shown, 0, 10**9),
    _MESSAGE_ID,
    func.coalesce(within(_contest.told, 0, 10**9), 0),
    _contest.settled,
)
_WEEKS = (
    select(as_text(_contest.id), as_text(_contest.plan))
    .where(_contest.series == bindparam("series"), _contest.stage == Stage.ENDED)
    .where(_contest.ends_at <= bindparam("at"))
    .order_by(_contest.ends_at.desc())
    .limit(LEAGUE_WEEKS)
)
_SOUND = _attempt.user_id.between(1, LARGEST_ID) & _attempt.deal.between(0, 9)
_ATTEMPTS = (
    select(*_attempt["user_id", "deal"], as_text(_attempt.name), _attempt.match_id)
    .add_columns(within(_attempt.skill, 0, 100), within(_attempt.cards, 0, 1_000))
    .where(_SOUND)
    .order_by(_attempt.user_id, _attempt.deal)
)


class TooMany(Exception):
    """Its host has as many open as they may."""


@transaction
async def create(connection: AsyncConnection, contest: Contest) -> bool:
    """False if there is one with its id. Raises TooMany."""
    assert contest.host_id
    hosted = select(func.count()).where(_contest.host_id == contest.host_id, GOING)
    await hold_user(connection, contest.host_id, alone=True)
    if await connection.scalar(select(exists().where(_contest.id == contest.id))):
        return False
    if (await connection.scalar(hosted) or 0) >= MOST_HOSTED:
        raise TooMany
    await servers.ensure(connection, contest.plan.venue.guild_id)
    await _insert(connection, contest)
    return True


async def _insert(connection: AsyncConnection, contest: Contest) -> None:
    row = {name: getattr(contest, name) for name in ("id", "series", "host_id", "guest_id")}
    row |= {"guild_id": contest.plan.venue.guild_id, "ends_at": contest.plan.ends_at}
    row |= {"plan": _stored(contest.plan)}
    row |= {"stage": contest.stage, "seq": 0, "told": 0, "settled": False, "spent": ""}
    await connection.execute(insert(contests), row)


def _stored(plan: Plan) -> str:
    return CONTESTS.stamped(msgspec.json.encode(plan).decode())


async def find(database: Database, id: str, only: int | None = None) -> Contest | None:
    """With everyone's attempts, or `only` one user's."""
    async with database.read() as connection:
        return await find_in(connection, id, only)


async def find_in(connection: AsyncConnection, id: str, only: int | None = None) -> Contest | None:
    if (row := (await connection.execute(_HEADING.where(_contest.id == id))).first()) is None:
        return None
    series, text, host_id, guest_id, stage, *card = row
    if (read := _decoded(id, text, stage)) is None:
        return None
    plan, stage = read
    theirs = _ATTEMPTS.where(_attempt.contest_id == id)
    rows = await connection.execute(theirs.where(_attempt.user_id == only) if only else theirs)
    attempts = [Attempt(*row) for row in rows]
    excluded = await exclusions.known_in(connection, plan.venue.guild_id)
    contest = Contest(id, series, plan, host_id, guest_id, stage, *card)
    return replace(contest, attempts=attempts, excluded=excluded)


def _decoded(id: str, text: str, stage: str) -> tuple[Plan, Stage] | None:
    try:
        plan = msgspec.json.decode(CONTESTS.checked(text), type=Plan)
        _ = plan.rules
        return plan, Stage(stage)
    except (msgspec.DecodeError, RulesError, ValueError):  # Its message could quote a seed.
        _log.error("Contest %s cannot be read", id)
        return None


async def league_leaders(database: Database, contest: Contest) -> list[Standing]:
    """The top of the league, over the latest weeks of its series up to this one."""
    async with database.read() as connection:
        run, which = connection.execute, {"series": contest.series, "at": contest.plan.ends_at}
        deals = {
            id: read[0].deals
            for id, text in reversed((await run(_WEEKS, which)).all())
            if (read := _decoded(id, text, Stage.ENDED)) and read[0].deals
        }
        if not deals:
            return []
        counted = _attempt.contest_id.in_(deals)
        unrounded = func.sum(cast(_attempt.skill, Double) / case(deals, value=_attempt.contest_id))
        sums = select(_attempt.user_id, unrounded).group_by(_attempt.user_id)
        rows = await run(sums.where(counted, _SOUND, _attempt.skill.between(0, 100)))
        near = contenders({user: skill for user, skill in rows if user not in contest.excluded})
        theirs = _ATTEMPTS.add_columns(_attempt.contest_id)
        weeks: dict[str, list[Attempt]] = {id: [] for id in deals}
        for *attempt, id in await run(theirs.where(counted, _attempt.user_id.in_(near))):
            weeks[id].append(Attempt(*attempt))
    return league(ranked(attempts, deals[id]) for id, attempts in weeks.items())[:LEAGUE_LEADERS]


async def going_in(database: Database, series: str) -> Contest | None:
    """The one of a series that is open, or waiting for its day."""
    async with database.read() as connection:
        return await _going_in(connection, series)


async def _going_in(connection: AsyncConnection, series: str) -> Contest | None:
    query = select(as_text(_contest.id)).where(_contest.series == series, GOING)
    id = await connection.scalar(query)
    return await find_in(connection, id) if id else None


async def unsettled(database: Database, shards: Shards) -> list[tuple[str, int | None, float]]:
    """Each with its card, and when it needs a look: at its end if it is idle, or else at 0."""
    idle = (_contest.stage == Stage.OPEN) & (_contest.shown == _contest.seq)
    due = case((idle, within(_contest.ends_at, 0, LATEST_TIME)))
    query = select(as_text(_contest.id), _MESSAGE_ID, due)
    query = query.where(~_contest.settled, shards.own(_contest.guild_id))
    async with database.long_read() as connection:
        return [(id, card, at or 0) for id, card, at in await connection.execute(query)]


async def change(
    database: Database, id: str, *provided: ColumnElement[bool], **values: Any
) -> bool:
    statement = update(contests).where(_contest.id == id, *provided).values(values)
    return bool(await database.change(statement))


async def open_now(database: Database, id: str) -> None:
    await change(database, id, _contest.stage == Stage.WAITING, stage=Stage.OPEN, **CHANGED)


@transaction
async def stop(connection: AsyncConnection, series: str, at_once: bool) -> list[str]:
    """No week follows, and an open one plays on unless `at_once`. Returns those that changed."""
    weeks = select(as_text(_contest.id)).where(_contest.series == series).order_by(_contest.id)
    # Wait for a week that is just ending, so that the one after it is seen.
    await connection.execute(weeks.with_for_update())
    if (going := await _going_in(connection, series)) is None:
        return []
    this = update(contests).where(_contest.id == going.id)
    if going.stage is Stage.OPEN and not at_once:
        this = this.values(plan=_stored(replace(going.plan, last_week=True)))
    else:
        this = this.values(stage=Stage.CANCELLED, spent="")
    await connection.execute(this)
    # The card of the week before has told of this one.
    latest = weeks.order_by(None).order_by(_contest.ends_at.desc()).limit(2)
    ids = list(await connection.scalars(latest))
    await connection.execute(update(contests).where(_contest.id.in_(ids)).values(CHANGED))
    return ids


async def note_shown(database: Database, id: str, seq: int, message_id: int) -> None:
    newer = func.coalesce(_contest.message_id, 0) <= message_id
    await change(database, id, newer, shown=seq, message_id=message_id)


async def count_told(database: Database, id: str, was: int, now: int) -> bool:
    """False if someone else has."""
    return await change(database, id, _contest.told == was, told=now)


async def settle(database: Database, contest: Contest) -> None:
    await change(database, contest.id, _contest.seq == contest.seq, settled=True)


@transaction
async def end(
    connection: AsyncConnection, id: str, sequel: Callable[[Contest], Contest | None]
) -> None:
    """No score is taken after this, and the next week's contest is saved with it."""
    this = update(contests).where(_contest.id == id)
    ending = this.where(_contest.stage == Stage.OPEN).values(stage=Stage.ENDED, **CHANGED)
    if (await connection.execute(ending)).rowcount and (ended := await find_in(connection, id)):
        await connection.execute(this.values(winner_id=ended.winner_id, spent=""))
        if following := sequel(ended):
            await _insert(connection, following)


async def begin(contest: Contest, attempt: Attempt, connection: AsyncConnection) -> None:
    """Raises Overtaken if they have, or have had, an attempt at that deal."""
    await hold_user(connection, attempt.user_id)
    await exclusions.recognise(connection, contest.plan.venue.guild_id, [attempt.user_id])
    token = spent_token(contest.plan.seeds[0], attempt.user_id)
    row = {"contest_id": contest.id, **attempt._asdict()}
    await upsert(connection, contest_attempts, row, keep_old=True)
    ours = exists().where(_attempt.match_id == attempt.match_id)
    spent = exists().where(_contest.id == contest.id, _contest.spent.contains(token))
    if not await connection.scalar(select(ours & ~spent)):
        raise Overtaken


async def finish(
    id: str, match_id: str, skill: int | None, cards: int, now: float, connection: AsyncConnection
) -> None:
    """It counts only if its contest is still open. An excluded member's is unranked for good."""
    in_time = (_contest.id == id, _contest.stage == Stage.OPEN, _contest.ends_at > now)
    if (await connection.execute(update(contests).where(*in_time).values(CHANGED))).rowcount:
        this = update(contest_attempts).where(_attempt.match_id == match_id)
        guild_id = await connection.scalar(select(_contest.guild_id).where(_contest.id == id))
        score = case(
            (exclusions.not_excluded(guild_id or 0, _attempt.user_id), literal(skill, Integer))
        )
        await connection.execute(this.values(skill=score, cards=cards, ended_at=now))


async def attempt_in(database: Database, match_id: str) -> Attempt | None:
    async with database.read() as connection:
        row = (await connection.execute(_ATTEMPTS.where(_attempt.match_id == match_id))).first()
    return Attempt(*row) if row else None
