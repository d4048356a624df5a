"""The morning post, from real processes that are doubled and killed."""

import asyncio

from discord import Permissions

from bot.runtime.calendar import DAY, HOUR
from tests.process.duel import PATIENCE, private_answer
from tests.process.ledger import Ledger


async def test_it_is_posted_once_by_two_processes_and_across_a_kill(rig, either_database):
    ledger, channel, news = Ledger(either_database), rig.channel(), rig.channel()
    ada = rig.member("Ada", permissions=Permissions(manage_guild=True, manage_messages=True).value)
    settings, posts = {"database": either_database, "pictures": False}, f"*/{news.id}/messages"

    async def stored(query):
        async with asyncio.timeout(PATIENCE):
            while not await ledger.rows(query):
                await asyncio.sleep(0.1)

    async def play_and_stop_until_morning(day, *running):
        table = await private_answer(rig.slash(ada, channel, "war daily"))
        rig.click(ada, table, "Play to the end")
        await stored(f"SELECT 1 FROM daily_attempts WHERE day = {day} AND score IS NOT NULL")
        await asyncio.gather(*(each.kill() for each in running))
        rig.skip_time(DAY)

    both = [rig.process(**settings) for _ in range(2)]
    today = rig.skip_to_noon()
    await both[0].start()
    await private_answer(rig.slash(ada, channel, "war-admin daily", channel=news))
    await play_and_stop_until_morning(today, both[0])

    held = rig.faults.hold("POST", posts)
    await asyncio.gather(*(each.start() for each in both))
    await held.hit(timeout=PATIENCE)
    held.release()
    await stored(f"SELECT 1 FROM morning_posts WHERE day = {today + 1}")
    assert (
        len([call for call in rig.requests if call.path.endswith(posts[1:])]) == 2
    )  # Look, and post.
    await play_and_stop_until_morning(today + 1, *both)

    rig.faults.clear()
    held = rig.faults.hold("POST", posts)
    await both[0].start()
    await held.hit(timeout=PATIENCE)
    await both[0].kill()
    held.release()
    await rig.message_in(news, lambda _: len(news.messages) == 2, PATIENCE)
    rig.skip_time(HOUR)
    await both[1].start()
    await stored(f"SELECT 1 FROM morning_posts WHERE day = {today + 2}")
    assert len(news.messages) == 2
