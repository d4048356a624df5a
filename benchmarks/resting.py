"""A database full of unhurried matches that nobody is playing.

A quarter each are solo matches, chats' matches, daily attempts and contest attempts. All are `wild`
and just dealt. The bot's own code saves one of each kind, and its rows are copied under new ids.
"""

import sqlite3
import time
from contextlib import closing
from dataclasses import replace

from benchmarks import stock
from bot.engine.house_rules import HouseRules
from bot.engine.modes import Mode
from bot.matches import seating
from bot.matches.live import LiveMatches
from bot.matches.match import Pace, Person, Player, Terms, Venue
from bot.matches.settings import TableSettings
from bot.runtime.calendar import DAY
from bot.runtime.clock import Clock
from bot.runtime.jobs import Timers
from bot.storage.database import Shards
from bot.storage.matches import MatchStore
from cogs.contests import attempts
from cogs.contests.contest import Plan
from cogs.contests.queries import _stored
from tests.support.loopback import Rig

_USER, _CHANNEL = 7 * 10**17, 8 * 10**17  # Those of the originals. Each copy's are `n` more.
_A_CONTEST = 50
_RULES = (Mode.WILD, HouseRules(), TableSettings())


async def _originals(rig: Rig) -> list[str]:
    ann, bob = Person(_USER, "Ann"), Player(_USER - 1, "Bob")
    server, chat = Venue(rig.guilds[0].id, _CHANNEL), Venue(-_CHANNEL, _CHANNEL)
    proposed = [
        seating.propose(server, *_RULES, ann, [seating.computer()]),
        seating.propose(chat, *_RULES, ann, [bob]),
        *(attempts.propose(ann, *_RULES, Terms(owner)) for owner in ("daily", "contest")),
    ]
    async with stock.opened(rig) as database:
        live = LiveMatches(MatchStore(database, "stock"), Shards(), Timers(Clock(time.time())))
        opened = [await live.open(replace(each, resting=bool(each.venue))) for each in proposed]
        await live.close()
    assert all(match.game and match.pace is Pace.UNHURRIED for match in opened)
    return [match.id for match in opened]


async def fill(rig: Rig, count: int) -> None:
    originals, now, place = await _originals(rig), time.time(), rig.guilds[0].id
    plan = Plan(Venue(place, _CHANNEL), *_RULES[:2], None, _RULES[2], 24, now, (stock.seed(0),))
    with closing(sqlite3.connect(stock.database_file(rig))) as file, file:
        file.row_factory = sqlite3.Row
        rows = [
            file.execute("SELECT * FROM matches WHERE id = ?", [id]).fetchone() for id in originals
        ]
        file.executescript("DELETE FROM moves; DELETE FROM matches; PRAGMA cache_size = -100000")

        def insert(table: str, **row: object) -> None:
            holes = ", ".join("?" * len(row))
            file.execute(
                f"INSERT INTO {table} ({', '.join(row)}) VALUES ({holes})", [*row.values()]
            )

        for n in range(count):
            row, id, user_id = dict(rows[n % 4]), seating.id_from(str(n)), _USER + n
            for old, new in ((row["id"], id), (_USER, user_id), (_CHANNEL, _CHANNEL + n)):
                row["snapshot"] = row["snapshot"].replace(str(old), str(new))
            row |= {"id": id, "solo_id": row["solo_id"] and user_id}
            row["channel_id"] = row["channel_id"] and _CHANNEL + n
            if n % 4 == 1:
                row["guild_id"] = -row["channel_id"]
                insert("servers", guild_id=row["guild_id"], left_at=now)
            elif n % 4 == 2:
                insert("daily_attempts", user_id=user_id, day=int(now // DAY), match_id=id)
            elif n % 4 == 3:
                contest = f"C{n // 4 // _A_CONTEST}"
                if n // 4 % _A_CONTEST == 0:
                    insert("contests", id=contest, series=contest, guild_id=place, **_open(plan))
                attempt = {"user_id": user_id, "deal": 0, "name": "Ann", "match_id": id}
                insert("contest_attempts", contest_id=contest, **attempt)
            insert("matches", **row)
            insert("moves", match_id=id, seq=0, cause="open", lines="")


def _open(plan: Plan) -> dict[str, object]:
    card = {"seq": 0, "shown": 0, "message_id": 1, "told": 0, "settled": False, "spent": ""}
    return {"plan": _stored(plan), "stage": "open", "ends_at": plan.ends_at, **card}


async def still_live(rig: Rig) -> int:
    with closing(sqlite3.connect(stock.database_file(rig))) as file:
        return int(file.execute("SELECT count(*) FROM matches WHERE live").fetchone()[0])
