"""Wild cards, from the table and the private panel, and the secrecy of every hidden card."""

import re

import pytest

from tests.support.club import labels, open_club, text_of


async def test_a_wild_is_answered_by_a_wild(club):
    await club.duel("9S 2S 3S", "QH 4H 5H", holding=("KS JS", "AH JH"))
    await club.both("Flip")
    assert "Bob takes it unless a wild is played" in club.text
    panel = await club.panel(club.alice)
    assert panel.ephemeral
    assert (labels(panel), labels(panel, enabled=False)) == (["K♠"], ["J♠"])
    await club.click(club.alice, "K♠", panel)
    assert "You played K♠" in text_of(panel)
    assert "Alice takes it unless a wild is played" in club.text
    await club.play_card(club.bob, "A♥")
    assert "Bob takes 4 cards" in club.text
    assert "Alice played a wild K♠.\n✨ Bob answered with a wild A♥." in club.text


async def test_flip_both_passes_and_turns_the_next_card(club):
    await club.duel("9S 8S 3S", "QH 4H 5H", holding=("KS", "AH"))
    await club.both("Flip", times=2)
    assert club.round == 2
    assert "Alice takes it unless" in club.text


async def test_flip_reads_pass_when_no_card_will_follow(club):
    await club.duel("9S 8S", "QH 4H", holding=("KS", "AH"), rounds=1)
    await club.both("Flip")
    assert labels(club.table)[0] == "Pass"
    assert "Last chance for Alice" in club.text
    await club.click(club.alice, "Pass")
    assert "Bob wins" in club.text


@pytest.mark.parametrize("order", ["Flip", "To next war"])
async def test_a_wild_cancels_the_order_of_someone_who_may_answer_it(club, order):
    await club.duel("9S 2S 3S", "QH 4H 5H", holding=("KS", "AH"))
    await club.both("Flip")
    await club.click(club.bob, order)
    await club.play_card(club.alice, "K♠")
    await club.click(club.alice, "Flip")
    assert club.round == 1
    assert "Waiting for Bob" in club.text


async def test_a_wild_never_cancels_play_to_the_end(club):
    await club.duel("9S 2S 3S", "10H 4H 5H", holding=("JS", "KH"))
    await club.click(club.bob, "Play to the end")
    await club.click(club.alice, "Flip")
    await club.play_card(club.alice, "J♠")
    assert "Bob answered with a wild K♥" in club.text
    assert "The computer plays for Bob" in club.text


async def test_a_flip_aimed_at_the_table_before_a_wild_does_not_pass_on_it(club):
    await club.duel("9S 2S 3S", "QH 4H 5H", holding=("KS", "AH"))
    await club.both("Flip")
    panel = await club.panel(club.alice)
    with club.lagging():
        await club.click(club.alice, "K♠", panel)
    await club.click(club.bob, "Flip")
    assert "Alice takes it unless" in club.text


async def test_a_wild_on_a_tie_cancels_the_war(club):
    await club.duel("7S 2S 3S", "7H 4H 5H", holding=("JS", ""))
    await club.both("Flip")
    assert "go to war unless a wild is played" in club.text
    await club.play_card(club.alice, "J♠")
    assert "Alice takes 3 cards" in club.text
    assert len(club.table.embeds) == 1


async def test_to_next_war_stops_again_before_the_pot_is_picked_up_for_someone_with_wilds(club):
    await club.duel("2S 7S 3S 4S 5S", "3H 7H 8H 9H 6H", holding=("KS", ""))
    await club.both("To next war", times=2)
    assert "Bob takes it unless" in club.text
    assert "Waiting for Alice to" in club.text
    await club.play_card(club.alice, "K♠")
    assert "Alice takes 7 cards" in club.text


async def test_to_next_war_stops_in_the_last_three_rounds_for_someone_with_wilds(club):
    await club.duel("2S 3S 4S 5S 6S 7S", "8H 8D 8C 9H 9D 9C", holding=("KS", ""), rounds=6)
    await club.click(club.bob, "To next war")
    stops = []
    while not club.over:
        await club.click(club.alice, "To next war")
        stops.append(club.round)
    assert stops == [4, 5, 6, 6]


