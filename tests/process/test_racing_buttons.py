"""A button that races by nature keeps one id, so a click from a screen that is behind works."""

import asyncio

import pytest

from tests.process.duel import PATIENCE, Duel, is_over, private_answer, round_of

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.usefixtures("bot")]

RACING = {"Slap", "Join", "Leave", "Start", "Cancel", "Play to the end", "Wild cards", "My hand"}


def racing_ids(table):
    buttons = [button for shown in table.versions for button in shown.buttons]
    return {button["custom_id"] for button in buttons if button["label"] in RACING}


async def open_lobby(rig):
    """The host, and the lobby as it was before a computer and a guest sat down."""
    host, channel = rig.member("Host"), rig.channel()
    rig.slash(host, channel, "war play")
    lobby = await rig.message_in(channel, lambda shown: "Join" in shown.labels, PATIENCE)
    await rig.click(host, lobby, "Add computer")
    early = await lobby.until(lambda shown: "Start" in shown.labels, PATIENCE)
    await rig.click(host, lobby, "Add computer")
    await rig.click(rig.member("Guest"), lobby, "Join")
    await lobby.until(lambda shown: "Guest" in shown.text, PATIENCE)
    return host, lobby, early


async def test_a_lobby_is_joined_left_and_started_from_an_old_screen(rig):
    host, lobby, early = await open_lobby(rig)
    people = [rig.member(f"Player {number}") for number in range(4)]

    for person in people:
        assert not (await rig.click(person, early, "Join")).failed
        await lobby.until(lambda shown, person=person: person.name in shown.text, PATIENCE)
    assert "Join" in lobby.now.labels
    await private_answer(rig.click(rig.member("Ninth"), early, "Join"))
    assert not (await rig.click(people[0], early, "Leave")).failed
    await lobby.until(lambda shown: people[0].name not in shown.text, PATIENCE)
    assert not (await rig.click(host, early, "Start")).failed

    dealt = await lobby.until(lambda shown: "Flip" in shown.labels, PATIENCE)
    assert "Ninth" not in dealt.text
    assert all(custom_id.endswith(":0:0") for custom_id in racing_ids(lobby))


async def test_a_lobby_is_cancelled_from_an_old_screen(rig):
    host, lobby, early = await open_lobby(rig)

    assert not (await rig.click(host, early, "Cancel")).failed

    await lobby.until(lambda shown: not shown.labels, PATIENCE)


async def test_wild_cards_opens_from_the_screen_before_a_flip(rig, ledger):
    duel = await Duel.deal(rig, ledger, mode="wild")
    dealt = duel.table.now
    await duel.flip()

    panel = await private_answer(rig.click(duel.ann, dealt, "Wild cards"))

    assert len(panel.now.buttons) == 4  # Three wilds, and Refresh.


async def test_my_hand_opens_from_the_screen_before_a_round(rig, ledger):
    duel = await Duel.deal(rig, ledger, mode="hand")
    dealt = duel.table.now
    for who in (duel.ann, duel.bob):
        await duel.pick(await duel.open_hand(who))
    await duel.moves_on_from(dealt)

    panel = await private_answer(rig.click(duel.ann, dealt, "My hand"))

    assert panel.now.labels


async def test_play_to_the_end_counts_even_if_it_crosses_a_flip(rig, ledger):
    duel = await Duel.deal(rig, ledger)
    dealt = duel.table.now
    on_its_way = rig.click(duel.ann, dealt, "Play to the end", to=[])
    await duel.flip()

    await rig.send(on_its_way)
    assert not (await rig.click(duel.bob, dealt, "Play to the end")).failed

    await duel.table.until(is_over, PATIENCE)


async def test_a_slap_is_judged_by_when_it_was_made(rig, ledger):
    duel = await Duel.deal(rig, ledger, mode="speed")
    first = await duel.start_speed()

    second = await duel.reaches_round(2)
    with rig.stamping_at(second):
        too_soon = rig.click(duel.ann, first, "Slap")
    assert not (await too_soon).failed
    await asyncio.sleep(1.5)
    on_its_way = rig.click(duel.bob, duel.table, "Slap", to=[])
    await duel.reaches_round(round_of(duel.table.now) + 1)
    await rig.send(on_its_way)
    await duel.reaches_round(round_of(duel.table.now) + 1)
    assert (await duel.saved()).moves("slap") == []

    async with asyncio.timeout(PATIENCE):
        while not (await duel.saved()).moves("slap"):  # A late one is too soon for the next flip.
            await asyncio.sleep(1.2)
            await rig.click(duel.ann, first, "Slap")
    assert await duel.first_slap() == "slap 1"
    await duel.finish()
