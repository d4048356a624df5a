"""Tables, pings and answers arrive whatever a server allows, in both positions of the switches."""

import asyncio
import re
import sqlite3
from contextlib import closing

import pytest

from tests.process.duel import PATIENCE, Duel, private_answer
from tests.process.pictures import needless_losses
from tests.support.loopback import Kind, Switches, until

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.usefixtures("bot")]


@pytest.fixture(
    scope="module", params=[Switches(), Switches().opposite()], ids=["usual", "opposite"]
)
def options(request):
    return {"switches": request.param}


async def test_timer_edits_keep_the_embed_and_picture_where_the_bot_may_not_post(rig, ledger):
    async def play(denied):
        channel = rig.channel()
        rig.deny(channel, denied)
        duel = await Duel.deal(rig, ledger, channel, mode="speed")
        await duel.start_speed()
        flips = len(duel.table.versions) + 2
        await until(lambda: len(duel.table.versions) >= flips, PATIENCE, "two flips")
        await duel.finish()
        return duel.table

    for table in await asyncio.gather(play("view_channel"), play("send_messages")):
        assert all(shown.embeds or shown.loading for shown in table.versions)
        assert not needless_losses(rig, table)
        assert not [call for call in rig.requests if f"/channels/{table.channel.id}" in call.path]


async def test_a_match_is_played_and_verified_in_text_where_uploads_are_refused(rig, ledger):
    refusing = rig.faults.refuse_uploads()

    duel = await Duel.deal(rig, ledger, rig.guild())
    await duel.flip()
    await duel.finish()
    verdict = await private_answer(rig.slash(duel.ann, duel.table.channel, "war verify"))

    assert re.search("[0-9a-f]{64}", verdict.now.text), "it does not give the seed"
    assert 0 < refusing.hits <= 6  # No more than one for each click and command.


@pytest.mark.parametrize("deferred", [False, True], ids=["prompt", "deferred"])
async def test_a_challenge_notifies_its_guest_once(rig, ledger, deferred):
    ann, bob, channel = rig.member("Ann"), rig.member("Bob"), rig.channel()

    with closing(sqlite3.connect(ledger.database)) as database:
        if deferred:
            database.execute("BEGIN IMMEDIATE")  # The challenge cannot be saved meanwhile.
        answer = await rig.slash(ann, channel, "war play", opponent=bob)
    assert answer.kind is Kind.DEFERRED_MESSAGE or not deferred

    table = await rig.message_in(channel, lambda shown: "Accept" in shown.labels, PATIENCE)
    await until(lambda: channel.notified, 10, "a ping")
    await rig.click(bob, table, "Accept")
    await table.until(lambda shown: "Flip" in shown.labels, PATIENCE)
    assert channel.notified == [bob.id]


async def test_a_command_left_by_an_earlier_program_is_explained_and_removed(rig):
    guild = rig.guild()
    rig.commands.leave_behind(guild, "ping")

    answer = await private_answer(rig.slash(rig.member("Ann"), rig.channel(guild), "ping"))

    assert "earlier program" in answer.now.text
    await until(lambda: not rig.commands.in_guild[guild.id], PATIENCE, "the command to go")
    assert "war" in [command["name"] for command in rig.commands.registered]
