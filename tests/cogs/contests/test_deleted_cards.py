"""A contest's card comes back by itself, as a table or a bracket does."""

import pytest

from tests.support.club import labels, text_of
from tests.support.contests import enter

HOUR, DAY = 3_600, 86_400
LONGEST_NONCE = 25  # Discord refuses a post with a longer one.


def cards(club):
    return [each for each in club.public() if "Play" in labels(each)]


async def strip(club, card):
    club.env.backend.edit_message(club.channel.id, card.id, {"flags": 4})
    await club.env.settle()


async def delete(club, card):
    await club.admin.delete(card)


@pytest.mark.parametrize("lose", [delete, strip])
@pytest.mark.parametrize("restart", [False, True])
async def test_a_lost_card_is_back_at_once_and_pings_nobody_again(club, lose, restart):
    old = (await club.slash(club.alice, "war contest", opponent=club.bob)).response
    await club.wait(HOUR)
    if restart:
        await club.restart()
    pinged = club.pinged()
    await lose(club, old)
    [card] = cards(club)
    assert card.id > old.id
    assert club.sql("SELECT message_id FROM contests") == [(card.id,)]
    assert club.pinged() == pinged
    await enter(club, club.bob, card)
    assert "Bob" in text_of(*cards(club))


async def test_a_card_that_was_deleted_while_the_bot_was_down_is_back_in_six_hours(club):
    old = (await club.slash(club.alice, "war contest")).response
    del club.env.backend.messages[club.channel.id][old.id]
    await club.restart()
    await club.wait(6 * HOUR + 1)
    assert len(cards(club)) == 1


async def test_a_card_that_keeps_being_deleted_is_given_up_unless_people_click_it(club):
    await club.slash(club.alice, "war contest")
    for deletion in range(10):
        [card] = cards(club)
        if deletion == 4:
            await club.click(club.bob, "Play", card)
        await delete(club, card)
    assert cards(club) == []


async def test_the_card_of_a_contest_that_is_over_stays_deleted(club):
    card = (await club.slash(club.alice, "war contest", hours=1)).response
    await club.wait(HOUR + 1)
    await delete(club, card)
    await club.wait(DAY)
    assert club.public() == []


async def test_the_new_card_of_any_week_has_a_nonce_that_discord_takes(club):
    await club.slash(club.admin, "war contest", weekly=True, hours=2)
    for _ in range(2):
        await club.wait(HOUR)
        await delete(club, *cards(club))
        await club.wait(7 * DAY - HOUR + 60)
    nonces = [call.json["nonce"] for call in club.calls_since(0) if "nonce" in (call.json or {})]
    assert len(set(nonces)) == len(nonces) == 4
    assert max(map(len, nonces)) <= LONGEST_NONCE
