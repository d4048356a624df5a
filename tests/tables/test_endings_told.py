"""Every screen says what decided the match, and what was done for a player or without them."""

import pytest

from bot.engine.modes import Mode
from bot.ui.frames import rulebook
from bot.ui.i18n import Languages
from tests.support.club import labels, text_of
from tests.support.rule_pages import read_rules


async def flip(club, *people, times=1):
    for player in people * times:
        await club.click(player, "Flip")


async def test_the_summary_shows_the_cards_that_decided_the_last_round(pictured):
    await pictured.duel("KS 3S", "9H 4H", mode="classic", rounds=1)
    await pictured.both("Flip")
    assert "Last round\nAlice K♠ · Bob 9♥\nAlice takes 2 cards." in pictured.text


async def test_the_summary_and_the_panel_show_a_wild_that_was_topped(club):
    await club.duel("2S 3S", "9H 4H", holding=("QS", "KH"), rounds=1)
    await club.both("Flip")
    await club.click(club.alice, "Q♠", panel := await club.panel(club.alice))
    await club.play_card(club.bob, "K♥")
    told = "✨ Alice played a wild Q♠.\n✨ Bob answered with a wild K♥.\nBob takes 4 cards."
    assert told in club.text
    assert told in text_of(panel)


async def test_the_summary_shows_the_deciding_pick(club):
    await club.solo("7S 9S KS", "2H 5H QH", mode="hand", rounds=1)
    await club.click(club.alice, "9♠")
    assert "Last round\nAlice 9♠ · Otto Q♥\nOtto takes 2 cards." in club.text


async def test_the_summary_shows_each_layer_of_a_final_war(club):
    await club.duel("7S 2S 9S 3S KS", "7H 2H 9H 3H 5H", mode="classic")
    await club.both("Play to the end")
    assert "Double war in round 1\nAlice 7♠ 9♠ K♠ · Bob 7♥ 9♥ 5♥\nAlice takes 10" in club.text


async def test_the_summary_says_that_a_swap_came_before_the_count(club):
    await club.duel("KS 3S 4S 5S", "9H", mode="swap", wilds=2, holding=("", "JH"), rounds=1)
    await club.both("Play to the end")
    assert "Alice takes 2 cards.\n🔄 Then piles were swapped, before the final count" in club.text
    assert "Bob wins!" in club.text
    assert "Then piles were swapped" in await club.review()


async def test_the_summary_shows_the_slap_that_took_the_last_card(club):
    await club.duel("7S 3S", "7H", mode="speed")
    await club.both("Flip")
    await club.click(club.alice, "Slap")
    await club.wait(3)
    assert "Last flip\nAlice 7♠ · Bob 7♥\nAlice slapped, and takes 2 cards." in club.text


async def test_a_round_that_decided_nothing_is_not_on_the_summary_of_a_resignation(club):
    await club.duel(mode="classic")
    await club.both("Flip")
    await club.resign(club.bob)
    assert "Last round" not in club.text


async def test_a_crowds_summary_has_the_best_cards_and_its_review_has_them_all(club):
    club.stack("2S 3S", "3H 4H", "9D 4D", "KC 4C", "JC 5C", "10C 5C")
    await club.lobby([club.alice], computers=5, mode="low", rounds=1)
    await club.click(club.alice, "Flip")
    assert "Best cards of the last round\nAlice 2♠ · Otto B 3♥ · Otto C 9♦\n" in club.text
    assert "Otto D K♣" in await club.review()


@pytest.mark.parametrize("mode", ["classic", "wild", "hand"])
async def test_the_table_says_that_the_shot_clock_moved_for_someone_until_they_click(club, mode):
    club.stack("KS 2S 3S 4S", "5H 2H 3H 4H", "6D 2D 3D 4D")
    await club.lobby([club.alice, club.bob, club.carol], mode=mode)
    for player, card in [(club.alice, "K♠"), (club.bob, "5♥")]:
        await (club.play_card(player, card, "My hand") if mode == "hand" else flip(club, player))
    assert "shot clock" not in club.text
    await club.wait(16)
    assert "⏰ The shot clock made the move for Carol." in club.text
    await club.click(club.carol, labels(club.table)[0])
    assert "shot clock" not in club.text


