"""Time in which the gateway says nothing is not the players' idleness."""

import asyncio
from contextlib import asynccontextmanager

from discord import Permissions

from tests.process.duel import PATIENCE, Duel, is_over, private_answer
from tests.process.ledger import Ledger
from tests.support.loopback import Rig, Switches, until

SHORTEST = {"ping_after": 15, "sit_in_after": 16, "close_after": 600}
SILENCE = 21
NO_EXTRA_ACKS = {"switches": Switches(acks_extra_heartbeats=False), "heartbeat": 3}


@asynccontextmanager
async def waiting_for_bob(folder, heartbeat_timeout=None, **options):
    """If the computer sits in for him, it finishes the match at once."""
    async with Rig(folder, **options) as rig:
        bot = await rig.start(pictures=False, heartbeat_timeout=heartbeat_timeout)
        rights = Permissions(manage_guild=True, manage_messages=True).value
        admin, channel = rig.member("Ada", permissions=rights), rig.channel()
        await private_answer(rig.slash(admin, channel, "war-admin settings", **SHORTEST))
        duel = await Duel.deal(rig, Ledger(bot.settings["database"]), channel)
        await duel.flip()  # Or the match would close without him.
        await duel.click(duel.ann, "Play to the end")
        yield bot, duel
        assert "Traceback" not in bot.output


async def bob_keeps_his_seat(folder, heartbeat_timeout=None, **options):
    async with waiting_for_bob(folder, heartbeat_timeout, **options) as (bot, duel):
        bot.silence_gateway()
        await asyncio.sleep(SILENCE)
        bot.silence_gateway(False)
        if heartbeat_timeout:
            await until(lambda: duel.rig.gateway.resumes, 2 * PATIENCE, "a resume")
        await asyncio.sleep(2.5)

        before = duel.table.now
        assert "Flip" in before.labels, f"{folder.name}: {before.text}"
        duel.click(duel.bob)
        assert len((await duel.moves_on_from(before)).lines) == 2


async def bob_is_replaced(folder, **options):
    async with waiting_for_bob(folder, **options) as (_, duel):
        await duel.table.until(lambda shown: "Flip" not in shown.labels, 2 * PATIENCE)
        assert is_over(duel.table.now), f"{folder.name}: {duel.table.now.text}"


async def test_the_computer_sits_in_after_idleness_but_not_after_silence(tmp_path):
    """The four run side by side, because each takes as long as the shortest idle time."""
    outcomes = await asyncio.gather(
        bob_keeps_his_seat(tmp_path / "unnoticed"),
        bob_keeps_his_seat(tmp_path / "reconnected", heartbeat_timeout=18, **NO_EXTRA_ACKS),
        bob_is_replaced(tmp_path / "idle"),
        bob_is_replaced(tmp_path / "idle-without-extra-acks", **NO_EXTRA_ACKS),
        return_exceptions=True,
    )
    if failures := list(filter(None, outcomes)):
        raise ExceptionGroup("Silence and idleness were confused", failures)
