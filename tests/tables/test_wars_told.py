"""What the table, the panel and the summary say of wars, slaps and the rounds in between."""

import pytest

from tests.support import phases
from tests.support.club import buttons_of, labels, said, text_of


async def everyone(club, label, times=1):
    for _ in range(times):
        for player in (club.alice, club.bob, club.carol):
            await club.click(player, label)


@pytest.mark.parametrize("label", ["Flip", "To next war"])
@pytest.mark.parametrize("wilds", [("", ""), ("JS", ""), ("", "JH"), ("JS", "JH")])
async def test_a_war_that_was_stopped_for_shows_its_cards_and_its_taker(club, label, wilds):
    await club.duel("7S 2S 4S 9S 3S 8S 5S", "7H 2H QH 5H 6H 4H 3H", holding=wilds)
    await club.both("To next war")
    for _ in range(3):
        if "Bob takes 6 cards" not in club.text:
            await club.both(label)
    assert "Alice 4♠ · Bob Q♥\nBob takes 6 cards" in club.text
    assert club.round <= 2


async def test_a_war_that_is_skipped_to_the_end_has_its_result_on_the_summary(club):
    await phases.war(club)
    await club.both("Play to the end")
    assert "War in round 1\nAlice 7♠ K♠ · Bob 7♥ 5♥\nAlice takes 6 cards" in club.text


@pytest.mark.parametrize(
    ("pile", "words"),
    [
        ("7H 2H 3H AH", "Alice lays 3 cards face down. Bob lays 2 cards face down."),
        ("7H AH", "Alice lays 3 cards face down. Bob lays 0 cards face down."),
        ("7H", "Bob has no card left, so their last one fights on.\nAlice lays 3 cards"),
    ],
)
async def test_a_short_player_is_said_to_lay_what_they_laid(club, pile, words):
    await club.duel("7S 2S 3S 4S 5S 6S", pile, mode="classic", face_down="3")
    await club.both("Flip")
    assert words in club.text
    assert "each" not in club.text


async def test_a_side_war_is_fought_for_nothing_and_credits_nobody(club, any_length_is_rated):
    club.stack("KS 2S 3S 4S", "5H 2H 9H 4H", "5D 2D 8D 4D")
    await club.lobby([club.alice, club.bob, club.carol], mode="classic", ties="played", rounds=1)
    await everyone(club, "Flip")
    assert "Bob and Carol fight a side war, which wins nothing" in club.text
    assert "fight for" not in club.text
    await everyone(club, "Play to the end")
    assert club.sql("SELECT wars_won, biggest_pot FROM results") == [(0, 7), (0, 0), (0, 0)]


@pytest.mark.parametrize("ties", ["top", "trump"])
async def test_a_card_that_sat_the_war_out_says_so(club, ties):
    club.stack("KS 2S JS 4S", "KH 2H 9H 4H", "QD 2D 8D 4D")
    await club.lobby([club.alice, club.bob, club.carol], mode="classic", ties=ties)
    await everyone(club, "Flip")
    await club.both("Flip")
    assert "Carol Q♦ · not in the war" in club.text
    assert "The others sit it out" in club.text
    assert club.text.count("not in the war") == 1


async def test_a_recap_keeps_its_rounds_when_a_pass_finishes_the_next(club):
    await club.duel("2S 3S 4S 5S 6S 7S", "8H 8D 8C 9H 9D 9C", holding=("KS", "JH"), rounds=6)
    await club.both("To next war")
    recap = "Rounds 1 to 3: Alice took 0 pots (−3). Bob took 3 pots (+3)."
    assert recap in club.text
    await club.click(club.alice, "Flip")
    assert f"{recap}\nBob takes 2 cards" in club.text


async def test_the_last_round_has_both_wilds(club):
    await club.duel("2S 3S", "9H 4H", holding=("QS", "KH"), rounds=1)
    await club.both("Flip")
    await club.play_card(club.alice, "Q♠")
    await club.play_card(club.bob, "K♥")
    assert "Alice played a wild Q♠.\n✨ Bob answered with a wild K♥." in await club.review()


