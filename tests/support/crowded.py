"""A server with a history, written straight into its database."""

import random
import sqlite3
from contextlib import closing

from bot.engine.computer import Level
from bot.engine.modes import Mode
from bot.runtime.calendar import DAY

SCRIPTS = ["Alexandria the Magnificent XIV", "Дмитрий", "さくら", "محمد علي", "김민준", "Νίκος"]
SCRIPTS += ["प्रिया", "สมชาย", "王小明 🎴", "דוד"]
_RESULT = "match_id, seat, guild_id, user_id, mode, ended_at, ranked, place, outcome, wars_won"
_RESULT += ", biggest_pot, rating_before, rating_after"


def crowd(club, players, matches):
    """Two days of play. The first names play most, and Alice least."""
    chance, guild, now = random.Random(1), club.guild.id, club.env.now().timestamp()
    names = [*SCRIPTS, *(f"Member {n}" for n in range(players))][: players - 1]
    members = {10**17 + n: name for n, name in enumerate(names)} | {club.alice.id: "Alice"}
    keenness, results, deals = [1 / (n + 3) ** 2 for n in range(players)], [], set()
    idle = [*members]
    for number in range(matches):
        pair = chance.choices([*members], keenness, k=2)
        pair[1] = idle.pop() if idle else pair[1]
        pair[1] = -1 if pair[0] == pair[1] else pair[1]
        at, drawn = now - 2 * DAY * (1 - number / matches), number % 20 == 19
        for seat, user in enumerate(pair):
            how = (1, "draw") if drawn else (seat + 1, ["win", "loss"][seat])
            feats = chance.randrange(6), chance.randrange(2, 30), 1_000, 1_020 - 40 * seat
            results.append((f"m{number}", seat, guild, user, "wild", at, 1, *how, *feats))
        deals.add((chance.choice([*members]), int(at // DAY)))
    with closing(sqlite3.connect(club.config.database)) as database, database:

        def add(table, rows):
            for row in rows:
                database.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)

        add("servers (guild_id)", [(guild,)])
        add("members", [(guild, *member, chance.gauss(25, 3), 3) for member in members.items()])
        add(f"results ({_RESULT})", results)
        scores = [(*deal, chance.randrange(52), chance.randrange(100), 1) for deal in sorted(deals)]
        add("daily_attempts (user_id, day, score, skill, begun_at)", scores)
        add("daily_entries", [(guild, day, user, 0, 0) for user, day in deals])


def honour(club, member):
    """Give them every line that a profile can have: a career, titles, contests and a new rating."""
    guild, now = club.guild.id, club.env.now().timestamp()
    club.sql("DELETE FROM results WHERE user_id = ?", member.id)
    club.sql("UPDATE results SET user_id = ? WHERE user_id = ?", member.id, 10**17)
    club.sql("UPDATE members SET user_id = ?, mu = 31 WHERE user_id = ?", member.id, 10**17)
    club.sql("UPDATE results SET rating_before = NULL, rating_after = NULL WHERE id > 4")
    for n, mode in enumerate(Mode):
        club.sql("UPDATE results SET mode = ? WHERE (id + 1) / 2 % 8 = ?", mode.value, n)
    for n, level in enumerate(Level):
        alone = "ranked = 0, level = ?"
        club.sql(f"UPDATE results SET {alone} WHERE (id + 1) / 2 % 23 = 5 + ?", level.value, n)
    for n in range(12):
        club.sql("INSERT INTO titles VALUES (?, ?, ?, 'wild', NULL, ?)", n, guild, member.id, now)
        contest = "id, guild_id, winner_id, series, plan, stage, ends_at, seq, told, settled, spent"
        values = "?, ?, ?, '', '', 'ended', 1, 0, 0, 1, ''"
        club.sql(f"INSERT INTO contests ({contest}) VALUES ({values})", n, guild, member.id)
        attempt = "contest_attempts (contest_id, user_id, deal, name, skill, ended_at)"
        club.sql(f"INSERT INTO {attempt} VALUES (?, ?, 0, '', 70, ?)", n, member.id, now - n * DAY)
        day = int(now // DAY) - n
        club.sql(
            "INSERT INTO daily_attempts (user_id, day, score, skill) VALUES (?, ?, 9, 80)",
            member.id,
            day,
        )
        club.sql("INSERT INTO daily_entries VALUES (?, ?, ?, 0, 0)", guild, day, member.id)
