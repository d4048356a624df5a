"""A league's leaders are found without ranking everyone in every week."""

import random
from dataclasses import replace

from sqlalchemy import insert

from bot.engine.house_rules import HouseRules
from bot.engine.modes import Mode
from bot.matches.settings import TableSettings
from bot.matches.view import Venue
from bot.storage.schema import contest_attempts, exclusions
from cogs.contests import queries
from cogs.contests.contest import (
    LEAGUE_LEADERS,
    LEAGUE_WEEKS,
    Attempt,
    Contest,
    Plan,
    Stage,
    contenders,
    league,
    ranked,
)

PLAN = Plan(Venue(1, 2), Mode.WILD, HouseRules(), None, TableSettings(), 24, 0, ("a", "b"))


async def test_the_leaders_are_those_of_a_plain_count_and_few_others_are_ranked(
    database, monkeypatch
):
    chance, ever_ranked = random.Random(1), set()
    for week in range(LEAGUE_WEEKS + 1):
        plan = replace(PLAN, opens_at=week)
        await queries.create(database, Contest(f"W{week}", "W0", plan, 9, stage=Stage.ENDED))
        attempts = [
            Attempt(user, deal, f"{user} in {week}", None, 99 - user // 3 - chance.randrange(3), 9)
            for user in range(1, 60)
            for deal in range(2)
        ]
        rows = [{"contest_id": f"W{week}", **each._asdict()} for each in attempts]
        async with database.write() as connection:
            await connection.execute(insert(contest_attempts), rows)
    async with database.write() as connection:
        row = {"guild_id": 1, "token": "t", "user_id": 2, "told": True}
        await connection.execute(insert(exclusions), row)
    weeks = [await queries.find(database, f"W{week + 1}") for week in range(LEAGUE_WEEKS)]

    def counting(attempts, deals):
        ever_ranked.update(each.user_id for each in attempts)
        return ranked(attempts, deals)

    monkeypatch.setattr(queries, "ranked", counting)
    leaders = await queries.league_leaders(database, weeks[-1])
    assert leaders == league(week.ranking for week in weeks)[:LEAGUE_LEADERS]
    assert LEAGUE_LEADERS <= len(ever_ranked) < 2 * LEAGUE_LEADERS


def test_whoever_could_draw_level_by_rounding_is_a_contender():
    ahead = dict.fromkeys(range(LEAGUE_LEADERS), 50.5 * LEAGUE_WEEKS)
    near = contenders(ahead | {100: 49.5 * LEAGUE_WEEKS, 101: 49 * LEAGUE_WEEKS})
    assert near == [*ahead, 100]
