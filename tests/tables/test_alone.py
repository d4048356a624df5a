"""One person against computers: their cards on the table, hints, levels and known aces."""

import pytest
from discord import ButtonStyle

from bot.matches import thinker
from bot.runtime.workers import Workers, WorkFailed
from tests.support.club import buttons_of, labels, said, text_of

PILES = ("9S 2S 3S 4S 5S 6S 7S 8S", "QH 4H 5H 6H 7H 8H 9H 2H")


def row(club):
    return [button.label.removesuffix("\ufe0e") for button in club.table.components[0].children]


def blue(club):
    return [b.label for b in buttons_of(club.table) if b.style is ButtonStyle.primary]


async def test_a_wild_is_one_click_on_the_table_and_the_others_keep_their_places(club):
    await club.solo(*PILES, holding=("AS JS KS", ""))
    assert row(club) == ["Flip", "J♠", "K♠", "A♠"]
    assert labels(club.table, enabled=False) == ["J♠", "K♠", "A♠"]
    await club.click(club.alice, "Flip")
    assert labels(club.table, enabled=False) == ["J♠"]
    mark = club.mark
    await club.click(club.alice, "K♠")
    assert len(club.calls_since(mark)) == 1
    assert "Alice takes 3 cards" in club.text
    await club.restart()
    await club.click(club.alice, "Flip")
    assert row(club) == ["Flip", "J♠", "–", "A♠"]
    assert len(club.channel.history(viewer=club.alice)) == 1


async def test_a_drawn_card_takes_the_place_of_the_one_that_was_played(club):
    await club.solo("9S 2S KS AS 3S", "4H 5H 6H 7H 8H", mode="hand")
    assert row(club) == ["2♠", "9♠", "K♠"]
    await club.click(club.alice, "2♠")
    assert row(club) == ["A♠", "9♠", "K♠"]
    assert "Otto takes 2 cards" in club.text


async def test_a_late_double_click_or_an_onlookers_plays_no_card(club):
    await club.solo("9S 2S KS AS 3S", "4H 5H 6H 7H 8H", mode="hand")
    assert "not in this match" in said(await club.click(club.bob, "2♠"))
    with club.lagging():
        await club.click(club.alice, "2♠")
    await club.click(club.alice, "2♠")
    assert (club.round, row(club)[0]) == (2, "A♠")


@pytest.mark.parametrize("mode", ["wild", "hand"])
async def test_with_a_second_person_no_card_is_on_the_table_even_once_they_have_left(club, mode):
    await club.lobby([club.alice, club.bob], computers=1, mode=mode)
    await club.resign(club.bob)
    assert not any(suit in label for label in row(club) for suit in "♠♥♦♣")
    assert "💡" not in club.text


async def test_the_table_teaches_one_line_at_a_time_and_then_offers_the_skip(club):
    def hint():
        (line,) = [line for line in club.text.splitlines() if "💡" in line]
        return line

    await club.solo(*PILES, holding=("KS", ""))
    assert "your wilds. Each can steal one pot" in hint()
    await club.click(club.alice, "Flip")
    assert "Click K♠: a high card is worth capturing" in hint()
    assert blue(club) == ["K♠\ufe0e"]
    await club.click(club.alice, "K♠")
    assert "comes back as an ordinary high card" in hint()
    assert "no wilds left, so the rest is luck" in club.text
    assert blue(club) == ["Flip"]  # A skip could cost a badge.


async def test_a_newcomer_who_never_played_a_wild_is_told_so(club):
    await club.solo(*PILES, holding=("KS JS", "AH AD"), rounds=2)
    while not club.over:
        await club.click(club.alice, labels(club.table)[0])
    assert "You never played 2 wilds" in club.text


async def test_hints_stop_after_ten_matches(club):
    hinted = []
    for _ in range(12):
        await club.solo(rounds=3)
        hinted.append("💡" in club.text)
        await club.click(club.alice, "Play to the end")
    assert hinted == [True] * 10 + [False] * 2
    await club.slash(club.bob, "war play", opponent=club.computer)
    assert "💡" in club.text


