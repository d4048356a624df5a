"""Every mode and house rule, asked for with /war play."""

import json
import re
import statistics

import pytest

from bot.analysis.replay import verify
from bot.engine.autoplay import next_move
from bot.engine.cards import code
from bot.engine.chance import fingerprint
from bot.engine.game import deal, play
from bot.engine.house_rules import HOUSE_RULES
from bot.engine.modes import MODES, Mode
from bot.ui.frames import rulebook
from bot.ui.frames.rule_words import MODE_NAMES
from tests.support.club import labels, said, text_of
from tests.support.rule_pages import read_rules

each_mode = pytest.mark.parametrize("mode", [mode.value for mode in Mode])


@each_mode
async def test_the_computer_starts_at_once_and_the_match_can_be_verified(pictured, mode):
    club = pictured
    await club.slash(club.alice, "war play", opponent=club.computer, mode=mode)
    seed = club.match.game.chance.seed
    meanwhile = said(await club.slash(club.alice, "war verify"))
    assert "seed is secret" in meanwhile
    shown_hash = re.search(r"hash is (\w+)", meanwhile)[1]
    assert seed not in club.sent()

    await club.click(club.alice, "Play to the end")
    assert seed in await club.review()
    assert fingerprint(seed) == shown_hash
    answer = await club.slash(club.bob, "war verify")
    assert "holds" in said(answer)
    assert verify(await answer.response.attachments[0].read()).seed == seed


@each_mode
async def test_eight_can_play_every_mode(club, mode):
    await club.lobby([club.alice, club.bob], computers=6, mode=mode)
    await club.both("Play to the end")
    assert club.over
    assert club.sql("SELECT count(*), min(place) FROM results") == [(8, 1)]


@each_mode
async def test_war_rules_explains_every_mode_privately(club, mode):
    answer = "".join((await read_rules(club, mode=mode)).values())
    for words in (MODE_NAMES[Mode(mode)], "Play to the end", "usually takes about"):
        assert words in answer


async def test_war_rules_explains_the_match_in_the_channel_by_default(club):
    await club.duel(mode="speed")
    assert said(await club.slash(club.carol, "war rules")).startswith("Speed War")


@pytest.mark.parametrize("mode", ["classic", "short", "high-stakes", "swap"])
def test_the_usual_length_is_near_the_simulated_median(mode):
    lengths = []
    for seed in range(150):
        game = deal(MODES[Mode(mode)], 2, str(seed))
        while not game.ending:
            play(game, next_move(game))
        lengths.append(game.rounds)
    median = statistics.median(lengths)
    assert rulebook.usual_rounds(MODES[Mode(mode)]) == pytest.approx(median, rel=0.25)


async def test_every_choice_in_every_menu_is_accepted_and_reaches_the_game(club):
    command = club.env.bot.tree.get_command("war").get_command("play")
    menus = {p.name: p.choices for p in command.parameters if p.choices and p.name in HOUSE_RULES}
    assert [choice.value for choice in menus["pickup"]].count("seat-order") == 0
    for rule, choices in menus.items():
        for choice in choices:
            await club.duel(mode="classic", **{rule: choice.value})
            assert getattr(club.match.game.rules, rule) == choice.value
            await club.slash(club.admin, "war-admin end")


async def test_house_rules_combine_and_are_shown_before_anyone_accepts(club):
    house = {"half_deck": True, "swap": True, "face_down": "die", "decks": 2, "minutes": 4}
    await club.slash(club.alice, "war play", opponent=club.bob, mode="low", **house)
    for words in ("lowest card", "half the cards", "swap piles", "A die", "Two decks", "4 minutes"):
        assert words in club.text
    await club.click(club.bob, "Accept")
    assert "Alice · 26 cards" in club.text


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"rounds": -1}, "from 1 to 10,000"),
        ({"rounds": 10_001}, "from 1 to 10,000"),
        ({"minutes": -5}, "from 1 to 120"),
        ({"minutes": 121}, "from 1 to 120"),
        ({"mode": "hand", "wilds": 2}, "do not mix"),
        ({"mode": "speed", "wilds": 3}, "do not mix"),
        ({"ranking": "low-wins"}, "need aces to be high"),
        ({"mode": "speed", "face_down": "3"}, "has no wars"),
        ({"mode": "speed", "ties": "all"}, "has no wars"),
        ({"mode": "speed", "out_of_cards": "lose"}, "has no wars"),
        ({"mode": "speed", "swap": True}, "swapping"),
    ],
)
async def test_a_conflict_is_refused_privately_with_the_reason(club, options, words):
    assert words in said(await club.slash(club.alice, "war play", **options))
    assert (club.match, club.public()) == (None, [])


async def test_rounds_zero_plays_to_the_last_card(club):
    await club.duel(rounds=0)
    await club.both("Play to the end")
    assert "Nobody else has a card left" in club.text


@pytest.mark.parametrize(
    ("options", "winner"),
    [
        ({"mode": "classic"}, "Alice"),
        ({"mode": "classic", "ranking": "ace-low"}, "Bob"),
        ({"mode": "low"}, "Alice"),
    ],
)
async def test_the_ranking_decides_an_ace_against_a_two(club, options, winner):
    await club.duel("AS 3S", "2H 4H", **options)
    await club.both("Flip")
    assert f"{winner} takes 2 cards" in club.text


