"""Many servers' posts are made side by side, behind other calls, and each once."""

import pytest

from benchmarks import stock
from tests.process.duel import PATIENCE
from tests.support.announcements import MONTH, MORNING, Servers
from tests.support.loopback import until


@pytest.mark.parametrize("post", [MONTH, MORNING])
async def test_servers_are_told_side_by_side_and_once_across_a_kill(rig, post):
    servers = Servers(rig, 14)
    async with stock.opened(rig):
        servers.store()
    servers.make_due(post)
    held = [rig.faults.hold("POST", f"*/{each.id}/messages") for each in servers.channels[post][:6]]
    bot = await rig.start(pictures=False)
    await until(lambda: len(servers.told(post)) == 8, PATIENCE, "the posts that are not held")
    for each in held:
        await each.hit(timeout=PATIENCE)

    await bot.kill()
    for each in held:
        each.release()
    await until(lambda: len(servers.told(post)) == 14, PATIENCE, "the posts that were held")
    rig.skip_time(120)
    await bot.start()
    table = "seasons" if post == MONTH else "morning_posts"
    await until(lambda: not servers.claimed(table), PATIENCE, "every post to be marked as made")

    assert [len(each.messages) for each in servers.channels[post]] == [1] * 14
    if post == MONTH:
        assert all([*guild.prizes.values()] == [{guild.id + 10}] for guild in servers.guilds)