@pytest.mark.parametrize("flips", [2, 3])
async def test_a_resignation_gives_no_comeback_and_no_war(club, any_length_is_rated, flips):
    await club.duel("9S 7S 2S KS 3S 4S", "3H 7H 2H 5H 4H 6H", holding=("", "JH"))
    await club.both("Flip", times=flips)
    await club.resign(club.alice)
    assert ("Alice resigned. Bob takes" in club.text) == (flips == 3)
    assert "comeback" not in await club.review()
    assert club.sql("SELECT wars_won, biggest_pot FROM results WHERE seat = 1") == [(0, 0)]


async def test_wilds_that_become_the_pile_are_announced_and_then_left_alone(club):
    await club.duel("2S", "AH 3H 4H 5H", holding=("JS QS KS", ""))
    await club.both("Flip", times=2)
    assert "Alice ran out of cards, so their wilds became their pile" in club.text
    await club.both("Flip")
    assert "became their pile" not in club.text


@pytest.mark.parametrize("after", [0, 2.6])
async def test_the_winners_double_tap_is_not_too_late(club, after):
    await phases.slap(club)
    await club.both("Slap")
    await club.wait(after)
    assert not (await club.click(club.alice, "Slap")).followups
    assert "Too late" not in club.sent()
    assert "Too late" in said(await club.click(club.bob, "Slap"))


async def test_a_penalty_is_announced_only_if_it_was_paid(club):
    await club.duel("2S", "9H 3H 4H", mode="speed")
    await club.both("Flip")
    await club.both("Slap")
    assert "Alice slapped wrongly, and had no card to pay with" in club.text
    assert "Bob slapped wrongly, which costs a card" in club.text


async def test_someone_who_was_behind_between_heaps_is_not_called_never_behind(club):
    await club.duel("2S 3S 7S 4S", "9H 7H 5H 6H", mode="speed", rounds=2)
    await club.both("Flip")
    await club.click(club.alice, "Slap")
    await club.wait(3)
    await club.both("Slap")
    await club.wait(3)
    assert "Alice wins!\nMost cards wins after the last flip" in club.text
    assert "comeback from 2 cards behind" in await club.review()


async def test_a_heap_that_is_taken_back_is_announced(club):
    await club.duel("2S 3S", "9H 8H", mode="speed", rounds=4)
    await club.both("Flip")
    told = []
    for _ in range(4):
        await club.wait(2.55)
        told.append("took their own cards back" in club.text)
    assert (told, club.over) == ([False, True, False, True], True)


async def pick(club, alices, bobs):
    panel = await club.panel(club.alice, "My hand")
    await club.click(club.alice, alices, panel)
    await club.play_card(club.bob, bobs, "My hand")
    return panel


async def test_the_hand_panel_shows_its_owner_the_card_that_a_war_pulled(club):
    await club.duel("7S 9S KS", "7H 2H 5H", mode="hand")
    panel = await pick(club, "7♠", "7♥")
    (pulled,) = {"9♠", "K♠"} - {*labels(panel)}
    assert f"The war took {pulled} from your hand" in text_of(panel)
    assert pulled not in club.text


async def test_the_hand_panel_shows_swaps(club):
    await club.duel("7S 9S KS 2S", "8H 2H 5H 3H", mode="hand", swap=True)
    assert "Piles were swapped after round 1" in text_of(await pick(club, "7♠", "8♥"))


@pytest.mark.parametrize("last", ["alice", "bob"])
async def test_the_hand_panel_shows_the_last_round_and_the_result(club, last):
    await club.duel(*phases.PILES, mode="hand", rounds=1)
    picks = sorted([("alice", "K♠"), ("bob", "5♥")], key=lambda pick: pick[0] == last)
    for name, card in picks:
        who = getattr(club, name)
        panel = await club.panel(who, "My hand")
        await club.click(who, card, panel)
        if name == "alice":
            hers = panel
    assert "Alice K♠ · Bob 5♥" in text_of(hers)
    assert "Alice wins!" in text_of(hers)


async def test_a_panel_that_waited_through_a_restart_still_has_a_live_button(club):
    await club.duel(*phases.PILES, mode="hand")
    panel = await club.panel(club.alice, "My hand")
    await club.click(club.alice, "K♠", panel)
    await club.restart()
    await club.play_card(club.bob, "5♥", "My hand")
    assert "Waiting for the others" in text_of(panel)
    await club.click(club.alice, "Refresh", panel)
    assert "Pick a card for round 2" in text_of(panel)


