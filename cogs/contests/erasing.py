"""Taking things out of contests: a member's scores, a forgotten user, and what has grown old."""

from sqlalchemy import ColumnElement, Exists, delete, exists, or_, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.runtime.calendar import DAY
from bot.storage.damage import as_text
from bot.storage.schema import contest_attempts, contests, daily_attempts, matches
from bot.storage.transactions import long_transaction
from cogs.contests.attempts import delete_matches, spent_token
from cogs.contests.queries import CHANGED, GOING, find_in

_contest, _attempt = contests.c, contest_attempts.c
USER_IDS = (_attempt.user_id, _contest.host_id, _contest.guest_id, _contest.winner_id)


def has_scores(guild_id: int, user_id: int) -> Exists:
    there = (_contest.id == _attempt.contest_id) & (_contest.guild_id == guild_id) & ~GOING
    return exists().where(there, _attempt.user_id == user_id, _attempt.skill.is_not(None))


async def remove_scores(connection: AsyncConnection, guild_id: int, user_id: int | None) -> None:
    """Take wins and league points out of a server's standings. An open contest plays on."""
    ended = (_contest.guild_id == guild_id) & ~GOING
    won = _contest.winner_id == user_id if user_id else _contest.winner_id.is_not(None)
    await connection.execute(update(contests).where(ended, won).values(winner_id=None))
    scores = update(contest_attempts).where(
        exists().where(_contest.id == _attempt.contest_id, ended)
        if user_id
        else _attempt.contest_id.in_(select(_contest.id).where(ended))
    )
    theirs = scores.where(_attempt.user_id == user_id) if user_id else scores
    await connection.execute(theirs.values(skill=None, cards=None))


async def erase(connection: AsyncConnection, user_id: int, now: float) -> list[tuple[int, str]]:
    """Returns the open contests whose cards may name them."""
    theirs = _attempt.user_id == user_id
    await delete_matches(connection, select(_attempt.match_id).where(theirs))
    entered = _contest.id.in_(select(_attempt.contest_id).where(theirs))
    named = or_(entered, *(column == user_id for column in USER_IDS[1:]))
    # All in one order, or erasing two people who have hosted each other could deadlock.
    locked = select(_contest.guild_id, as_text(_contest.id), GOING).where(named)
    rows = (await connection.execute(locked.order_by(_contest.id).with_for_update())).all()
    found = [(guild_id, id) for guild_id, id, going in rows if going]
    for _, id in found:
        contest, this = await find_in(connection, id, user_id), _contest.id == id
        token = contest and contest.attempts and spent_token(contest.plan.seeds[0], user_id)
        spent = as_text(_contest.spent) + (f"{token} " if token else "")
        await connection.execute(update(contests).where(this).values(spent=spent, **CHANGED))
    await connection.execute(delete(contest_attempts).where(theirs))
    for column in USER_IDS[1:]:
        await connection.execute(update(contests).where(column == user_id).values({column: None}))
    return found


@long_transaction
async def prune(connection: AsyncConnection, now: float, keep_days: int) -> None:
    """Scores stay. A deal that was left unfinished goes a day after its contest's time is up."""

    def ended_before(time: float) -> ColumnElement[bool]:
        return exists().where(_contest.id == _attempt.contest_id, _contest.ends_at < time)

    kept_from = now - max(keep_days, 1) * DAY
    unscored = _attempt.cards.is_(None) & ended_before(now - DAY)
    old = _attempt.match_id.is_not(None) & ended_before(kept_from)
    # For 8 days its card can stop a weekly one. After an outage, it may have yet to be ended.
    long_over = (_contest.ends_at < now - 8 * DAY) & _contest.settled
    unplayed = ~exists().where(_attempt.contest_id == _contest.id)
    # Deleting a server or a chat takes its contests, but their matches are of no server.
    strays = select(matches.c.id).where(
        matches.c.guild_id.is_(None),
        matches.c.saved_at < kept_from,
        ~exists().where(_attempt.match_id == matches.c.id),
        ~exists().where(daily_attempts.c.match_id == matches.c.id),
    )
    await delete_matches(connection, strays.correlate(None))
    await delete_matches(connection, select(_attempt.match_id).where(unscored | old))
    await connection.execute(delete(contest_attempts).where(unscored))
    await connection.execute(update(contest_attempts).where(old).values(match_id=None))
    await connection.execute(delete(contests).where(long_over, unplayed))
    named = long_over & (_contest.host_id.is_not(None) | _contest.guest_id.is_not(None))
    await connection.execute(update(contests).where(named).values(host_id=None, guest_id=None))
