"""What is shown is what is played: in the settings, the challenge, a refusal and /war rules."""

import re
from dataclasses import replace

import discord
import pytest

from bot.engine.house_rules import HOUSE_RULES, HouseRules
from bot.engine.modes import Mode, make_rules, most_seats, playable
from bot.ui.frames.buttons import Click
from bot.ui.frames.rule_words import sentence, tags
from bot.ui.i18n import Languages
from cogs.help.topic import Topic
from tests.support.club import said, text_of
from tests.support.rule_pages import menu_of, read_rules, turn_to
from tests.support.rules import CHOICES, changes_the_game

ENGLISH = Languages().english
CALLBACK = "/interactions/*/callback"


async def settings(club, **options):
    return said(await club.slash(club.admin, "war-admin settings", **options))


async def challenge(club, **options):
    await club.slash(club.alice, "war play", opponent=club.bob, **options)
    return club.text


def says_no_effect(text, rule):
    return f"{HOUSE_RULES[rule].option} has no effect" in text


def stated(text):
    """Every value of a house rule that a text claims."""
    return {(rule, value) for rule, value in CHOICES if sentence(ENGLISH, rule, value) in text}


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.slow
async def test_every_mode_with_every_house_rule_is_played_as_it_is_shown(club, mode):
    plain = make_rules(mode, HouseRules(), 2)
    for rule, value in CHOICES:
        option = {rule: getattr(value, "value", value)}
        saved = await settings(club, reset=True, mode=mode.value, **option)
        if not playable(mode, HouseRules(**{rule: value}), 2):
            assert f"Leave out {HOUSE_RULES[rule].option}" in saved
            continue
        listed = await challenge(club)
        await club.click(club.bob, "Accept")
        played = club.match.game.rules
        help_ = (await club.slash(club.carol, "war rules")).response
        helped = text_of(help_) + text_of(await turn_to(club.carol, help_, "in-force"))
        await club.slash(club.admin, "war-admin end")

        assert getattr(played, rule) == value
        for text in (saved, listed, helped):
            assert all(getattr(played, name) == claim for name, claim in stated(text)), text
        limit = HOUSE_RULES[rule].is_limit
        assert limit or (rule, value) in stated(saved) or says_no_effect(saved, rule)
        if limit:
            for text in (saved, listed, helped):
                assert not value or re.search(rf"\b{value} (round|flip|min)", text)
        elif played != plain:
            matters = changes_the_game(plain, played, seats=2)
            for text in (listed, helped):
                assert ((rule, value) in stated(text)) == matters, (rule, value)
                assert says_no_effect(text, rule) != matters, (rule, value)
            assert len(tags(ENGLISH, mode, played, 2)) == matters


@pytest.mark.parametrize("mode", Mode)
def test_at_a_crowded_table_a_rule_is_tagged_exactly_if_it_changes_the_game(mode):
    plain = make_rules(mode, HouseRules(), 4)
    assert tags(ENGLISH, mode, plain, 4) == []
    for rule, value in CHOICES:
        if playable(mode, house := HouseRules(**{rule: value}), 4):
            rules = make_rules(mode, house, 4)
            matters = rules != plain and (
                HOUSE_RULES[rule].is_limit or changes_the_game(plain, rules, seats=4)
            )
            assert len(tags(ENGLISH, mode, rules, 4)) == matters, (rule, value)


async def test_saved_wilds_are_dealt_in_the_usual_mode_and_brought_into_no_other(club):
    saved = await settings(club, mode="classic", wilds=3)
    assert "3 secret wild cards" in saved
    assert "Other modes take these house rules only where they suit" in saved
    for asked, wilds in [({}, 3), ({"mode": "short"}, 0), ({"ranking": "ace-low"}, 0)]:
        assert ("secret wild" in await challenge(club, **asked)) == bool(wilds)
        await club.click(club.bob, "Accept")
        assert club.match.view().seats[0].wilds == wilds
        await club.slash(club.admin, "war-admin end")


async def test_one_saved_rule_can_be_cleared_by_itself(club):
    await settings(club, mode="classic", face_down="3", ranking="ace-low")
    assert "Saved" in await settings(club, clear="face_down")
    await club.restart()
    assert stated(await settings(club)) == {("ranking", "ace-low")}
    assert "Saved" not in await settings(club, clear="face_down")


async def test_a_refusal_names_the_saved_rule_in_the_way_and_how_to_clear_it(club):
    await settings(club, mode="classic", ranking="ace-low", half_deck=True)
    before = await settings(club)
    for change in ({"mode": "wild"}, {"wilds": 2}):
        refusal = await settings(club, **change)
        assert "saved rule ranking:ace-low" in refusal
        assert "/war-admin settings clear:ranking" in refusal
        assert "half-deck" not in refusal
        assert "mode:classic" not in refusal
    assert await settings(club) == before
    assert "Wild Card War\nOnly half" in await settings(club, mode="wild", clear="ranking")


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"mode": "classic", "wilds": 3, "ranking": "ace-low"}, "Leave out ranking or wilds."),
        ({"mode": "wild", "wilds": 2, "ranking": "ace-low"}, "Leave out ranking."),
        ({"ranking": "ace-low"}, "Leave out ranking, or use mode:classic."),
        ({"mode": "low", "wilds": 2}, "Leave out wilds, or use mode:classic."),
        ({"mode": "low", "wilds": 2, "ranking": "ace-low"}, "Leave out wilds."),
        (
            {"mode": "speed", "ties": "all", "face_down": "3", "out_of_cards": "last-card"},
            "Leave out face-down and ties, or use mode:classic.",
        ),
    ],
)
async def test_a_refusal_blames_the_mode_only_when_it_is_at_fault(club, options, advice):
    assert said(await club.slash(club.alice, "war play", **options)).endswith(advice)


