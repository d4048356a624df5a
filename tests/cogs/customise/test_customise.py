"""The Customise panel."""

import random
from dataclasses import replace

import pytest

from bot.cli.simulated_chat import Kind
from bot.engine.computer import Level
from bot.engine.house_rules import HOUSE_RULES, HouseRules
from bot.engine.modes import Mode, playable
from bot.ui.frames import rule_menus
from bot.ui.frames.buttons import Click
from bot.ui.frames.request import Request
from bot.ui.i18n import Languages
from cogs.customise.screens import Panel, panel_frame
from tests.support.club import labels, said, text_of
from tests.support.panels import OpenPanel


async def save_variant(club, name, **options):
    await club.duel(**options)
    await club.slash(club.admin, "war-admin save-variant", name=name)
    await club.slash(club.admin, "war-admin end")


async def started(panel):
    table = (await panel.click("Start")).response
    assert not table.ephemeral
    return text_of(table)


async def test_it_starts_from_the_servers_game_against_the_computer(club):
    await club.slash(club.admin, "war-admin settings", mode="classic", face_down="3")
    panel = await OpenPanel.customise(club, club.alice)
    assert "Classic War" in panel.text
    assert "A war lays 3 cards face down." in panel.text
    table = await started(panel)
    assert all(words in table for words in ("Round", "Otto", "3 face down"))


async def test_every_pick_reaches_the_match_even_across_a_restart(club):
    panel = await OpenPanel.customise(club, club.alice)
    await panel.pick("Against anyone", "🦉 Nyx", "Short War")
    await panel.click("House rules")
    await panel.pick("How many cards go face down", "A die says", "Most cards after this many r")
    await club.restart()
    await panel.pick("The limit is 20 rounds")
    await panel.click("Back")
    await started(panel)
    match = club.match
    assert "Join" in labels(club.table)
    assert (match.mode, match.level) == ("short", "hard")
    assert match.house.chosen() == {"rounds": 20, "face_down": "die"}


async def test_a_challenge_waits_for_a_member_who_could_accept(club):
    panel = await OpenPanel.customise(club, club.alice)
    await panel.pick("🦉 Nyx", "Against a member", club.alice)
    assert "You cannot challenge yourself" in panel.text
    assert "Start" in labels_off(panel)
    await panel.pick(club.bob)
    assert "⚠" not in panel.text
    await started(panel)
    await club.click(club.bob, "Accept")
    assert [player.name for player in club.match.players] == ["Alice", "Bob"]
    assert club.match.level is Level.NORMAL


def labels_off(panel):
    row = panel.message.message.components[-1]
    return [button.label for button in row.children if button.disabled]


async def test_picking_the_bot_as_the_member_plays_the_computer(club):
    panel = await OpenPanel.customise(club, club.alice)
    await panel.pick("Against a member", club.computer)
    assert "Otto" in await started(panel)


async def test_only_rules_that_combine_and_matter_are_offered(club):
    panel = await OpenPanel.customise(club, club.alice)
    await panel.click("House rules")
    assert not [rule for rule in panel.offered(0) if rule.startswith(("Which card", "Which ties"))]
    await panel.click("Back")
    await panel.pick("Speed War")
    await panel.click("House rules")
    assert not [rule for rule in panel.offered(0) if "war" in rule or "wild" in rule]


async def test_a_new_mode_drops_what_it_cannot_have_and_says_so(club):
    panel = await OpenPanel.customise(club, club.alice)
    await panel.pick("Classic War")
    await panel.click("House rules")
    await panel.pick("Which card wins", "The lowest card", "One deck or two", "Two decks")
    await panel.click("Back")
    await panel.pick("Wild Card War")
    assert "does not suit Wild Card War, so I dropped it: The lowest card wins" in panel.text
    await panel.pick("Against anyone")
    await started(panel)
    assert club.match.house.chosen() == {"decks": 2}


async def test_the_servers_rules_follow_a_mode_as_they_do_in_the_command(club):
    await club.slash(club.admin, "war-admin settings", mode="classic", face_down="3", decks=2)
    panel = await OpenPanel.customise(club, club.alice)
    await panel.pick("Against anyone", "High Stakes")
    await started(panel)
    assert club.match.house.chosen() == {"decks": 2}


