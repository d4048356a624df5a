"""A table with no venue is a private message, which only a click on it can edit."""

import gc

import pytest

from bot.matches import orders
from bot.matches.match import Order
from tests.support.club import labels, text_of

CALLBACK = "/interactions/*/callback"


async def opened(club):
    table = (await club.slash(club.alice, "war daily")).response
    assert "One try" in text_of(table)  # Until its first card.
    return table


async def test_it_is_private_costs_a_call_a_click_and_nothing_is_kept_between_clicks(club):
    table, mark = await opened(club), club.mark
    await club.click(club.alice, "Flip", table)
    assert (table.ephemeral, club.public(), len(club.calls_since(mark))) == (True, [], 1)
    assert "One try" not in text_of(table)
    [(match_id,)] = club.sql("SELECT id FROM matches")
    assert not club.env.bot.core.presenter.is_painting(match_id)


async def test_any_copy_can_be_clicked_and_none_is_deleted(club):
    first = await opened(club)
    second = (await club.slash(club.alice, "war daily")).response
    for copy in (first, second):
        await club.click(club.alice, "Flip", copy)
    assert text_of(first) == text_of(second)
    assert "DELETE" not in [call.method for call in club.calls_since(0)]


async def test_it_is_in_the_language_of_whoever_clicks(club):
    table = await opened(club)
    club.speak("en-US", alice="de")
    await club.click(club.alice, "Flip", table)
    assert "Runde" in text_of(table)


async def test_a_response_that_fails_is_made_good_by_its_token(club):
    table = await opened(club)
    club.env.inject_error("POST", CALLBACK, status=503)
    await club.click(club.alice, "Flip", table)
    assert "One try" not in text_of(table)


@pytest.mark.parametrize(("status", "code"), [(503, 0), (404, 10008)])
async def test_it_is_never_retried_reposted_or_edited_by_a_timer(club, status, code):
    table, mark = await opened(club), club.mark
    club.env.inject_error("*", "*", status=status, code=code, times=None)
    await club.alice.click(table, label="Flip")
    assert not any("/channels/" in call.path for call in club.calls_since(mark))
    club.env.backend.faults.clear()
    mark = club.mark
    await club.wait(3_600)
    assert (club.calls_since(mark), "Flip" in labels(table)) == ([], True)


async def test_the_match_outlives_the_channel_in_which_it_was_shown(club):
    table = await opened(club)
    club.env.inject_error("*", "*", status=404, code=10003, times=None)
    await club.alice.click(table, label="Flip")
    club.env.backend.faults.clear()
    assert "Flip" in labels((await club.slash(club.alice, "war daily")).response)


async def test_a_match_that_has_left_memory_is_read_for_a_click_that_was_waiting(club):
    await opened(club)
    [(match_id,)], live = club.sql("SELECT id FROM matches"), club.env.bot.core.live
    gc.collect()
    assert live.get(match_id) is None
    update = await live.act(match_id, orders.give_order, club.alice.id, 1, Order.FLIP)
    assert update.lines