@pytest.mark.parametrize(("mode", "label"), [("wild", "Wild cards"), ("hand", "My hand")])
async def test_opening_a_panel_retires_the_last_and_suits_stay_text(club, mode, label):
    await club.duel(mode=mode)
    panels = [await club.panel(club.alice, label) for _ in range(3)]
    history = club.channel.history(viewer=club.alice)
    private = [message.id for message in history if message.flags.ephemeral]
    assert private == [panels[-1].id]
    assert [button.label[-1] for button in buttons_of(panels[-1])[:3]] == ["\ufe0e"] * 3


async def test_house_rules_stay_on_the_table_and_the_hash_leaves_after_the_deal(club):
    options = {"mode": "classic", "ranking": "ace-low", "face_down": "3"}
    for _ in range(10):  # Until the hints stop.
        await club.solo(rounds=3)
        await club.click(club.alice, "Play to the end")
    await club.solo(**options)
    assert "Seed hash" in club.text
    await club.click(club.alice, "Flip")
    assert (
        club.table.embeds[0].footer.text
        == "Classic War · aces low · 3 face down · 🤖 Otto (normal)"
    )


async def test_with_a_picture_the_text_leaves_the_counts_to_it(pictured):
    await pictured.duel()
    assert "26 cards" not in pictured.text
    assert "Alice has 26 cards" in pictured.table.attachments[0].description


@pytest.mark.parametrize(
    ("nicknames", "shown"),
    [
        (["Sam", "Sam"], ["Sam", "Sam (2)"]),
        (["Sam", "s\u200bam"], ["Sam", "s\u200bam (2)"]),
        (["x" * 32, "x" * 32], ["x" * 32, "x" * 28 + " (2)"]),
        (["Otto", "Sam"], ["Otto (2)", "Sam"]),
        (["\u3164", "\u2800\u200b"], ["Player A", "Player B"]),
    ],
)
async def test_players_can_be_told_apart_and_have_a_visible_name(club, nicknames, shown):
    await club.lobby([club.member(name) for name in nicknames], computers=1)
    for mark, name in zip("ⒶⒷⒸ", [*shown, "Otto"], strict=True):
        assert f"{mark} {name} · " in club.text


async def test_a_name_that_the_picture_cannot_write_is_given_with_its_letter(pictured):
    await pictured.lobby([pictured.member(name := "\U0001e290\U0001e291"), pictured.bob])
    assert f"Ⓐ {name}" in pictured.text
    assert "Ⓑ" not in pictured.text


async def test_a_side_war_is_for_the_pot_once_its_leader_resigns(club):
    club.stack("KS 2S 3S 4S", "5H 2H 9H 4H", "5D 2D 3D 4D")
    await club.lobby([club.alice, club.bob, club.carol], mode="classic", ties="played")
    await everyone(club, "Flip")
    await club.resign(club.alice)
    assert ("fight for 5 cards" in club.text, "side war" in club.text) == (True, False)
    await everyone(club, "Flip")
    assert ("Bob wins the war" in club.text, "side war" in club.text) == (True, False)


@pytest.mark.parametrize("rounds", [1, 9])
async def test_a_side_war_beside_a_real_one_is_named_with_its_result(club, rounds):
    people = [club.alice, club.bob, club.carol, club.admin]
    club.stack("KS 2S 4S 4S", "KH 2H 3H 4H", "5D 2D AD 4D", "5C 2C 6C 4C")
    await club.lobby(people, mode="classic", ties="played", rounds=rounds)
    for player in people * 2:
        await club.click(player, "Flip")
    assert "Carol and Ada fight a side war, which wins nothing" in club.text
    assert "Alice takes 12 cards" in club.text


async def test_a_war_that_was_given_up_stays_given_up_and_is_no_comeback(club):
    people = [club.alice, club.bob, club.carol, club.admin]
    club.stack("2S KS 2S 4S 4S", "AH KH 2H 3H 4H", "3D 5D 2D AD 4D", "4C 6C 2C 6C 4C")
    await club.lobby(people, mode="classic", rounds=3)
    for player in people * 2:
        await club.click(player, "Flip")
    for leaver in (club.bob, club.carol):
        await club.resign(leaver)
        assert "Bob resigned.\nAlice takes" in club.text
        assert "wins the war" not in club.text
    for player in (club.alice, club.admin):
        await club.click(player, "Flip")
    review = await club.review()
    assert ("Bob resigned." in review, "comeback" in review) == (True, False)
