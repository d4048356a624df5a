"""A tournament's sign-up on the strict loopback Discord, on both databases and across kills."""

import asyncio
from datetime import UTC, datetime, timedelta

from discord import Permissions

from tests.process.duel import PATIENCE
from tests.support.loopback import CHANNEL_POST, until

ORGANISER = Permissions(manage_events=True).value


async def opened(rig, channel, **options):
    """A slow answer is deferred, and has no buttons at first."""
    rig.slash(rig.member("Host", permissions=ORGANISER), channel, "war tournament", **options)
    return await rig.message_in(channel, lambda shown: "Join" in shown.labels, PATIENCE)


async def test_of_70_joins_at_once_64_get_in_and_the_rest_are_told(rig, either_database):
    bot, channel = await rig.start(pictures=False, database=either_database), rig.channel()
    sign_up = await opened(rig, channel)
    members = [rig.member(f"P{number}x") for number in range(70)]
    await asyncio.gather(*(rig.click(member, sign_up, "Join") for member in members))
    await sign_up.until(lambda shown: "64 have joined" in shown.text, PATIENCE)
    assert sum(member.name in sign_up.now.text for member in members) == 64
    await until(lambda: sum("is full" in str(each.body) for each in rig.requests) == 6, PATIENCE)
    assert "Traceback" not in bot.output


async def test_64_entrants_are_reminded_once_by_two_processes_and_across_a_kill(
    rig, either_database
):
    settings = {"pictures": False, "database": either_database, "clock": -5 * 86_400}
    bot, channel = await rig.start(**settings), rig.channel()
    typed = f"{datetime.now(UTC) + timedelta(hours=1):%A %H:%M}"
    sign_up = await opened(rig, channel, name="Friday Cup", starts_at=typed)
    members = [rig.member(f"P{number}") for number in range(64)]
    await asyncio.gather(*(rig.click(member, sign_up, "Join") for member in members))
    await sign_up.until(lambda shown: "64 have joined" in shown.text, PATIENCE)
    await bot.kill()

    rig.skip_time(52 * 60)
    held = rig.faults.hold("POST", CHANNEL_POST)  # It arrives, and the bot never hears so.
    await bot.start()
    await held.hit(timeout=PATIENCE)
    await bot.kill()
    held.release()
    await until(lambda: channel.notified, PATIENCE)
    bots = [await bot.start()]
    if str(either_database).startswith("postgresql"):
        bots.append(await rig.start(**settings))
    await rig.click(members[0], sign_up, "Leave")
    await sign_up.until(lambda shown: "63 have joined" in shown.text, PATIENCE)
    for each in bots:
        await each.kill()

    rig.skip_time(10 * 60)
    await bot.start()
    await until(lambda: channel.guild.threads, PATIENCE)
    assert "(Friday Cup)" in channel.guild.threads[0].name
    assert [each.now.title for each in channel.messages[1:]] == ["🔔 Friday Cup · Wild Card War"]
    assert sorted(channel.notified) == [member.id for member in members]
    assert not any("Traceback" in each.output for each in bots)
