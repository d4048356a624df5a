"""Every mode is played to its summary at once, on a Discord that is slow, strict and rationed.

With WAR_FULL_MATCHES=1 the matches have their default lengths, which run to hundreds of rounds.
"""

import asyncio
import os

import pytest

from tests.process.party import Party
from tests.process.pictures import needless_losses
from tests.support.loopback import Switches

MODES = ["speed", "wild", "hand", "classic", "short", "low", "high-stakes", "swap"]
RULES = {} if os.environ.get("WAR_FULL_MATCHES") == "1" else {"rounds": 6}
HARSH = {"latency": (0.1, 0.4), "limits": True}


@pytest.mark.parametrize(
    "options",
    [HARSH | {"switches": Switches()}, HARSH | {"switches": Switches().opposite(), "seed": 1}],
    ids=["usual", "opposite"],
)
async def test_every_mode_reaches_its_summary_with_two_people_and_with_eight(rig, ledger):
    bot = await rig.start()
    parties = [Party(rig, mode, size) for mode in MODES for size in (8, 2)]

    async with asyncio.TaskGroup() as group:
        for party in parties:
            group.create_task(party.play(**RULES))
            await asyncio.sleep(0.3)

    clicked = {label for party in parties for label, _ in party.clicks}
    assert clicked >= {"Join", "Slap", "Wild cards", "My hand", "card", "Flip"}
    assert (await ledger.rows("SELECT count(*) FROM results"))[0][0] == len(MODES) * (8 + 2)
    failed = {str(party): some for party in parties if (some := await party.needless_failures())}
    bare = {str(party): count for party in parties if (count := needless_losses(rig, party.table))}
    troubles = {"failed": failed, "missed": rig.missed, "429": rig.rate_limited, "no picture": bare}
    assert not any(troubles.values()), str(troubles)
    assert "Traceback" not in bot.output
