"""The picture stays on the table, whatever Discord does with an edit that uploads nothing."""

import pytest

from tests.process.duel import Duel
from tests.process.pictures import needless_losses
from tests.support.loopback import Switches, until

POSITIONS = {
    f"{'kept' if kept else 'lost'}-{'listed' if listed else 'hidden'}": {
        "switches": Switches(response_keeps_picture=kept, lists_embedded_files=listed)
    }
    for kept in (True, False)
    for listed in (True, False)
}


@pytest.mark.parametrize("options", POSITIONS.values(), ids=POSITIONS)
async def test_a_click_that_turns_no_card_leaves_the_picture_there(rig, ledger):
    await rig.start()
    duel = await Duel.deal(rig, ledger)
    uploads = 0

    for _ in range(3):
        before = duel.table.now
        await duel.click(duel.ann)
        waiting = await until(
            lambda before=before: duel.table.now is not before and duel.table.now.picture,
            10,
            "the picture",
        )
        uploads += waiting != before.picture
        await duel.click(duel.bob)
        await duel.moves_on_from(before)

    assert not needless_losses(rig, duel.table)
    can_keep = rig.switches.response_keeps_picture or rig.switches.lists_embedded_files
    assert uploads == (0 if can_keep else 3)
