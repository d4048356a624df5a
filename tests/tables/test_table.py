"""Flipping, wars, standing orders, and what every kind of click is answered with."""

import statistics

import pytest

from bot.matches import orders
from tests.support import phases
from tests.support.club import buttons_of, labels, said, text_of


async def test_a_round_shows_the_cards_who_took_them_the_counts_and_who_is_awaited(club):
    await club.duel("9S 2C 3C", "QH 3D 4D", mode="classic")
    await club.click(club.alice, "Flip")
    assert "Waiting for Bob to Flip" in club.text
    await club.click(club.bob, "Flip")
    for words in ("Bob takes 2 cards", "Alice 9♠ · 2 cards", "Bob Q♥ · 4 cards", "Alice and Bob"):
        assert words in club.text


async def test_a_whole_match_with_a_double_war_reaches_the_leaderboard(club):
    await club.duel("7S 2S 9S 3S KS 4S", "7H AH 9H 4H 5H 2H", mode="classic")
    await club.both("Flip")
    assert "War! Alice and Bob fight for 4 cards" in club.text
    await club.both("Flip")
    assert "Double war in round 1" in club.text
    assert "A♥" not in club.sent()
    await club.both("Flip")
    assert club.table.embeds[1].description.replace("\ufe0e", "").splitlines() == [
        "Alice `7♠` · Bob `7♥`",
        "*1 card each goes face down.*",
        "Alice `9♠` · Bob `9♥`",
        "*1 card each goes face down.*",
        "Alice `K♠` · Bob `5♥`",
        "**Alice takes 10 cards.**",
        "Alice had `2♠` `3♠` face down.",
        "Bob lost an ace, with `A♥` `4♥` face down!",
    ]
    await club.both("Flip")
    assert club.over
    assert "Alice wins!\nNobody else has a card left" in club.text
    assert "Alice · 1 win, 0 losses · 100%" in await club.board()


async def test_a_war_shows_while_it_is_fought_and_with_its_result_and_then_leaves(club):
    await club.duel("7S 2S KS 3S 8S 4S 5S", "7H 2H 5H 4H 8H 6H 3H", mode="classic")
    shown = []
    for _ in range(4):
        await club.both("Flip")
        shown.append([embed.title for embed in club.table.embeds[1:]])
    assert shown == [["⚔️ War in round 1"], ["⚔️ War in round 1"], [], ["⚔️ War in round 3"]]


@pytest.mark.parametrize("mode", ["wild", "classic"])
async def test_an_ordinary_click_costs_exactly_one_call(pictured, mode):
    club = pictured
    club.seed(1)
    await club.duel(mode=mode)
    if mode == "wild":
        await club.panel(club.alice)
    for label in ["Flip"] * 4 + ["To next war"] * 2:
        for player in (club.alice, club.bob):
            mark = club.mark
            await club.click(player, label)
            assert [call.json["type"] for call in club.calls_since(mark)] == [7]


async def test_buttons_keep_their_places(club):
    await club.duel()
    layouts = set()
    for _ in range(12):
        await club.both("Flip")
        layouts.add(tuple(tuple(b.label for b in row.children) for row in club.table.components))
    assert len(layouts) == 1


async def test_to_next_war_skips_to_it_in_one_edit_and_sums_up_the_rounds_skipped(club):
    await club.duel("9S 2C KS 7S 2S 4S", "3H 8H 4H 7H 2H 5H", mode="classic")
    await club.both("To next war")
    assert club.round == 4
    assert "Rounds 1 to 3: Alice took 2 pots (+1). Bob took 1 pot (−1)." in club.text
    assert "Waiting for Alice and Bob" in club.text


async def test_to_next_war_keeps_pace_with_someone_who_flips(club):
    await club.duel("9S 2C KS 7S", "3H 8H 4H 6H", mode="classic")
    await club.click(club.alice, "To next war")
    for number in (1, 2, 3):
        await club.click(club.bob, "Flip")
        assert club.round == number


async def test_to_next_war_goes_on_through_other_peoples_wars(club):
    club.stack("2S 5S 3S 4S", "9H 2H KH 5H 6H", "9D 2D 3D 4D 8D")
    await club.lobby([club.alice], computers=2, mode="classic")
    await club.click(club.alice, "To next war")
    assert club.round == 2
    assert "War! Alice and Otto B" in club.text


async def test_the_default_match_takes_few_clicks_by_to_next_war(club):
    clicks = []
    for seed in range(7):
        club.seed(seed)
        await club.duel()
        counts = [0, 0]
        while not club.over:
            seat = orders.awaited(club.match, club.match.view())[0]
            await club.click((club.alice, club.bob)[seat], "To next war")
            counts[seat] += 1
        clicks += counts
    assert statistics.median(clicks) <= 15


async def test_play_to_the_end_takes_one_click_each(club):
    await club.duel()
    await club.both("Play to the end")
    assert club.over
    assert len(club.public()) == 1


@pytest.mark.parametrize("label", ["Flip", "To next war", "Wild cards"])
async def test_any_other_click_takes_a_seat_back_from_the_computer(club, label):
    await club.duel()
    await club.click(club.alice, "Play to the end")
    assert "The computer plays for Alice" in club.text
    await club.click(club.alice, label)
    assert "The computer plays" not in club.text


