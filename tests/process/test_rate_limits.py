"""The bot keeps below Discord's global limit, and recovers when it is told to wait."""

import asyncio

import pytest

from tests.process.duel import PATIENCE, Duel, round_of
from tests.support.loopback import CHANNEL_MESSAGE, until


async def test_channel_calls_go_on_after_a_long_global_429(rig, ledger):
    await rig.start(pictures=False)
    duels = [await Duel.deal(rig, ledger, mode="speed") for _ in range(2)]
    for duel in duels:
        await duel.start_speed()
        await asyncio.sleep(1)  # So that one table meets the 429 before the other calls.
    rig.expire_tokens()

    await rig.faults.limit_globally("PATCH", CHANNEL_MESSAGE, 22).hit()

    goals = [round_of(duel.table.now) + 2 for duel in duels]
    for duel, goal in zip(duels, goals, strict=True):
        await duel.reaches_round(goal, 22 + PATIENCE)
    assert rig.rate_limited <= len(duels)


@pytest.mark.parametrize("options", [{"limits": True}], ids=[""])
async def test_four_hundred_unattended_speed_wars_draw_no_429_and_hold_up_nothing(rig, ledger):
    bot = await rig.start(pictures=False)
    attended, wars = await Duel.deal(rig, ledger), []
    for _ in range(20):
        guild = rig.guild()
        deals = [Duel.deal(rig, ledger, guild, mode="speed", computer=True) for _ in range(20)]
        wars += await asyncio.gather(*deals)
    for first in range(0, len(wars), 20):
        await asyncio.gather(*(war.start_speed() for war in wars[first : first + 20]))

    await bot.restart()
    mark = len(rig.requests)

    def edited():
        return [call.path for call in rig.requests[mark:] if call.method == "PATCH"]

    await until(lambda: len(edited()) > 90, PATIENCE, "the Speed Wars to go on")
    channel, before = attended.table.channel, len(edited())
    rig.purge(channel)
    await rig.message_in(channel, lambda shown: "Flip" in shown.labels, PATIENCE)
    overtaken_by = len(edited()) - before
    await until(
        lambda: rig.rate_limited or len(set(edited())) == len(wars), 2 * PATIENCE, "every table"
    )

    assert rig.rate_limited == 0
    assert overtaken_by < 90  # At the back of the queue it would be about 300.
    assert "Traceback" not in bot.output
