"""One call that Discord keeps waiting holds up only the part of a tournament that needs it."""

import pytest
from discord import Permissions

from tests.process.duel import PATIENCE
from tests.support.loopback import THREADS, until


@pytest.fixture
async def signed_up(rig):
    channel, _ = rig.channel(), await rig.start(pictures=False)
    host = rig.member("Host", permissions=Permissions(manage_events=True).value)
    bracket = (await rig.slash(host, channel, "war tournament")).message
    players = [rig.member(f"P{number}") for number in range(8)]
    for player in players:
        await rig.click(player, bracket, "Join")
    await bracket.until(lambda shown: "8 have joined" in shown.text, PATIENCE)
    return host, bracket, players


def tables(bracket):
    posted = [message for thread in bracket.channel.guild.threads for message in thread.messages]
    return [message for message in posted if "Flip" in message.now.labels]


async def start_with_one_table(rig, host, bracket):
    """The second thread is kept waiting."""
    rig.faults.delay("POST", THREADS, 0)
    held = rig.faults.hold("POST", THREADS)
    await rig.click(host, bracket, "Start")
    await held.hit()
    await until(lambda: tables(bracket), PATIENCE)
    return held


async def test_the_bracket_goes_on_and_says_why_while_a_thread_is_kept_waiting(rig, signed_up):
    host, bracket, players = signed_up
    held = await start_with_one_table(rig, host, bracket)
    await bracket.until(lambda shown: "making me wait for new threads" in shown.text, PATIENCE)
    (table,) = tables(bracket)
    for player in (players[0], players[7]):
        await rig.click(player, table, "Play to the end")
    await bracket.until(lambda shown: " beat " in shown.text, PATIENCE)
    held.release()
    await until(lambda: len(tables(bracket)) == 3, PATIENCE)
    await bracket.until(lambda shown: "making me wait" not in shown.text, PATIENCE)


async def test_cancelling_closes_its_tables_while_a_thread_is_kept_waiting(rig, signed_up):
    host, bracket, _ = signed_up
    held, guild = await start_with_one_table(rig, host, bracket), bracket.channel.guild
    asked = (await rig.click(host, bracket, "Cancel")).message
    await rig.click(host, asked, "Cancel tournament")
    await bracket.until(lambda shown: "was cancelled" in shown.text, PATIENCE)
    await until(lambda: not tables(bracket), PATIENCE)
    held.release()
    await until(lambda: len(guild.threads) == 2 and not guild.open_threads, PATIENCE)
    assert guild.threads[1].messages == []


async def test_tables_open_and_clicks_are_answered_while_the_bracket_is_kept_waiting(
    rig, signed_up
):
    host, bracket, players = signed_up
    held = rig.faults.hold("PATCH", f"*/messages/{bracket.id}")
    await rig.click(host, bracket, "Start")
    await held.hit()
    await until(lambda: len(tables(bracket)) == 4, PATIENCE)
    for table in tables(bracket)[:2]:
        for player in players:
            if str(player.id) in table.versions[0].content:
                await rig.click(player, table, "Play to the end")
    await until(lambda: len(bracket.channel.guild.threads) == 5, PATIENCE)
    held.release()
    await bracket.until(lambda shown: shown.text.count(" beat ") == 2, PATIENCE)
    assert not rig.failed