@pytest.mark.parametrize("phase", phases.PLAYING)
async def test_an_onlooker_gets_a_private_word_from_every_button(club, phase):
    await phase(club)
    before = club.match
    for label in labels(club.table):
        assert "not in this match" in said(await club.click(club.carol, label))
    assert club.match.seq == before.seq


async def test_a_repeated_click_makes_no_move(club):
    await club.duel(mode="classic")
    await club.click(club.alice, "Flip")
    seq = club.match.seq
    await club.click(club.alice, "Flip")
    assert club.match.seq == seq


@pytest.mark.parametrize("label", ["Flip", "To next war"])
async def test_a_stale_click_never_lands_on_a_later_round(club, label):
    await club.duel(mode="classic")
    with club.lagging():
        await club.both("Flip")
    seq = club.match.seq
    await club.click(club.bob, label)
    assert club.match.seq == seq


async def test_play_to_the_end_counts_even_if_it_crosses_a_flip(club):
    await club.duel(mode="classic")
    with club.lagging():
        await club.both("Flip")
    await club.click(club.bob, "Play to the end")
    assert "The computer plays for Bob" in club.text


@pytest.mark.parametrize("mode", ["wild", "hand", "speed"])
async def test_buttons_that_race_keep_one_id_for_the_whole_match(club, mode):
    racing = {
        "Slap",
        "Join",
        "Leave",
        "Start",
        "Cancel",
        "Play to the end",
        "Wild cards",
        "My hand",
    }
    seen = set()

    def look():
        seen.update((b.label, b.custom_id) for b in buttons_of(club.table) if b.label in racing)

    await club.slash(club.alice, "war play", mode=mode)
    await club.click(club.bob, "Join")
    for label in ("Add computer", "Add computer", "Start"):
        look()
        await club.click(club.alice, label)
    prompt = club.match.prompt
    for _ in range(3):
        look()
        for who in (club.alice, club.bob):
            if mode == "hand":
                panel = await club.panel(who, "My hand")
                await club.click(who, labels(panel)[0], panel)
            elif "Flip" in labels(club.table):
                await club.click(who, "Flip")
        await club.wait(3)
    assert club.match.prompt > prompt + 2
    assert len(seen) == len(dict(seen)) == 6


async def test_both_players_may_click_the_same_picture_of_the_table(club):
    await club.duel("QS 2S 3S", "9H 4H 5H", holding=("AS", "KH"))
    await club.both("Flip")
    with club.lagging():
        await club.click(club.bob, "Flip")  # This one passes, and the pot is picked up.
    await club.click(club.alice, "Flip")
    assert club.round == 2


@pytest.mark.parametrize("phase", phases.LIVE)
async def test_a_click_on_a_match_that_has_closed_says_so(club, phase):
    await phase(club)
    for label in labels(club.table):
        with club.lagging():
            await club.slash(club.admin, "war-admin end")
        await club.click(club.bob, label)
        assert (labels(club.table), club.match) == ([], None)
        await phase(club)


@pytest.mark.parametrize("custom_id", ["x", "w2:flip:A:0:0", "w1:dance:A:0:0", "w1:flip:A:-1:0"])
async def test_an_unknown_button_is_answered(club, custom_id):
    await club.duel()
    club.lay_buttons(club.table, {"Odd": custom_id})
    assert "do not know that button" in said(await club.click(club.bob, "Odd"))


@pytest.mark.parametrize("phase", phases.LIVE)
async def test_war_table_moves_the_table_to_the_bottom(club, phase):
    await phase(club)
    old, chat = club.table, await club.carol.send(club.channel, "chatter")
    await club.slash(club.carol, "war table")
    assert [message.id for message in club.public()] == [chat.id, club.table.id]
    assert text_of(old) == club.text
    await phases.nudge(club)


async def test_an_old_table_that_could_not_be_deleted_points_to_the_new_one(club):
    await club.duel()
    old = club.table
    club.env.inject_error("DELETE", "*", status=403, code=50013, times=None)
    await club.slash(club.alice, "war table")
    seq = club.match.seq
    moved = (await club.click(club.alice, "Flip", old)).response
    assert (buttons_of(moved), club.match.seq) == ([], seq)
    assert str(club.table.id) in moved.content


async def test_level_leaders_play_on_past_the_limit(club):
    await club.duel("9S 2C KS", "3H 8H 4H", mode="classic", rounds=2)
    await club.both("Flip", times=2)
    assert "overtime" in club.table.embeds[0].title
    await club.both("Flip")
    assert (club.over, club.round) == (True, 3)
    assert "at the round limit" in club.text


async def test_the_final_summary_tells_the_story(pictured, any_length_is_rated):
    club = pictured
    await club.duel("2S 3S 7S AS KS 9S", "5H 6H 7H 2H 4H 8H", holding=("JS", "JH"), rounds=4)
    await club.both("Flip", times=5)
    await club.click(club.bob, "Pass")
    assert "Alice wins!" in club.text
    assert "🥇 Alice · rated 1,105 (+105) 🌱\n🥈 Bob · rated 895 (−105) 🌱" in club.text
    review = await club.review(club.carol)
    for words in (
        "Alice · 1 ace dealt · 0 wilds played",
        "Bob · 0 aces dealt · 0 wilds played",
        "Alice took the biggest pot, 6 cards",
        "comeback from 4 cards behind",
        "Alice 1–0 Bob",
    ):
        assert words in review
        assert (words in club.text) == ("biggest pot" in words)  # Only the best highlight.
    assert "chart" in club.table.attachments[0].description
