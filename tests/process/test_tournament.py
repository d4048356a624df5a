"""A full tournament on the strict loopback Discord, with the bot killed between any two steps."""

import asyncio
import random
import re
import sqlite3
from collections import Counter
from contextlib import closing

from discord import Permissions

from tests.support.loopback import CHANNEL_POST, THREADS, Rig, until

PLAYERS = 64


async def play_every_table(rig, members, channel):
    """Everyone who is called to a table plays it to the end, and clicks again if that is lost."""
    while True:
        clicks = []
        for thread in channel.guild.threads:
            for table in thread.messages:
                if "Play to the end" in (shown := table.on_screen).labels:
                    ids = re.findall(r"<@(\d+)>", table.versions[0].content)
                    waiting = [members[int(id)] for id in ids]
                    clicks += [rig.click(member, shown, "Play to the end") for member in waiting]
        await asyncio.gather(*clicks, asyncio.sleep(0.3))


async def test_64_players_get_one_champion_and_no_doubled_thread_or_match(tmp_path):
    chance = random.Random(1)
    async with Rig(tmp_path, limits=True, latency=(0.002, 0.02)) as rig:
        channel, bot = rig.channel(), await rig.start(pictures=False)
        host = rig.member("Host", permissions=Permissions(manage_events=True).value)
        members = {each.id: each for each in (rig.member(f"P{n}") for n in range(PLAYERS))}
        bracket = (await rig.slash(host, channel, "war tournament")).message
        await asyncio.gather(*(rig.click(member, bracket, "Join") for member in members.values()))
        await bracket.until(lambda shown: "64 have joined" in shown.text, 30)
        assert not rig.failed

        # Discord carries these out, and the bot never hears that it did.
        held = rig.faults.delay("POST", THREADS, 0.5)
        await rig.click(host, bracket, "Start")
        await held.hit()
        await bot.restart()
        held = rig.faults.delay("POST", CHANNEL_POST, 0.5)
        await held.hit(timeout=30)
        await bot.restart()
        rig.faults.drop("POST", THREADS, applied=True)

        playing = asyncio.create_task(play_every_table(rig, members, channel))
        for threads in (chance.randint(20, 40), chance.randint(45, 60)):
            await until(lambda least=threads: len(channel.guild.threads) >= least, 90)
            await asyncio.sleep(chance.random() / 10)
            await bot.restart()
        held = rig.faults.delay("POST", f"/channels/{channel.id}/messages", 0.5)
        await held.hit(timeout=90)
        await bot.restart()

        def rows(query):
            with closing(sqlite3.connect(tmp_path / "warbot.db")) as database:
                return database.execute(query).fetchall()

        await until(lambda: not rows("SELECT id FROM tournaments"), 30)
        playing.cancel()
        ((champion,),) = rows("SELECT user_id FROM titles")
        assert [message.now.title for message in channel.messages[1:]] == ["👑 We have a champion"]
        assert channel.notified == [champion]
        assert f"{members[champion].name} wins!" in bracket.now.text

        threads = channel.guild.threads
        assert sorted(int(thread.name.split()[1]) for thread in threads) == list(range(1, PLAYERS))
        assert all(len(set(thread.notified)) == 2 for thread in threads)
        tables = [[m for m in thread.messages if m.now.embeds] for thread in threads]
        assert [len(each) for each in tables] == [1] * (PLAYERS - 1)
        assert rows("SELECT count(*), count(DISTINCT channel_id) FROM matches") == [(63, 63)]
        losses = Counter(user for (user,) in rows("SELECT user_id FROM results WHERE place = 2"))
        assert losses == Counter(members.keys() - {champion})
        assert rig.rate_limited <= 5, "only a process that has just started may not know a limit"
        assert "Traceback" not in bot.output