@pytest.mark.parametrize(
    ("pickup", "pile", "won"),
    [
        ("winner-first", "3S AS 2H", ""),
        ("loser-first", "3S 2H AS", ""),
        ("won-pile", "3S", "AS 2H"),
    ],
)
async def test_the_pickup_decides_where_winnings_go(club, pickup, pile, won):
    await club.duel("AS 3S", "2H 4H", mode="classic", pickup=pickup)
    await club.both("Flip")
    seat = club.match.game.seats[0]
    assert [" ".join(map(code, cards)) for cards in (seat.pile, seat.won)] == [pile, won]


@pytest.mark.parametrize(
    ("ties", "words"),
    [
        ("top", "Alice takes 3 cards"),
        ("played", "Bob and Carol fight a side war"),
        ("trump", "War! Bob and Carol fight"),
        ("all", "War! Alice, Bob and Carol fight"),
    ],
)
async def test_the_tie_rule_decides_what_a_lower_tie_does(club, ties, words):
    club.stack("KS 2S 3S 4S", "5H 2H 9H 4H", "5D 2D 8D 4D")
    await club.lobby([club.alice, club.bob, club.carol], mode="classic", ties=ties)
    await club.both("Flip")
    await club.click(club.carol, "Flip")
    assert words in club.text
    if ties != "top":
        await club.both("Flip")
        await club.click(club.carol, "Flip")
        assert ("Alice takes" if ties == "played" else "Bob takes") in text_of(club.table)


@pytest.mark.parametrize(
    ("rule", "words"), [("lose", "Bob is short"), ("last-card", "Bob takes 7")]
)
async def test_the_out_of_cards_rule_decides_a_short_war(club, rule, words):
    await club.duel("7S 2S 3S 4S 5S 6S", "7H AH", mode="classic", face_down="3", out_of_cards=rule)
    await club.both("Flip", times=1 if rule == "lose" else 2)
    assert words in club.text


async def test_a_war_that_cannot_be_finished_is_a_draw(club):
    await club.duel("7S", "7H", mode="classic")
    await club.both("Flip")
    assert "It's a draw" in club.text
    assert "Alice · 0 wins, 0 losses, 1 draw" in await club.board()


async def test_high_stakes_shows_the_roll_and_lays_that_many(club):
    await club.duel("7S" + " KS" * 8, "7H" + " 2H" * 8, mode="high-stakes")
    await club.both("Flip")
    roll = int(re.search(r"The die shows (\d)", club.text)[1])
    await club.both("Flip")
    assert f"Alice takes {2 + 2 * roll} cards" in club.text


async def test_each_swap_is_announced_even_among_skipped_rounds(club):
    await club.duel("KS QS", "2H 3H 4H", mode="swap")
    await club.both("Flip", times=2)
    assert "Piles were swapped after round 2" in club.text
    assert "Alice Q♠ · 1 card" in club.text
    await club.slash(club.admin, "war-admin end")

    club.seed(3)
    await club.duel("7S 7D 2C", "5H 5D 3C 3D 7H 7C", mode="swap", rounds=40)
    await club.both("To next war")
    assert "Piles were swapped" in club.text


async def test_a_hand_is_played_from_the_panel_with_one_click_a_round(club):
    await club.duel("2S 9S KS 4S 5S 6S", "3H 8H QH 4H 5H 6H", mode="hand", rounds=2)
    assert labels(club.table) == ["My hand", "Play to the end"]
    hers, his = [await club.panel(player, "My hand") for player in (club.alice, club.bob)]
    await club.click(club.alice, "K♠", hers)
    assert "K♠" not in club.text + text_of(his)
    assert "Waiting for Bob" in club.text
    assert labels(hers) == []
    await club.click(club.bob, "Q♥", his)
    assert "Alice takes 2 cards" in club.text
    assert labels(hers) == ["2♠", "4♠", "9♠"]
    await club.click(club.bob, "3♥", his)
    await club.click(club.alice, "9♠", hers)
    assert club.over
    assert hers.components == his.components == []


async def test_a_hand_may_hold_the_same_card_twice(club):
    await club.duel("KS KS 2S", "3H 4H 5H", mode="hand", decks=2)
    assert labels(await club.panel(club.alice, "My hand")) == ["2♠", "K♠", "K♠"]


async def test_taking_a_seat_back_leaves_the_pick_to_its_owner(club):
    await club.duel("2S 9S KS", "3H 8H QH", mode="hand")
    await club.click(club.alice, "Play to the end")
    assert labels(await club.panel(club.alice, "My hand")) == ["2♠", "9♠", "K♠"]


async def test_verify_takes_an_id_however_it_is_typed_but_only_in_its_own_server(club):
    await club.slash(club.alice, "war play", opponent=club.computer)
    match_id = club.match.id
    await club.click(club.alice, "Play to the end")
    assert "holds" in said(await club.slash(club.bob, "war verify", match=f" `{match_id.lower()}`"))
    for junk in ("nope", "'; DROP TABLE matches", "@everyone", "\x00"):
        assert "no record" in said(await club.slash(club.bob, "war verify", match=junk))
    abroad = club.env.create_guild("Abroad")
    stranger, there = club.member("Zed", abroad), abroad.create_text_channel("war")
    assert "no record" in said(await club.slash(stranger, "war verify", there, match=match_id))


async def test_verify_notices_a_log_that_was_altered(club):
    club.seed(1)
    await club.duel(mode="classic")
    await club.both("Flip")
    await club.both("Play to the end")
    first_flip = "SELECT min(seq) FROM moves WHERE lines != ''"
    club.sql(f"UPDATE moves SET lines = 'flip AS AS' WHERE seq = ({first_flip})")
    answer = await club.slash(club.bob, "war verify")
    assert re.search("does not hold.*move 1", said(answer), re.IGNORECASE)
    assert "Alice" not in json.dumps(json.loads(await answer.response.attachments[0].read()))
