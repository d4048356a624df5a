"""Many servers that have a month's winners and a morning's podium waiting to be posted."""

import sqlite3
import time
from collections import defaultdict
from contextlib import closing
from pathlib import Path

from discord import Permissions

from bot.runtime.calendar import Calendar
from cogs.morning.announcer import next_day
from cogs.standings.boards import Season
from tests.process.duel import private_answer
from tests.support.loopback import Channel, Rig

MONTH, MORNING = "seasons", "daily"  # As their commands are named.
OLD_CHAMPION = 7
_MEMBERS, _MATCHES, _DAYS = 5, 10, 3
_COLUMNS = {
    "servers": "guild_id",
    "members": "guild_id, user_id, name",
    "champions": "guild_id, user_id, role_id",
    "matches": "id, guild_id, live, format, rules_version, saved_at, run_id, downtime",
    "results": "match_id, seat, guild_id, user_id, mode, ended_at, ranked, place, outcome, "
    "wars_won, biggest_pot",
    "daily_attempts": "user_id, day, score, skill",
    "daily_entries": "guild_id, day, user_id, shared",
}


class Servers:
    """Each has a channel for each post, and a role that last month's champion holds."""

    def __init__(self, rig: Rig, count: int) -> None:
        self._rig, self.guilds = rig, [rig.guild() for _ in range(count)]
        self.channels = {post: [*map(rig.channel, self.guilds)] for post in (MONTH, MORNING)}
        self._month = Season.at(time.time(), Calendar()).month - 1
        self._day = next_day(time.time(), Calendar()) - 1
        for guild in self.guilds:
            guild.prizes[guild.id + 2] = {OLD_CHAMPION}

    def store(self) -> None:
        """What they played, into the rig's database, which must have been made."""
        rows, began = defaultdict(list), Season(self._month).span(Calendar()).since
        for guild in self.guilds:
            place, people = guild.id, [guild.id + 10 + each for each in range(_MEMBERS)]
            rows["servers"] += [(place,)]
            rows["members"] += [(place, id, f"Player {id % 997}") for id in people]
            rows["champions"] += [(place, OLD_CHAMPION, *guild.prizes)]
            for number in range(_MATCHES):
                id, at = f"{guild.number}-{number}", began + number * 86_400
                winner = people[max(number % 4 - 1, 0)]
                rows["matches"] += [(id, place, False, 1, 1, at, "", 0)]
                rows["results"] += [
                    (id, seat, place, user_id, "classic", at, True, seat + 1, outcome, 2, 10)
                    for seat, (user_id, outcome) in enumerate(
                        [(winner, "win"), (people[-1], "loss")]
                    )
                ]
            for day in range(self._day, self._day - _DAYS, -1):
                rows["daily_attempts"] += [(id, day, 30, id % 97) for id in people]
                rows["daily_entries"] += [(place, day, id, False) for id in people]
        for table, columns in _COLUMNS.items():
            self._insert(f"{table} ({columns})", rows[table])

    def make_due(self, post: str) -> None:
        where = [(each.guild.id, each.id) for each in self.channels[post]]
        if post == MONTH:
            rows = [(guild, channel, guild + 2, self._month) for guild, channel in where]
            self._insert("seasons (guild_id, channel_id, role_id, month)", rows)
        else:
            rows = [(*each, self._day) for each in where]
            self._insert("morning_posts (guild_id, channel_id, day)", rows)

    async def wake(self, post: str) -> None:
        """An admin looks at the arrangement, and so the running bot sees what is due."""
        rights = Permissions(manage_guild=True, manage_messages=True).value
        admin = self._rig.member("Ada", permissions=rights)
        await private_answer(self._rig.slash(admin, self.channels[post][0], f"war-admin {post}"))

    def call_off(self) -> None:
        with closing(sqlite3.connect(self._file)) as file:
            file.executescript("DELETE FROM seasons; DELETE FROM morning_posts")

    def claimed(self, table: str) -> bool:
        with closing(sqlite3.connect(self._file)) as file:
            return bool(file.execute(f"SELECT count(claimed_at) FROM {table}").fetchone()[0])

    def told(self, post: str) -> list[Channel]:
        return [each for each in self.channels[post] if each.public]

    @property
    def _file(self) -> Path:
        return self._rig.folder / "warbot.db"

    def _insert(self, into: str, rows: list[tuple]) -> None:
        with closing(sqlite3.connect(self._file)) as file, file:
            file.executemany(f"INSERT INTO {into} VALUES ({','.join('?' * len(rows[0]))})", rows)
