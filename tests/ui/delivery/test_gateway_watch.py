"""Telling a stalled gateway from a quiet one, whether or not Discord answers extra heartbeats."""

import discord
import pytest

from bot.ui.delivery.gateway_watch import GatewayWatch


class Line:
    """A clock that the test moves, and one shard's socket."""

    time = 0.0

    def now(self):
        return self.time

    async def send_heartbeat(self):
        pass


@pytest.mark.parametrize(("answers", "stalls"), [(True, 3), (False, 1)])
async def test_every_stall_is_reported_but_quiet_spells_do_not_put_a_deadline_off_for_ever(
    answers, stalls
):
    line, reported = Line(), []
    watch = GatewayWatch(discord.Client(intents=discord.Intents.none()), line)
    watch.on_stall_ended = lambda shard, last_heard: reported.append(last_heard)
    watch._on_frame(0, line)
    for _ in range(3):
        line.time += 10
        assert not await watch.heard_since(0, line.time)
        line.time += 30
        watch._on_frame(0, line)
        await watch.ask(0)
        if answers:
            line.time += 0.1
            watch._on_frame(0, line)
    assert len(reported) == stalls
