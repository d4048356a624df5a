"""A shard waits for its turn to log in before it opens a socket, which would not stay open."""

import pytest

from tests.process.duel import PATIENCE, Duel
from tests.support.loopback import until


# A socket has 4 s to log in, and the turns are more than 5 s apart.
@pytest.mark.parametrize("options", [{"limits": True, "heartbeat": 2}], ids=[""])
async def test_no_login_is_dropped_at_the_start_or_when_sessions_are_lost(rig, ledger):
    gateway, guilds = rig.gateway, [rig.guilds[0], rig.guild(), rig.guild()]
    fleet = [rig.process(shard_count=3, shard_ids=ids).spawn() for ids in ([0, 1], [2])]

    async def all_log_in(logins):
        await until(lambda: len(gateway.identifies) >= logins or gateway.timed_out, 2 * PATIENCE)
        assert (gateway.timed_out, gateway.refused_identifies) == (0, 0)
        for bot in fleet:
            await bot.ready()

    await all_log_in(3)
    fleet[0].drop_gateway(resumable=False)
    await all_log_in(5)

    for guild in guilds:
        await (await Duel.deal(rig, ledger, guild)).flip()
    assert len(gateway.identifies) == 5
    assert not any("Traceback" in bot.output for bot in fleet)
