"""What other features build on: views, deadlines, the end of a match, and opening a table."""

import pytest

from bot.engine.house_rules import HouseRules
from bot.engine.modes import Mode
from bot.matches import orders, seating, slaps, timeouts
from bot.matches.match import Person, Venue
from bot.matches.settings import TableSettings
from bot.matches.steps import MatchSteps
from bot.matches.update import Operation
from bot.storage.schema import notes
from tests.support import phases
from tests.support.club import labels, said


async def test_a_table_can_be_opened_with_no_interaction_in_hand(club):
    alice, bob = (Person(each.id, each.name) for each in (club.alice, club.bob))
    venue, guests = Venue(club.guild.id, club.channel.id), [seating.invited(bob)]
    match = seating.propose(venue, Mode.WILD, HouseRules(), TableSettings(), alice, guests)
    with club.env._bot_scope():
        await club.env.bot.core.presenter.open(match)
    assert (labels(club.table), club.pinged()) == (["Accept", "Decline"], [bob.id])
    await club.restart()
    await phases.play_out(club)


@pytest.mark.parametrize("fails", [False, True])
async def test_what_a_feature_adds_to_the_end_of_a_match_is_committed_with_it_or_not_at_all(
    club, faulty, fails
):
    async def write(connection):
        await connection.execute(notes.insert(), {"key": "champion", "value": "Alice"})
        assert not fails

    class Step(MatchSteps):
        def at_end(self, match, now):
            return [write]

    club.env.bot.core.live.steps.append(Step())
    await club.duel()
    await club.click(club.alice, "Play to the end")
    answer = await club.click(club.bob, "Play to the end")
    saved = club.sql("SELECT 1 FROM results UNION ALL SELECT 1 FROM notes WHERE key = 'champion'")
    assert (club.over, len(saved)) == ((False, 0) if fails else (True, 3))
    assert not fails or "went wrong" in said(answer)


@pytest.mark.parametrize("mode", ["wild", "hand"])
async def test_a_view_is_the_same_however_the_hidden_cards_lie(club, mode):
    await club.duel(mode=mode)
    one, other = club.match, club.match.copy()
    his = other.game.seats[1]
    his.pile.reverse()
    for held in (his.hand, his.wilds):
        held[:], his.pile[: len(held)] = his.pile[: len(held)], held[:]
    other.story.aces_dealt[1] += 1
    view = club.env.bot.core.presenter.view
    for viewer in (None, club.alice.id):
        assert view(one, viewer) == view(other, viewer)
        assert one.game.chance.seed not in repr(view(one, viewer))
    assert view(one, club.bob.id) != view(other, club.bob.id)


def test_the_causes_in_stored_move_logs_keep_their_names():
    everything = [
        each for module in (orders, seating, slaps, timeouts) for each in vars(module).values()
    ]
    released = (
        "accept add_computer cancel close decline forget give_order join leave move_table "
        "play_card resign show_up slap start time_out"
    )
    assert {each.cause for each in everything if isinstance(each, Operation)} >= {*released.split()}
