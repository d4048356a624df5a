"""200 people in one contest on the strict loopback Discord, with the bot killed as it ends."""

import asyncio

from tests.process.duel import PATIENCE, private_answer
from tests.support.loopback import CHANNEL_POST, Rig, until

PLAYERS = 200
AT_ONCE = 25  # Clicks under way, so that a busy machine still answers each within three seconds.


async def test_200_play_at_once_and_each_is_ranked_and_mentioned_once(tmp_path, either_database):
    async with Rig(tmp_path, limits=True, latency=(0.002, 0.02)) as rig:
        channel, bot = rig.channel(), await rig.start(pictures=False, database=either_database)
        members = [rig.member(f"P{n}") for n in range(PLAYERS)]
        rig.slash(members[0], channel, "war contest", hours=1)
        card = await rig.message_in(channel, lambda shown: "Play" in shown.labels, PATIENCE)
        room = asyncio.Semaphore(AT_ONCE)

        async def play(number, member):
            await asyncio.sleep(number / 40)
            async with room:
                table = await private_answer(rig.click(member, card, "Play"))
            while "Review" not in (shown := table.now).labels:
                await asyncio.sleep(1.5)
                async with room:
                    await rig.click(member, shown, "To next war")
                    await until(lambda then=shown: table.now is not then, PATIENCE)

        await asyncio.gather(*(play(*each) for each in enumerate(members)))
        await card.until(lambda shown: f"and {PLAYERS - 20} more" in shown.text, PATIENCE)
        assert not rig.failed
        assert rig.rate_limited == 0

        await bot.kill()
        rig.skip_time(3_600)
        held = rig.faults.hold("POST", CHANNEL_POST)  # It lands, and the bot never hears.
        await bot.start()
        await held.hit(timeout=PATIENCE)
        await bot.kill()
        held.release()
        await until(lambda: channel.notified, PATIENCE)
        await bot.start()
        await until(lambda: len(channel.notified) >= PLAYERS, PATIENCE)
        await card.until(lambda shown: "🥇" in shown.text, PATIENCE)
        assert sorted(channel.notified) == [member.id for member in members]
        assert "Traceback" not in bot.output
