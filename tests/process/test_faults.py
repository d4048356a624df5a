"""When Discord fails, the move stands, the calls are few, and the table ends up right."""

import asyncio

import pytest

from tests.process.duel import PATIENCE, Duel, decision
from tests.support.loopback import CALLBACK, CHANNEL_MESSAGE

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.usefixtures("bot")]

TROUBLES = {
    "429": lambda faults, *route: faults.fail(*route, status=429),
    "500": lambda faults, *route: faults.fail(*route, status=500),
    "503": lambda faults, *route: faults.fail(*route, status=503),
    "dropped-before": lambda faults, *route: faults.drop(*route),
    "dropped-after": lambda faults, *route: faults.drop(*route, applied=True),
}
each_trouble = pytest.mark.parametrize("trouble", TROUBLES.values(), ids=TROUBLES)


@pytest.fixture(scope="module")
def shared_settings():
    return {"log_level": "debug"}


async def one_click_from_a_flip(rig, ledger):
    duel = await Duel.deal(rig, ledger)
    dealt = duel.table.now
    duel.click(duel.ann)
    waiting = await duel.table.until(lambda shown: shown is not dealt, PATIENCE)
    return duel, waiting, len(rig.requests)


@each_trouble
async def test_a_move_stands_when_its_response_fails(rig, ledger, trouble):
    duel, before, calls = await one_click_from_a_flip(rig, ledger)
    fault = trouble(rig.faults, "POST", CALLBACK)

    answer = await duel.click(duel.bob)

    assert (fault.hits, answer.missed) == (1, False)
    assert len((await duel.moves_on_from(before)).lines) == 1
    assert len((await duel.flip()).lines) == 2
    assert len(rig.requests) - calls <= 3 + 2  # The second flip's two.
    assert duel.table.channel.messages == [duel.table]


@each_trouble
async def test_with_expired_tokens_the_table_is_edited_through_its_channel(rig, ledger, trouble):
    duel = await Duel.deal(rig, ledger, mode="hand")
    panel = await duel.open_hand(duel.ann)
    await duel.click(duel.bob, "Play to the end")
    before, calls = duel.table.now, len(rig.requests)
    rig.expire_tokens()
    fault = trouble(rig.faults, "PATCH", f"/channels/*/messages/{duel.table.id}")

    await duel.pick(panel)

    assert len((await duel.moves_on_from(before)).moves("pick")) == 2
    assert fault.hits == 1
    assert [call.code for call in rig.requests[calls:]].count(50027) == 1
    assert len(rig.requests) - calls <= 4
    await duel.click(duel.ann, "Play to the end")  # So that no retry outlives this test.
    await duel.table.until(lambda shown: "Rematch" in shown.labels, PATIENCE)


@each_trouble
async def test_a_challenge_whose_response_fails_leaves_one_working_table(rig, ledger, trouble):
    ann, bob, channel = rig.member("Ann"), rig.member("Bob"), rig.channel()
    trouble(rig.faults, "POST", CALLBACK)

    answer = await rig.slash(ann, channel, "war play", opponent=bob, mode="classic")

    assert not answer.missed
    async with asyncio.timeout(PATIENCE):
        while "move_table" not in (await ledger.match_in(channel)).causes:
            await asyncio.sleep(0.02)
    table = await rig.message_in(channel, lambda shown: "Accept" in shown.labels, PATIENCE)
    await rig.click(bob, table, "Accept")
    await table.until(lambda shown: "Flip" in shown.labels, PATIENCE)
    assert channel.messages == [table], "a second challenge, or a spinner, was left behind"


async def test_a_move_whose_response_is_late_is_shown_another_way(rig, ledger):
    duel, before, calls = await one_click_from_a_flip(rig, ledger)
    rig.faults.delay("POST", CALLBACK, 3.1)

    late = duel.click(duel.bob)

    assert len((await duel.moves_on_from(before)).lines) == 1
    assert late.refusals == [10062]
    assert len(rig.requests) - calls == 2


async def test_after_an_outage_the_table_catches_up_without_a_click(rig, ledger):
    duel, before, calls = await one_click_from_a_flip(rig, ledger)
    last_resort = rig.faults.drop("PATCH", CHANNEL_MESSAGE, times=None)
    rig.faults.drop("*", "*", times=None)

    duel.click(duel.bob)
    await last_resort.hit(timeout=PATIENCE)
    assert len((await duel.saved()).lines) == 1
    assert decision(duel.table.now) == decision(before)
    rig.faults.clear()

    assert len((await duel.moves_on_from(before)).lines) == 1
    assert len(rig.requests) - calls <= 8


async def test_a_dropped_gateway_resumes_and_a_click_made_meanwhile_counts(rig, ledger, bot):
    duel, before, _ = await one_click_from_a_flip(rig, ledger)
    resumes, logins = rig.gateway.resumes, len(rig.gateway.identifies)

    bot.drop_gateway()
    duel.click(duel.bob)

    assert len((await duel.moves_on_from(before)).lines) == 1
    assert (rig.gateway.resumes, len(rig.gateway.identifies)) == (resumes + 1, logins)


async def test_a_purged_table_comes_back(rig, ledger):
    duel = await Duel.deal(rig, ledger)
    await duel.flip()
    channel, before = duel.table.channel, duel.table.now

    rig.purge(channel)

    duel.table = await rig.message_in(channel, lambda shown: "Flip" in shown.labels, PATIENCE)
    assert decision(duel.table.now) == decision(before)
    assert len((await duel.flip()).lines) == 2
    assert channel.messages == [duel.table]


async def test_the_debug_log_holds_no_token_and_no_snapshot(rig, ledger, bot):
    for trouble in ("429", "dropped-before", "dropped-after"):
        duel, before, _ = await one_click_from_a_flip(rig, ledger)
        TROUBLES[trouble](rig.faults, "POST", CALLBACK)
        TROUBLES[trouble](rig.faults, "PATCH", "*")
        duel.click(duel.bob)
        saved = await duel.moves_on_from(before)
        rig.faults.clear()

    assert "WARNING" in bot.output
    for secret in (rig.token, "token-", saved.game.chance.seed, '"pile"', "pile="):
        assert secret not in bot.output


async def test_a_response_that_hangs_is_given_up_and_the_table_goes_on(rig, ledger):
    duel, before, _ = await one_click_from_a_flip(rig, ledger)
    rig.faults.delay("POST", CALLBACK, 2 * PATIENCE)
    duel.click(duel.bob)
    assert len((await duel.moves_on_from(before)).lines) == 1
