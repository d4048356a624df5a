"""Histories written straight into a server's database, and the report that is asked for them."""

import csv
import io
import random

from sqlalchemy import insert

from bot.storage import schema, servers
from tests.support.club import text_of

SCRIPTS = ["Zoë Ångström", "Дмитрий", "Αλέξανδρος", "محمد علي", "שרה כהן", "山田太郎", "김민준"]
SCRIPTS += ["สมชาย", "प्रिया"]
FIRST_ID, DAY = 1_234_567_890_123_456_789, 86_400


def history(now, players, count, days=120, seed=1, crowds=True):
    """Rows of `results`. A tenth of the matches are the first player's farm, if it has two."""
    chance, rows = random.Random(seed), []
    for number, ago in enumerate(sorted((chance.random() for _ in range(count)), reverse=True)):
        size = chance.choice([1, 2, 2, 2, 3]) if crowds else 2
        people = chance.sample(players, min(size, len(players)))
        if farmed := len(players) > 1 and number % 10 == 0:
            people = players[:2]
        seats = chance.sample([*people, None], 2) if len(people) == 1 else people
        match = {"match_id": f"{number:07}E12", "ended_at": now - ago * days * DAY}
        match |= {"mode": chance.choice(["wild", "wild", "classic", "hand"]), "variant": None}
        match |= {"rounds": 10 if farmed else chance.randint(11, 60), "ranked": len(people) > 1}
        match |= {"level": chance.choice(["easy", "hard"]), "wars_won": 0, "biggest_pot": 2}
        for seat, user_id in enumerate(seats):
            rating = chance.randint(900, 1400) if user_id and len(people) > 1 else None
            row = {"seat": seat, "user_id": user_id, "place": seat + 1}
            row |= {"outcome": "loss" if seat else "win", "resigned": farmed and seat == 1}
            row |= {"cards": chance.randint(0, 12) if seat else chance.randint(27, 40)}
            rows.append(match | row | {"rating_before": rating, "rating_after": rating})
    return rows


async def store(club, names, rows, **tables):
    here = {"guild_id": club.guild.id}
    match = {"live": False, "format": 1, "rules_version": 1, "saved_at": 0, "run_id": ""}
    ids = dict.fromkeys(row["match_id"] for row in rows)
    tables = {
        "members": [{"user_id": id, "name": name} for id, name in names.items()],
        "matches": [match | {"id": id, "downtime": 0} for id in ids],
        "results": rows,
        **tables,
    }
    async with club.env.bot.database.write(None) as connection:
        await servers.ensure(connection, club.guild.id)
        for name, some in tables.items():
            table = getattr(schema, name)
            if some := [row | here if "guild_id" in table.c else row for row in some]:
                await connection.execute(insert(table), some)


def answers(result):
    sent = filter(None, [result.response, *result.followups])
    return list({message.id: message for message in sent}.values())


async def ask(club):
    """Its text, and its CSV files."""
    sent = answers(await club.slash(club.admin, "war-admin report"))
    assert all(message.ephemeral for message in sent)
    return "\n".join(map(text_of, sent)), await files_of(club, sent)


async def files_of(club, sent):
    files = [file for message in sent for file in message.message.attachments]
    return [club.env.backend.cdn.get(file.url) for file in files if file.filename.endswith(".csv")]


def rows_of(files, **how):
    texts = [io.StringIO(file.decode("utf-8-sig"), newline="") for file in files]
    return [row for text in texts for row in csv.DictReader(text, **how)]
