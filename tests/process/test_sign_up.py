"""A tournament's sign-up on the strict loopback Discord, on both databases and across kills."""

import asyncio
from datetime import UTC, datetime, timedelta

from discord import Permissions

from tests.support.loopback import CHANNEL_POST, until

ORGANISER = Permissions(manage_events=True).value


async def test_of_70_joins_at_once_64_get_in_and_the_rest_are_told(rig, either_database):
    bot, channel = await rig.start(pictures=False, database=either_database), rig.channel()
    host = rig.member("Host", permissions=ORGANISER)
    sign_up = (await rig.slash(host, channel, "war tournament")).message
    members = [rig.member(f"P{number}x") for number in range(70)]
    await asyncio.gather(*(rig.click(member, sign_up, "Join") for member in members))
    await sign_up.until(lambda shown: "64 have joined" in shown.text, 30)
    assert sum(member.name in sign_up.now.text for member in members) == 64
    await until(lambda: sum("is full" in str(each.body) for each in rig.requests) == 6)
    assert "Traceback" not in bot.output


async def test_64_entrants_are_reminded_once_by_two_processes_and_across_a_kill(
    rig, either_database
):
    settings = {"pictures": False, "database": either_database, "clock": -5 * 86_400}
    bot, channel = await rig.start(**settings), rig.channel()
    host = rig.member("Host", permissions=ORGANISER)
    typed = f"{datetime.now(UTC) + timedelta(hours=1):%A %H:%M}"
    opened = await rig.slash(host, channel, "war tournament", name="Friday Cup", starts_at=typed)
    members = [rig.member(f"P{number}") for number in range(64)]
    await asyncio.gather(*(rig.click(member, opened.message, "Join") for member in members))
    await opened.message.until(lambda shown: "64 have joined" in shown.text, 30)
    await bot.kill()

    rig.skip_time(52 * 60)
    held = rig.faults.delay("POST", CHANNEL_POST, 0.5)  # It arrives, and the bot never hears so.
    await bot.start()
    await held.hit(timeout=30)
    await bot.kill()
    await until(lambda: channel.notified)
    bots = [await bot.start()]
    if str(either_database).startswith("postgresql"):
        bots.append(await rig.start(**settings))
    await rig.click(members[0], opened.message, "Leave")
    await opened.message.until(lambda shown: "63 have joined" in shown.text, 30)
    for each in bots:
        await each.kill()

    rig.skip_time(10 * 60)
    await bot.start()
    await until(lambda: channel.guild.threads, 30)
    assert "(Friday Cup)" in channel.guild.threads[0].name
    assert [each.now.title for each in channel.messages[1:]] == ["🔔 Friday Cup · Wild Card War"]
    assert sorted(channel.notified) == [member.id for member in members]
    assert not any("Traceback" in each.output for each in bots)