async def test_ties_are_said_to_have_no_effect_only_once_two_seats_are_certain(club):
    assert "Any tie sends" in await settings(club, ties="all")
    await club.slash(club.alice, "war play")
    await club.click(club.bob, "Join")
    assert "Any tie sends" in club.text
    await club.slash(club.admin, "war-admin end")
    assert "ties has no effect with two players" in await challenge(club)


async def test_one_deck_is_listed_where_the_mode_would_have_two(club):
    await club.slash(club.alice, "war play", decks=1)
    for _ in range(3):
        await club.click(club.alice, "Add computer")
    assert "One deck is used" in club.text


async def test_the_room_at_a_table_is_what_its_wilds_allow(club):
    houses = [HouseRules(), HouseRules(decks=1), HouseRules(decks=1, wilds=2)]
    assert [most_seats(Mode.WILD, house) for house in houses] == [8, 5, 8]
    assert "room for 5 players" in await settings(club, decks=1)
    assert "Up to 5 can play" in (await read_rules(club))["crowd"]


async def test_war_rules_describes_the_channels_match(club):
    await club.duel(mode="classic", ranking="ace-low", face_down="3", out_of_cards="lose")
    pages = await read_rules(club)
    assert "aces are low" in pages["play"]
    assert "3 cards face down" in pages["wars"]
    assert not {"wilds", "crowd", "swap"} & set(pages)
    told = "".join(pages.values()).lower()
    for untrue in ("aces are high", "last card fights", "at a limit", "three or more"):
        assert untrue not in told


async def test_war_rules_gives_the_limit_for_three_or_more(club):
    unseated = (await read_rules(club, mode="classic"))["play"]
    assert "With three or more, most cards after 50 rounds wins" in unseated
    await club.lobby([club.alice, club.bob, club.carol], mode="classic")
    pages = await read_rules(club)
    assert "Most cards after 50 rounds wins" in pages["play"]
    assert "with cards wins" not in "".join(pages.values())


async def test_war_rules_otherwise_describes_a_mode_as_it_is_played_here(club):
    await settings(club, mode="classic", wilds=2, face_down="3")
    assert "2 secret wilds" in (await read_rules(club))["wilds"]
    await club.duel(mode="speed")
    short = await read_rules(club, mode="short")
    assert ("3 cards face down" in short["wars"], "wilds" in short) == (True, False)


@pytest.mark.parametrize(
    ("mode", "button"), [("wild", "Flip"), ("hand", "My hand"), ("speed", "Slap")]
)
async def test_the_help_names_the_button_that_takes_a_seat_back(club, mode, button):
    assert f"until you click {button}." in (await read_rules(club, mode=mode))["buttons"]


async def test_the_menu_outlives_its_match_and_a_restart(club):
    await club.duel(mode="classic", face_down="die")
    message = (await club.slash(club.carol, "war rules")).response
    await club.slash(club.admin, "war-admin end")
    await club.restart()
    page = await turn_to(club.carol, message, "wars")
    assert "A die says" in text_of(page)
    assert [option.value for option in menu_of(page).options if option.default] == ["wars"]


def test_the_menus_id_holds_any_game():
    longest = {
        name: max(rule.values, key=lambda v: len(str(v))) for name, rule in HOUSE_RULES.items()
    }
    assert len(Topic(max(Mode, key=len), HouseRules(**longest), 8).click.custom_id) <= 100
    for rule, value in CHOICES:
        topic = Topic(Mode.CLASSIC, replace(HouseRules(), **{rule: value}), 3)
        assert Topic.parse(Click.parse(topic.click.custom_id)) == topic


@pytest.mark.parametrize(
    "subject", ["chess:0", "wild.x:0", "wild....ace-low:0", "wild:9", "wild:2"]
)
async def test_a_rules_id_that_makes_no_sense_is_refused(club, subject):
    await club.duel()
    club.lay_buttons(club.table, {"Odd": f"w1:rules:{subject}:0"})
    assert "do not know that button" in said(await club.click(club.alice, "Odd"))


@pytest.mark.parametrize(
    "usual",
    [
        *({"mode": mode.value} for mode in Mode),
        {"mode": "wild", "wilds": 2, "face_down": "die", "half_deck": True, "rounds": 1},
        {"mode": "hand", "face_down": "3", "swap": True, "decks": 2, "ranking": "low-wins"},
    ],
    ids=str,
)
async def test_an_example_picture_comes_and_goes_with_its_page(pictured, usual):
    await settings(pictured, **usual)
    message = (await pictured.slash(pictured.carol, "war rules")).response
    assert message.attachments[0].description.startswith("An example")
    for option in reversed(menu_of(message).options):
        page = await turn_to(pictured.carol, message, option.value)
        shown = option.value in ("play", "wars", "wilds")
        assert (len(page.attachments), bool(page.embeds[0].image.url)) == (shown, shown)


@pytest.mark.parametrize("obstacle", ["setting", "permission", "uploads"])
async def test_the_rules_do_without_a_picture(pictured, obstacle):
    club = pictured
    if obstacle == "setting":
        await settings(club, pictures=False)
    elif obstacle == "permission":
        denied = {club.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
        club.channel = club.guild.create_text_channel("plain", overwrites=denied)
    else:
        club.env.inject_error("POST", CALLBACK, status=400, code=400001)
    answer = await club.slash(club.carol, "war rules")
    assert "turns up a card" in said(answer)
    assert not (answer.followups or [answer.response])[-1].attachments
