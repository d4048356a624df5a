"""A server's year, written straight into the database. Every run has new names and results.

For each 50 two-player matches there is a member, and a few members play far more than the rest.
There are as many daily attempts as matches, a contest between two for each 20 matches, and a
weekly contest that a quarter of the members enter. Each match has its badges' rows, and those of
the last month still have a snapshot.
"""

import itertools
import random
import sqlite3
import time
from collections import defaultdict
from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

import msgspec

from benchmarks import stock
from bot.config import Config
from bot.engine.house_rules import HouseRules
from bot.engine.modes import Mode
from bot.matches import snapshot
from bot.matches.match import Venue
from bot.matches.settings import TableSettings
from bot.runtime.calendar import DAY, HOUR
from bot.storage.formats import CONTESTS, SNAPSHOT
from cogs.badges.badges import PLAYED, win_in
from cogs.contests.contest import Plan, Stage
from tests.support.loopback import Channel, Member, Rig

_DAYS = 365
_ALPHABETS = ["aeioubcdfghjklmnprstvwyz"] * 6 + [
    "aeéöüñçłşbdkmrst",
    "аеиоубвгдклмнпрст",
    "山田中川林",
]

_chance = random.Random()


class History(NamedTuple):
    members: list[Member]  # The busiest first. The first quarter have played in every week.
    last_week: str  # The id of a weekly contest that has ended.
    this_week: str
    match_ids: list[str]  # The oldest first.


def stranger(rig: Rig, permissions: int = 0) -> Member:
    name = "".join(_chance.choices(_chance.choice(_ALPHABETS), k=_chance.randint(4, 14))).title()
    return rig.member(name, permissions=permissions, avatar=True, has_app=True)


class _Writer:
    def __init__(self, channel: Channel, members: list[Member]) -> None:
        self.rows = defaultdict[str, list[dict[str, object]]](list)
        self._members, self._now = members, time.time()
        self._venue = Venue(channel.guild.id, channel.id)
        self._here = {"guild_id": channel.guild.id}
        self._weights = list(itertools.accumulate(1 / n for n in range(1, len(members) + 1)))
        self.add("servers")
        for each in members:
            self.add("members", user_id=each.id, name=each.name, mu=_chance.gauss(25, 3), sigma=3)

    def add(self, table: str, **row: object) -> None:
        self.rows[table].append(self._here | row)

    def _some(self, count: int) -> list[Member]:
        found: dict[int, Member] = {}
        while len(found) < count:
            [member] = _chance.choices(self._members, cum_weights=self._weights)
            found[member.id] = member
        return list(found.values())

    def matches(self, count: int) -> None:
        kept_from = self._now - Config().keep_moves_days * DAY
        match = replace(stock.classic(2, stock.seed(0)), venue=self._venue)
        closed = {"channel_id": self._venue.channel_id, "live": False, "run_id": "", "downtime": 0}
        closed |= {"format": SNAPSHOT.format, "rules_version": SNAPSHOT.rules}
        for number in range(count):
            id, at = (
                f"{_chance.getrandbits(40):010X}",
                self._now - _DAYS * DAY * (1 - number / count),
            )
            mode = (Mode.WILD if _chance.random() < 0.6 else _chance.choice(list(Mode))).value
            saved = snapshot.encode(replace(match, id=id)) if at > kept_from else None
            self.add("matches", id=id, saved_at=at, snapshot=saved, **closed)
            day, cards = int(at // DAY), _chance.randrange(27, 53)
            for seat, member in enumerate(self._some(2)):
                theirs = {"match_id": id, "user_id": member.id}
                self.add(
                    "results",
                    **theirs | {"seat": seat, "mode": mode, "ended_at": at, "ranked": True},
                    **{"place": seat + 1, "outcome": ("win", "loss")[seat], "resigned": False},
                    **{"wars_won": _chance.randrange(6), "biggest_pot": _chance.randrange(2, 19)},
                    **{"rating_before": 1_000, "rating_after": (1_008, 992)[seat]},
                    **{"rounds": 40, "cards": (cards, 52 - cards)[seat]},
                )
                for feat in [PLAYED, win_in(Mode(mode))][: 2 - seat]:
                    self.add("badges", **theirs, **_visit(day), feat=feat, is_new=False)

    def daily_attempts(self, count: int) -> None:
        """The busiest member has missed no day but today."""
        today = int(self._now // DAY)
        for day in range(today - _DAYS, today + 1):
            players = {self._members[0], *self._some(count // _DAYS)}
            for member in players - ({self._members[0]} if day == today else set()):
                score = {"score": _chance.randrange(53), "skill": _chance.randrange(101)}
                self.rows["daily_attempts"].append({"user_id": member.id, **_visit(day), **score})
                self.add("daily_entries", day=day, user_id=member.id, shared=False)

    def contests(self, count: int) -> None:
        seeds = (stock.seed(1),)
        plan = Plan(self._venue, Mode.WILD, HouseRules(), None, TableSettings(), 24, 0, seeds)
        for number in range(count):
            opens_at = self._now - DAY * (2 + _DAYS * number / count)
            pair = replace(plan, opens_at=opens_at, pair=True)
            self._contest(f"C{number:X}", f"C{number:X}", pair, self._some(2))
        for week in range(1, 53):
            opens_at = self._now - HOUR - (52 - week) * 7 * DAY
            weekly = replace(plan, opens_at=opens_at, weekly=True, week=week)
            self._contest(f"W{week}", "W1", weekly, self._members[: len(self._members) // 4])

    def _contest(self, id: str, series: str, plan: Plan, players: list[Member]) -> None:
        over = plan.ends_at < self._now
        self.add(
            "contests",
            **{"id": id, "series": series, "ends_at": plan.ends_at, "seq": 0, "spent": ""},
            plan=CONTESTS.stamped(msgspec.json.encode(plan).decode()),
            stage=(Stage.ENDED if over else Stage.OPEN).value,
            **{"winner_id": players[0].id if over else None, "told": over, "settled": over},
        )
        self.rows["contest_attempts"] += [
            {"contest_id": id, "user_id": each.id, "deal": 0, "name": each.name}
            | {"skill": _chance.randrange(101), "cards": _chance.randrange(53)}
            | {"ended_at": plan.opens_at}
            for each in players
        ]


def _visit(day: int) -> dict[str, float]:
    return {"day": day, "begun_at": day * DAY, "day_ends_at": (day + 1) * DAY}


async def write_history(rig: Rig, channel: Channel, matches: int) -> History:
    members = [stranger(rig) for _ in range(matches // 50)]
    writer = _Writer(channel, members)
    writer.matches(matches)
    writer.daily_attempts(matches)
    writer.contests(matches // 20)
    async with stock.opened(rig):
        pass
    with closing(sqlite3.connect(stock.database_file(rig))) as file, file:
        file.execute("PRAGMA cache_size = -200000")
        for table, rows in writer.rows.items():
            holes = ", ".join("?" * len(rows[0]))
            statement = f"INSERT INTO {table} ({', '.join(rows[0])}) VALUES ({holes})"
            file.executemany(statement, (tuple(row.values()) for row in rows))
    return History(members, "W51", "W52", [str(row["id"]) for row in writer.rows["matches"]])