async def test_play_waits_even_for_wilds_that_cannot_win(club):
    await club.duel("9S 2S", "KH 4H", holding=("JS", ""))
    await club.both("Flip")
    assert "unless a wild is played" in club.text
    assert "None of your wilds beats" in text_of(await club.panel(club.alice))


async def test_the_panel_opens_at_any_time_and_says_why_nothing_can_be_played(club):
    await club.duel("QS 2S", "9H 4H", holding=("KS", "KH"))
    panel = await club.panel(club.alice)
    assert (labels(panel), labels(panel, enabled=False)) == ([], ["K♠"])
    await club.both("Flip")
    assert "You are winning" in text_of(await club.panel(club.alice))


async def test_a_click_from_an_old_panel_plays_nothing_and_repaints_it(club):
    await club.duel("9S 2S 3S", "QH 4H 5H", holding=("KS", "AH"))
    await club.both("Flip")
    panel = await club.panel(club.alice)
    await club.both("Flip")
    await club.click(club.alice, "K♠", panel)
    assert "moved on" in panel.content
    assert "played a wild" not in club.text
    await club.click(club.alice, "K♠", panel)
    assert "Alice played a wild" in club.text


async def test_a_wild_repaints_the_other_players_open_panel(club):
    await club.duel("9S 2S 3S", "QH 4H 5H", holding=("KS", "AH"))
    await club.both("Flip")
    bobs = await club.panel(club.bob)
    assert labels(bobs) == []
    await club.play_card(club.alice, "K♠")
    assert labels(bobs) == ["A♥"]


async def test_panels_lose_their_buttons_when_the_match_ends(club):
    await club.duel()
    panel = await club.panel(club.alice)
    await club.both("Play to the end")
    assert panel.components == []
    assert panel.content.startswith("The match is over.")


async def everything_sent_to_others(folder, monkeypatch, mode, piles, wilds):
    """Play to the middle of a war, and collect all that the channel and Alice were sent."""
    async with open_club(monkeypatch, database=str(folder / "war.db")) as club:
        club.seed(7)
        await club.duel(*piles, holding=wilds, mode=mode)
        if mode == "hand":
            await club.play_card(club.alice, "7♠", "My hand")
            await club.play_card(club.bob, "7♥", "My hand")
            panel = await club.panel(club.bob, "My hand")
            await club.click(club.bob, labels(panel)[0], panel)
        else:
            await club.both("Flip", times=2)
            await club.panel(club.bob)
            await club.panel(club.alice)
        interactions = club.env.backend.interactions.values()
        seen = {message.id for message in club.channel.history(viewer=club.alice)}
        bobs_own = [i.token for i in interactions if i.message_id and i.message_id not in seen]
        calls = [c for c in club.env.http_requests if not any(t in c.path for t in bobs_own)]
        pictures = [club.env.backend.cdn.get(a.url) for a in club.table.attachments]
        sent = re.sub(club.match.id, "", repr([call.json for call in calls]))
        return sent, pictures


@pytest.mark.parametrize(
    ("mode", "one", "other"),
    [
        (
            "wild",
            (("7S 2S 9S 3S 4S", "7H AH 5H 6H 8H"), ("JS QS", "AD KD")),
            (("7S 4S 9S 2S 3S", "7H 6H 5H AD AH"), ("JS QS", "8H KD")),
        ),
        (
            "hand",
            (("7S 2S 9S 3S 4S 5S 6S", "7H AH 5H 6H 8H 2H KH"), ()),
            (("7S 2S 9S 3S 4S 6S 5S", "7H 2H KH 8H AH 5H 6H"), ()),
        ),
    ],
)
async def test_rearranging_hidden_cards_changes_nothing_that_others_are_sent(
    tmp_path, monkeypatch, mode, one, other
):
    first = await everything_sent_to_others(tmp_path / "1", monkeypatch, mode, *one)
    second = await everything_sent_to_others(tmp_path / "2", monkeypatch, mode, *other)
    assert first == second
    assert "7♥" in first[0]
    assert first[1][0].startswith(b"\x89PNG")