@pytest.mark.parametrize("mode", ["classic", "hand", "speed"])
async def test_a_table_with_a_picture_says_who_resigned(pictured, mode):
    club = pictured
    await club.lobby([club.alice, club.bob, club.carol], computers=1, mode=mode)
    await club.resign(club.bob)
    assert "🏳️ Bob resigned." in club.text
    await club.resign(club.carol)
    assert "🏳️ Bob and Carol resigned." in club.text


async def test_a_hand_is_titled_with_the_round_that_is_being_picked_for(club):
    await club.solo("KS 2S 3S 4S", "5H 2H 3H QH", mode="hand", rounds=2)
    titles = []
    for card in ("K♠", "2♠"):
        titles.append(club.table.embeds[0].title)
        await club.click(club.alice, card)
    titles.append(club.table.embeds[0].title)
    assert titles == ["Round 1 of 2", "Round 2 of 2", "Round 3 · overtime"]


async def test_the_hand_panel_says_why_play_goes_on_past_the_limit(club):
    await club.duel("KS 2S 3S 4S", "5H 2H 3H QH", mode="hand", rounds=2)
    told = []
    for alices, bobs in [("K♠", "5♥"), ("2♠", "Q♥")]:
        await club.play_card(club.alice, alices, "My hand")
        await club.play_card(club.bob, bobs, "My hand")
        told.append("level at the limit" in text_of(await club.panel(club.bob, "My hand")))
    assert told == [False, True]


@pytest.mark.parametrize("mode", [mode for mode in Mode if mode not in (Mode.HAND, Mode.SPEED)])
async def test_the_first_page_of_rules_says_what_makes_its_mode(club, mode):
    await club.duel(mode=mode.value)
    page = (await read_rules(club))["play"]
    for sentence in rulebook.differences(Languages().english, mode, club.match.rules, 2):
        assert sentence in page


@pytest.mark.parametrize(
    ("mode", "level", "words"),
    [
        ("wild", "hard", "every seat. Against 🦉 Nyx (hard), the chances are lower."),
        ("hand", "easy", "every seat. Against 🐣 Pip (easy), the chances are higher."),
        ("wild", "normal", "The odds assume that 🤖 Otto (normal) plays every seat.\n"),
    ],
)
async def test_the_odds_say_whose_play_they_assume(club, mode, level, words):
    await club.solo(mode=mode, level=level, rounds=3)
    await club.click(club.alice, "Play to the end")
    assert words in await club.review()


async def test_the_odds_of_pure_luck_assume_nobodys_play(club):
    await club.solo(mode="classic", level="hard", rounds=3)
    await club.click(club.alice, "Play to the end")
    review = await club.review()
    assert ("a deal that wins" in review, "every seat" in review) == (True, False)


async def test_no_pot_is_called_the_biggest_beside_a_bigger_one_that_was_given_up(club):
    await club.duel("9S 7S 2S KS 3S", "3H 7H 2H 5H 4H", mode="classic")
    await club.both("Flip", times=2)
    await club.resign(club.alice)
    review = await club.review()
    assert ("Bob takes 4 cards" in review, "biggest" in review) == (True, False)


async def test_no_pot_is_called_the_biggest_long_after_a_bigger_one_was_given_up(club):
    club.stack("7S 2S 3S 4S 9S KS", "7H 2H 3H 4H 5H", "3D 9D QD")
    await club.lobby([club.alice, club.bob, club.carol], mode="classic", face_down="3", rounds=2)
    await flip(club, club.alice, club.bob, club.carol)
    await club.resign(club.bob)  # Which gives Alice 9 cards.
    await flip(club, club.alice, club.carol, times=2)
    review = await club.review()
    assert ("War in round 2" in review, "biggest" in review) == (True, False)


async def test_a_highlight_names_everyone_who_shares_it(club):
    await club.duel("9S 2S 9D", "3H 7H 4H", mode="classic", rounds=3)
    await club.both("Play to the end")
    assert "Alice and Bob each took a pot of 2 cards, the biggest" in await club.review()
