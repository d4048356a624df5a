"""With hints on, the advised button is the only blue one, and Review agrees with it."""

import re

import pytest
from discord import ButtonStyle

from bot.matches import reviewer
from tests.support.club import buttons_of, labels, text_of


def blue(club):
    (button,) = [b for b in buttons_of(club.table) if b.style is ButtonStyle.primary]
    assert not button.disabled
    return button.label.removesuffix("\ufe0e")


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("mode", ["wild", "hand"])
async def test_the_hint_names_the_one_blue_button_and_review_finds_no_fault_with_it(
    club, monkeypatch, mode, seed
):
    monkeypatch.setattr(reviewer, "EFFORT", 0.1)
    club.seed(seed)
    await club.solo(mode=mode, rounds=14)
    advised = 0
    while not club.over:
        if any(label[-1] in "♠♥♦♣" for label in labels(club.table)):
            assert re.search(rf"💡 Click {blue(club)}[ ,:]", club.text)
            advised += 1
        await club.click(club.alice, blue(club))
    assert advised
    assert "The best move every time" in text_of((await club.click(club.alice, "Review")).response)
    assert "🔻" not in await club.review()


async def test_of_two_identical_cards_only_one_is_blue(club):
    await club.solo("KS KS KS 2S", "4H 5H 6H 7H", mode="hand", decks=2)
    assert blue(club) == "K♠"


async def test_pass_is_blue_when_it_wins_the_match(club):
    await club.solo("2S 3S 4S 5S 6S 7S", "9H 3H", holding=("JS", "AH"), rounds=1)
    await club.click(club.alice, "Flip")
    assert "Click Pass, and you win the match." in club.text
    await club.click(club.alice, blue(club))
    assert "Alice wins" in club.text


async def test_review_leads_with_play_luck_and_the_biggest_choice_and_hides_the_seed(
    club, monkeypatch
):
    monkeypatch.setattr(reviewer, "EFFORT", 0.1)
    club.seed(1)
    await club.solo(mode="hand", rounds=14)
    while not club.over:
        others = [label for label in labels(club.table)[:-1] if label != blue(club)]
        await club.click(club.alice, others[0])
    review = (await club.click(club.alice, "Review")).response
    (embed,) = review.embeds
    play, luck, choice = embed.fields
    assert play.name == "🎯 Room to improve"
    assert re.fullmatch("🎲 (A lucky|An even|An unlucky) deal", luck.name)
    assert "Your biggest choice" in choice.name
    assert "Seed" not in text_of(review)
    await club.restart()
    assert "Seed" in text_of((await club.click(club.alice, "Details", review)).response)