async def test_a_variant_keeps_its_name_until_a_rule_is_changed(club):
    await save_variant(club, "*Friday*", mode="low", decks=2)
    panel = await OpenPanel.customise(club, club.alice)
    await panel.pick("Against anyone", "*Friday*")
    assert r"\*Friday\*" in panel.message.embeds[0].description
    await started(panel)
    assert (club.match.variant.name, club.match.mode) == ("*Friday*", "low")
    await club.slash(club.admin, "war-admin end")
    await panel.click("House rules")
    await panel.pick("One deck or two", "One deck is used")
    await started(panel)
    assert (club.match.variant, club.match.mode) == (None, "low")


async def test_a_variant_that_was_deleted_meanwhile_is_refused(club):
    await save_variant(club, "Friday", mode="low")
    panel = await OpenPanel.customise(club, club.alice)
    await club.slash(club.admin, "war-admin delete-variant", name="Friday")
    await panel.pick("Friday")
    assert "no longer on offer" in panel.text
    assert len(panel.menus) == 3


async def test_a_button_whose_variant_has_been_deleted_plays_its_rules_with_no_name(club):
    await save_variant(club, "Friday", mode="low", rounds=20)
    panel = await OpenPanel.customise(club, club.alice)
    await panel.pick("Friday")
    await club.slash(club.admin, "war-admin delete-variant", name="Friday")
    table = await started(panel)
    assert ("of 20" in table, "Friday" in table) == (True, False)


@pytest.mark.parametrize("kind", Kind)
async def test_it_promises_a_lobby_only_where_there_can_be_one(chats, kind):
    chat = chats.open(kind)
    panel = await OpenPanel.customise(chat, chat.alice)
    await panel.pick("Against anyone who joins")
    assert ("A lobby opens" in panel.text) == (kind in (Kind.GROUP, Kind.SERVER))


async def test_it_does_not_open_where_war_may_not_be_played(club):
    games = club.guild.create_text_channel("games")
    await club.slash(club.admin, "war-admin settings", allow_channel=games)
    assert games.mention in (await OpenPanel.customise(club, club.alice)).text


async def test_what_no_panel_offers_is_refused(club):
    panel = await OpenPanel.customise(club, club.alice)
    picks = [(0, slot, "junk") for slot in (1, 2, 3, 4, 5, 7, 8)]
    picks += [(0, 2, "9" * 30), (99, 8, "1"), (0, 8, "10001"), (3, 8, "low-wins")]
    for number, slot, value in picks:
        custom_id = Click("customise", "wild.normal.1", number, slot).custom_id
        await panel.pick_as_left_by_another_release(custom_id, value)
        assert "no longer on offer" in panel.text
    for subject in ("chess.normal", "wild.normal.1.....2"):
        custom_id = Click("customise", subject, 0, 4).custom_id
        answer = await panel.pick_as_left_by_another_release(custom_id, "classic")
        assert "I do not know that button" in said(answer)


@pytest.mark.parametrize("seats", [2, None])
def test_any_walk_through_the_menus_stays_playable(seats):
    t, chance, click = Languages().english, random.Random(24), Click("customise", "x")
    mode, house = Mode.WILD, HouseRules()
    for _ in range(150):
        if chance.random() < 0.25:
            mode = chance.choice(list(Mode))
            house = rule_menus.possible_in(mode, house)
        else:
            (rules,) = rule_menus.rule_menus(t, mode, house, seats, None, (click, click))
            rule = rule_menus.picked_rule(chance.choice(list(rules.labels)))
            _, values = rule_menus.rule_menus(t, mode, house, seats, rule, (click, click))
            assert len(set(filter(None, values.labels.values()))) == len(values.labels) <= 25
            assert values.picked in values.labels
            value = rule_menus.picked_value(mode, house, rule, chance.choice(list(values.labels)))
            house = replace(house, **{rule.name: value})
        assert playable(mode, house, 2)


def test_the_longest_request_fits_in_every_id():
    house = HouseRules(**{name: rule.values[-1] for name, rule in HOUSE_RULES.items()})
    house = replace(house, ranking=HOUSE_RULES["ranking"].standard)
    request = Request(Mode.HIGH_STAKES, house, Level.NORMAL, 2**63 - 1, "f" * 12)
    for panel in (Panel(request), Panel(request, True, HOUSE_RULES["wilds"])):
        frame = panel_frame(Languages().english, panel, {"f" * 12: "Friday"})
        ids = [each.click.custom_id for each in (*frame.menus, *frame.rows[0])]
        assert len(set(ids)) == len(ids)
        assert max(map(len, ids)) <= 100
        assert all(Request.parse(Click.parse(each)) == request for each in ids)