async def test_known_aces_are_in_the_text_and_outlast_a_restart(club):
    await club.duel("AS 3S AD", "2H 4H AH", mode="classic")
    await club.both("Flip")
    await club.restart()
    await club.both("Flip")
    assert "Alice 3♠ · 3 cards · 1 known ace\nBob 4♥ · 3 cards\n" in club.text


async def test_known_aces_are_in_the_pictures_alt_text(pictured):
    await pictured.duel("AS AD 3S", "2H AH 4H", mode="classic")
    await pictured.both("Flip")
    assert "Alice is known to hold 1 ace" in pictured.table.attachments[0].description


@pytest.mark.parametrize(
    ("level", "name"), [("easy", "🐣 Pip"), ("normal", "🤖 Otto"), ("hard", "🦉 Nyx")]
)
async def test_a_level_has_a_name_a_face_a_rematch_and_a_record(club, level, name):
    await club.solo(level=level, rounds=4)
    assert f"{name} ({level})" in club.text
    await club.click(club.alice, "Play to the end")
    await club.restart()
    await club.click(club.alice, "Rematch")
    assert f"{name} ({level})" in club.text
    await club.resign(club.alice)
    stats = text_of((await club.slash(club.alice, "stats")).response)
    assert f"Against the computer\n{name} ({level}) · " in stats
    assert stats.count("win") == 1


@pytest.mark.parametrize("options", [{"mode": "hand"}, {"ties": "all", "swap": True}])
async def test_seven_hard_computers_play_a_match_that_verifies(club, options):
    await club.lobby([club.alice], computers=7, level="hard", rounds=12, **options)
    assert "Nyx H" in club.text
    await club.click(club.alice, "Play to the end")
    assert "holds" in said(await club.slash(club.alice, "war verify"))


async def test_hard_thinks_in_a_worker_and_plays_on_without_one(club, monkeypatch):
    asked, call = [], Workers._call
    monkeypatch.setattr(thinker, "_SECONDS_A_CLICK", 30)
    monkeypatch.setattr(Workers, "_call", lambda *job: asked.append(job) or call(*job))
    await club.solo(mode="hand", level="hard", rounds=4)
    await club.click(club.alice, labels(club.table)[0])
    assert len(asked) == 1

    def fail(*_):
        raise WorkFailed("it was killed")

    monkeypatch.setattr(Workers, "_call", fail)
    await club.click(club.alice, "Play to the end")
    assert club.over


async def test_normal_plays_for_a_person_whatever_the_level(club):
    await club.solo("9S 2S KS", "4H 5H 6H", mode="hand", level="easy", rounds=1)
    await club.click(club.alice, "Play to the end")
    assert "pick 1 KS" in club.sql("SELECT group_concat(lines) FROM moves")[0][0]


async def test_a_level_is_refused_for_a_person_and_called_idle_in_a_game_of_luck(club):
    refused = await club.slash(club.alice, "war play", opponent=club.bob, level="hard")
    assert "level is for the computer" in said(refused)
    await club.solo(mode="classic", level="hard")
    assert "the level changes nothing" in club.text


@pytest.mark.parametrize(("level", "winner"), [("hard", "Nyx"), ("easy", "Alice")])
async def test_in_speed_a_level_is_a_reaction_time(club, level, winner):
    club.seed(1)
    await club.solo("7S 2S 3S", "7H 4H 5H", mode="speed", level=level)
    await club.click(club.alice, "Flip")
    await club.wait(1.65)
    if "slapped" not in club.text:
        await club.click(club.alice, "Slap")
    assert f"{winner} slapped" in club.text


async def test_no_hint_saves_a_wild_that_is_about_to_become_the_pile(club):
    await club.solo("2S 3S", "5H 6H 7H 8H 9H", holding=("KS QS JS", ""))
    for _ in range(2):
        await club.click(club.alice, "Flip")
    assert "Click J♠ now, or your wilds become your pile." in club.text
