"""The home card and its buttons."""

import pytest

from bot.engine.computer import Level
from bot.engine.modes import Mode
from cogs.standings.feature import QUERIES
from tests.support.club import buttons_of, labels, said, text_of
from tests.support.rule_pages import read_rules

BUTTONS = ["Play the computer", "Play a friend", "Daily deal", "Leaderboard", "Rules", "Customise"]


async def home(club, channel=None):
    await club.slash(club.carol, "war help", channel)
    return club.public(channel)[-1]


async def test_war_help_posts_a_picture_two_lines_and_six_buttons_in_public(pictured):
    card = await home(pictured)
    assert labels(card) == BUTTONS
    assert len(card.embeds[0].description.splitlines()) == 2
    assert card.embeds[0].image.url
    assert buttons_of(card)[-1].custom_id == "w1:customise:new:0:0"


@pytest.mark.parametrize("why", ["turned off", "refused"])
async def test_without_its_picture_the_card_is_whole(pictured, why):
    if why == "refused":
        pictured.env.inject_error("POST", "/interactions/*", status=400, code=400001)
    else:
        await pictured.slash(pictured.admin, "war-admin settings", pictures=False)
    card = await home(pictured)
    assert (labels(card), card.embeds[0].image.url) == (BUTTONS, None)


async def test_a_first_card_is_turned_in_two_clicks(club):
    await club.click(club.alice, "Play the computer", await home(club))
    assert "Pip" in club.text
    assert "The cards are dealt" in club.text
    await club.click(club.alice, "Flip")
    assert "The cards are dealt" not in club.text


async def test_the_computer_is_the_first_that_the_clicker_has_not_beaten(club):
    card = await home(club)
    met = []
    for who, wins in [(club.alice, False), *[(club.alice, True)] * 4, (club.bob, True)]:
        club.stack(*["AS KS", "2H 3H"][:: 1 if wins else -1], holding=("", ""))
        await club.click(who, "Play the computer", card)
        met += [name for name in ("Pip", "Otto", "Nyx") if name in club.text]
        await club.click(who, "Play to the end")
    assert met == ["Pip", "Pip", "Otto", "Nyx", "Nyx", "Pip"]


async def test_a_friend_joins_a_lobby_for_the_game_that_is_usual_by_then(club):
    card = await home(club)
    await club.slash(club.admin, "war-admin settings", mode="classic", rounds=20)
    await club.click(club.alice, "Play a friend", card)
    await club.click(club.bob, "Join")
    await club.click(club.alice, "Start")
    match = club.match
    assert (match.mode, match.rules.rounds, match.level) == (Mode.CLASSIC, 20, Level.NORMAL)
    assert [player.name for player in match.players] == ["Alice", "Bob"]


@pytest.mark.parametrize("label", BUTTONS)
async def test_a_button_works_for_anyone_for_ever_and_leaves_the_card_alone(club, label):
    card = await home(club)
    await club.restart(down_for=400 * 86_400)
    for who in (club.carol, club.carol, club.bob):  # The second finds what the first opened.
        answer = (await club.click(who, label, card)).response
        assert answer.id != card.id
        assert answer.components or answer.embeds
    after = club.public()[0]
    assert (after.id, after.edited_at, text_of(after)) == (card.id, None, text_of(card))


@pytest.mark.parametrize(
    ("label", "command"),
    [("Daily deal", "war daily"), ("Leaderboard", "leaderboard"), ("Rules", "war rules")],
)
async def test_a_button_says_in_private_what_its_command_says(club, label, command):
    await club.beat(club.alice, club.bob)
    told = said(await club.click(club.alice, label, await home(club)))
    assert told == text_of((await club.slash(club.alice, command)).response)


async def test_the_leaderboard_button_shares_the_commands_allowance(club):
    card = await home(club)
    for _ in range(QUERIES.per_minute):
        await club.click(club.alice, "Leaderboard", card)
    assert "very often" in said(await club.slash(club.alice, "leaderboard"))
    assert "very often" in said(await club.click(club.alice, "Leaderboard", card))


@pytest.mark.parametrize("label", BUTTONS[:2])
async def test_a_card_outside_the_allowed_channels_says_where_to_play(club, label):
    await club.slash(club.admin, "war-admin settings", allow_channel=club.channel)
    general = club.guild.create_text_channel("general")
    answer = said(await club.click(club.alice, label, await home(club, general)))
    assert f"War is played in <#{club.channel.id}>" in answer
    assert len(club.public(general)) == 1


async def test_a_button_from_a_later_version_is_refused_politely(club):
    club.lay_buttons(card := await home(club), {"New": "w1:home:new:0:0", "Odd": "odd"})
    answers = [said(await club.click(club.alice, label, card)) for label in ("New", "Odd")]
    assert answers[0] == answers[1]


@pytest.mark.parametrize("mode", list(Mode))
async def test_the_rules_of_every_mode_lead_on_to_the_rest_of_the_bot(club, mode):
    page = (await read_rules(club, mode=mode.value))["more"]
    for words in ("Daily deal", "/war daily", "/war tournament", "/leaderboard", "/war help"):
        assert words in page
