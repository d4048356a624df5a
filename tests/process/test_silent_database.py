"""The whole bot, while PostgreSQL's open connections stay open and say nothing."""

import asyncio

from tests.process.duel import PATIENCE, Duel
from tests.process.ledger import Ledger
from tests.process.test_monitor import get
from tests.storage.relay import Relay
from tests.support.loopback import until


async def test_it_refuses_moves_reports_itself_ill_recovers_and_obeys_sigterm(
    rig, postgres, unused_tcp_port
):
    async def health():
        return (await asyncio.wait_for(get(unused_tcp_port, "/healthz"), 10))[0]

    async with Relay(postgres) as relay:
        bot = await rig.start(database=relay.address, monitor_port=unused_tcp_port, pictures=False)
        duel = await Duel.deal(rig, Ledger(postgres))

        relay.silence()
        duel.click(duel.ann)
        assert await health() == 503
        await until(lambda: "Not saved: the database cannot be reached" in bot.output, PATIENCE)
        assert (await duel.saved()).orders == 0

        relay.take_new_connections()
        async with asyncio.timeout(PATIENCE):
            while await health() != 200:
                await asyncio.sleep(0.2)
        assert (await duel.flip()).orders == 2

        relay.silence()
        await duel.click(duel.ann)
        assert await bot.terminate(timeout=15) == 0
    assert "Traceback" not in bot.output
