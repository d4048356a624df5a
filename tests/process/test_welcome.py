"""The welcome and the status line, over a real gateway connection."""

import pytest

from tests.process.duel import PATIENCE, Duel
from tests.support.loopback import until


@pytest.mark.parametrize("settings", [{}, {"shard_count": 2}], ids=["whole", "sharded"])
async def test_one_welcome_and_a_status_line_outlast_lost_sessions_and_restarts(
    rig, ledger, settings
):
    gateway, guild = rig.gateway, rig.guild(has_bot=False)
    channel, old = rig.channel(guild), rig.channel()
    bot = await rig.start(pictures=False, **settings)
    shards = len(gateway.identifies)

    rig.add_bot(guild)
    await until(lambda: channel.messages, PATIENCE)
    bot.drop_gateway(resumable=False)
    await until(lambda: len(gateway.identifies) == 2 * shards, 2 * PATIENCE)
    await bot.ready()
    await bot.restart()
    await (await Duel.deal(rig, ledger, guild)).flip()

    assert (len(channel.messages), len(old.messages)) == (1, 0)
    assert {login.presence["game"]["state"] for login in gateway.identifies} == {"⚔️ /war help"}
