"""Clicks and commands that arrive together, on both databases."""

import asyncio

import pytest

from tests.process.duel import PATIENCE, Duel, decision, round_of
from tests.support.loopback import Kind, until

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.usefixtures("bot")]


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def shared_settings(request):
    if request.param == "sqlite":
        return {}
    return {"database": request.getfixturevalue("shared_postgres")}


async def test_fifty_simultaneous_clicks_advance_a_table_once_and_each_is_answered(rig, ledger):
    duel = await Duel.deal(rig, ledger)
    before = duel.table.now

    answers = await asyncio.gather(*(duel.click(who) for who in [duel.ann, duel.bob] * 25))

    assert not any(answer.missed for answer in answers)
    saved = await duel.moves_on_from(before)
    assert (saved.orders, len(saved.lines)) == (2, 1)
    saved = await duel.flip()
    assert (saved.orders, len(saved.lines)) == (4, 2)


async def test_two_simultaneous_flips_both_count(rig, ledger):
    duel = await Duel.deal(rig, ledger)
    for flips in (1, 2, 3):
        saved = await duel.flip()
        assert (saved.orders, len(saved.moves("flip"))) == (2 * flips, flips)


async def test_two_simultaneous_challenges_make_one_match(rig, ledger):
    ann, bob, channel = rig.member("Ann"), rig.member("Bob"), rig.channel()

    answers = await asyncio.gather(
        rig.slash(ann, channel, "war play", opponent=bob),
        rig.slash(bob, channel, "war play", opponent=ann),
    )

    assert not any(answer.missed for answer in answers)
    await until(
        lambda: all(each.kind is Kind.MESSAGE or each.follow_ups for each in answers), PATIENCE
    )
    private = [(each.follow_ups or [each.message])[0].ephemeral for each in answers]
    assert sorted(private) == [False, True]
    assert sum("Accept" in message.now.labels for message in channel.messages) == 1
    assert (await ledger.match_in(channel)).live


async def test_two_final_clicks_record_one_result(rig, ledger):
    duel = await Duel.deal(rig, ledger)
    await duel.click(duel.ann, "Play to the end")

    answers = await asyncio.gather(*(duel.click(duel.bob, "Play to the end") for _ in range(2)))

    assert not any(answer.missed for answer in answers)
    summary = await duel.table.until(lambda shown: "Rematch" in shown.labels, PATIENCE)
    saved = await duel.saved()
    assert (saved.live, saved.orders, saved.results) == (False, 2, 2)  # A row for each seat.
    assert round_of(summary) == saved.replay()[-1]


async def test_a_doubled_event_moves_once_and_is_answered_once(rig, ledger):
    duel = await Duel.deal(rig, ledger)
    before = duel.table.now
    await duel.click(duel.ann)

    doubled = rig.send(duel.click(duel.bob))
    await duel.moves_on_from(before)
    rig.send(doubled)

    saved = await duel.flip()  # Behind the copies, so they have been dealt with.
    assert (saved.orders, len(saved.lines)) == (4, 2)
    assert sum(f"/interactions/{doubled.id}/" in call.path for call in rig.requests) == 1


async def test_a_slow_edit_neither_overwrites_a_newer_one_nor_holds_up_a_click(rig, ledger):
    duel = await Duel.deal(rig, ledger, mode="hand")
    before, panel = duel.table.now, await duel.open_hand(duel.ann)
    slow = rig.faults.delay("PATCH", f"*/messages/{duel.table.id}", 3.2)
    await duel.pick(panel)
    await slow.hit(timeout=PATIENCE)
    held = next(call for call in reversed(rig.requests) if call.path.endswith(str(duel.table.id)))

    behind = await duel.click(duel.bob, "Play to the end")

    assert not behind.missed
    await until(lambda: held.status, PATIENCE)
    await duel.moves_on_from(before)
    is_newer = [decision(shown) != decision(before) for shown in duel.table.versions[1:]]
    assert is_newer == sorted(is_newer)


async def test_two_simultaneous_picks_leave_both_panels_usable(rig, ledger):
    duel = await Duel.deal(rig, ledger, mode="hand")
    panels = [await duel.open_hand(who) for who in (duel.ann, duel.bob)]

    for picks in (2, 4, 6):
        before = duel.table.now
        answers = await asyncio.gather(*map(duel.pick, panels))

        assert not any(answer.missed for answer in answers)
        assert len((await duel.moves_on_from(before)).moves("pick")) == picks
        await until(lambda: all(panel.now.labels[1:] for panel in panels), PATIENCE, "both hands")


async def test_the_earlier_slap_wins_even_when_it_arrives_second(rig, ledger):
    duel = await Duel.deal_a_pair(rig, ledger)
    pair = await duel.start_speed()

    earlier = rig.click(duel.bob, pair, "Slap", to=[])
    await asyncio.sleep(0.01)
    later = rig.click(duel.ann, pair, "Slap")
    rig.send(earlier)

    assert not any(answer.missed for answer in await asyncio.gather(earlier, later))
    assert await duel.first_slap() == "slap 2"
