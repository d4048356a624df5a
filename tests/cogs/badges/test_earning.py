"""What earns each badge, and everything that must not."""

import pytest

from bot.engine.modes import Mode
from cogs.badges.badges import Badge
from cogs.badges.screens import WORDS
from tests.cogs.admin.test_time_zones import move_to
from tests.support.badge_matches import (
    LOSS,
    WIN,
    WINS,
    alone,
    by_hand,
    held,
    match_id,
    piles,
    plain_piles,
    stats,
    war,
)
from tests.support.club import labels, text_of
from tests.support.profiles import profile_page

FEATS = [war(3, down="AH")]
FOR_FEATS = {"Double war", "Triple war", "Hidden ace"}
DAY = 86_400


def test_every_badge_has_a_name_and_a_mark_of_its_own():
    assert list(WORDS) == list(Badge)
    assert len({w.name for w in WORDS.values()}) == len({w.emoji for w in WORDS.values()}) == 15


@pytest.mark.parametrize(
    ("rounds", "badges"),
    [
        ([], set()),
        ([war()], set()),
        ([war(2)], {"Double war"}),
        ([war(3)], {"Double war", "Triple war"}),
        ([war(down="AH")], {"Hidden ace"}),
        ([("9S AS KS", "9H 3H 2H")], set()),
        ([war(2, down="AS")[::-1]], set()),
        ([LOSS] * 6, set()),
        ([LOSS] * 7, {"Comeback"}),
    ],
)
async def test_a_feat_earns_its_badge_and_a_near_miss_none(club, rounds, badges):
    await alone(club, *rounds)
    assert ("🏅" in club.text) == bool(badges)
    assert await held(club) == badges


async def test_a_win_from_the_front_without_an_ace_earns_two(club):
    await club.solo(*plain_piles(*WINS), mode="classic", rounds=20)
    await by_hand(club)
    assert "New badges: No aces, Never behind" in club.text


@pytest.mark.parametrize(("level", "name"), [("easy", "Pip"), ("normal", "Otto"), ("hard", "Nyx")])
async def test_a_computer_is_beaten_only_where_its_level_matters(club, level, name):
    await alone(club, level=level)
    assert await held(club) == set()
    await alone(club, level=level, mode="wild", holding=("JS", ""))
    assert f"New badge: Beat {name}" in club.text


async def test_a_war_won_with_a_wild_is_stolen(club):
    await club.solo(*plain_piles(("9S 3S 2S", "9H 3H 8H"), *WINS), holding=("AS", ""), rounds=20)
    for label in ("Flip", "Flip", "A♠"):
        await club.click(club.alice, label)
    await by_hand(club)
    assert "Stolen war" in await held(club)


async def test_a_win_among_four_with_a_friend_earns_two(club):
    mine, theirs = piles()
    club.stack(mine, theirs, *[theirs.replace("KH", "4D")] * 2)
    await club.lobby([club.alice, club.bob], 2, mode="classic", rounds=20)
    await by_hand(club, club.alice, club.bob)
    assert "🏅 Alice: Full table +1" in club.text
    assert (await held(club), await held(club, club.bob)) == (
        {"Full table", "Beat a friend"},
        set(),
    )


async def test_the_tenth_win_earns_a_badge_which_a_void_takes_back(club):
    for _ in range(10):
        assert await held(club) == set()
        await alone(club)
    assert "New badge: Ten wins" in club.text
    await club.confirm(club.admin, "war-admin void", match=match_id(club))
    assert await held(club) == set()


async def test_every_mode_takes_a_win_in_each_with_what_makes_that_mode(club):
    for mode in set(Mode) - {Mode.LOW}:
        row = (club.guild.id, club.alice.id, f"win:{mode}")
        club.sql("INSERT OR IGNORE INTO servers (guild_id) VALUES (?)", club.guild.id)
        club.sql("INSERT INTO badges VALUES (?, ?, ?, 'EARLIER', 1, 0, 1, 1)", *row)
    await alone(club, mode="low", ranking="ace-high")
    assert await held(club) == set()
    await club.solo(*piles()[::-1], mode="low", rounds=20)
    await by_hand(club)
    assert "New badge: Every mode" in club.text


@pytest.mark.parametrize("skipped", [None, 3])
async def test_a_week_takes_seven_days_of_own_play_and_the_daily_deal_counts(club, skipped):
    for day in range(7):
        await club.restart(down_for=DAY)
        if day % 3:
            await alone(club)
            continue
        club.stack(*plain_piles(*FEATS, *WINS * 2), holding=("JS", ""))
        table = (await club.slash(club.alice, "war daily")).response
        if day == skipped:
            await club.click(club.alice, "Play to the end", table)
        await by_hand(club, table=table)
    assert ("New badge: Week's streak" in text_of(table)) == (not skipped)
    assert await held(club) == (set() if skipped else {"Week's streak"})


@pytest.mark.parametrize("mode", list(Mode))
async def test_nothing_comes_of_playing_to_the_end_in_any_mode(club, mode):
    for seed in range(3):
        club.seed(seed)
        await club.solo(mode=mode.value, level="easy", rounds=60)
        await club.click(club.alice, "Play to the end")
        await club.duel(mode=mode.value, rounds=60)
        await club.both("Play to the end")
    assert club.sql("SELECT count(*) FROM results") == [(12,)]
    assert club.sql("SELECT * FROM badges") == []


@pytest.mark.parametrize(("flips", "badges"), [(18, set()), (22, {"Hidden ace"})])
async def test_a_lone_player_who_skips_keeps_only_the_feats_before_it(club, flips, badges):
    await club.solo(*piles(war(down="AH"), *WINS, WIN, war(3)), mode="classic", rounds=30)
    for label in ["Flip"] * flips + ["Play to the end"]:
        await club.click(club.alice, label)
    assert "Alice wins" in club.text
    assert await held(club) == badges
    assert not club.sql("SELECT * FROM badges WHERE feat LIKE 'win%'")


@pytest.mark.parametrize(
    ("flips", "wilds", "badges"),
    [(20, "AS", {"Beat Otto"}), (20, "AS QS", set()), (5, "AS", set())],
)
async def test_a_win_survives_a_late_skip_once_only_luck_is_left(club, flips, wilds, badges):
    await club.solo(*plain_piles(LOSS, *WINS), holding=(wilds, ""), rounds=30)
    for label in ["Flip", "A♠", *["Flip"] * flips, "Play to the end"]:
        await club.click(club.alice, label)
    assert "Alice wins" in club.text
    assert await held(club) == badges


async def test_a_rival_who_skips_costs_the_winner_nothing_and_gains_nothing(club):
    await club.duel(*piles(*FEATS, war(2)[::-1]), mode="classic", rounds=25)
    await club.click(club.bob, "Play to the end")
    await by_hand(club)
    assert (await held(club), await held(club, club.bob)) == (FOR_FEATS | {"Beat a friend"}, set())


@pytest.mark.parametrize(
    ("who", "flips", "badges"), [("alice", 25, set()), ("bob", 25, FOR_FEATS), ("bob", 9, set())]
)
async def test_resigning_earns_nothing_and_hands_nobody_a_win(club, who, flips, badges):
    await club.duel(*piles(*FEATS), mode="classic")
    await club.both("Flip", flips)
    await club.resign(getattr(club, who))
    assert (await held(club), await held(club, club.bob)) == (badges, set())


async def test_the_war_that_a_resignation_ends_is_no_feat(club):
    await club.duel(*piles(*WINS, *FEATS), mode="classic")
    await club.both("Flip", 24)
    await club.resign(club.bob)
    assert await held(club) == set()


@pytest.mark.parametrize(
    ("mode", "returns"), [("classic", False), ("classic", True), ("wild", True)]
)
async def test_rounds_that_the_computer_sat_in_for_earn_nothing(club, mode, returns):
    holding = ("JS", "") if mode == "wild" else ()
    await club.duel(*piles(WIN, *FEATS), holding=holding, mode=mode, rounds=25)
    await club.both("Flip")
    await club.click(club.bob, "Flip")
    await club.wait(300)
    assert club.match.players[0].automatic
    for _ in range(8):
        await club.click(club.bob, "Flip")
    await by_hand(club, *[club.alice] * returns, club.bob)
    assert "Alice wins" in club.text
    assert await held(club) == set()


@pytest.mark.parametrize("rounds", [1, 19])
async def test_a_short_match_earns_nothing(club, rounds):
    await club.solo(*plain_piles(*FEATS, *WINS), holding=("JS", ""), rounds=rounds)
    await by_hand(club)
    assert "Alice wins" in club.text
    assert club.sql("SELECT * FROM badges") == []


@pytest.mark.parametrize(
    ("rules", "rounds"),
    [
        ({"ties": "all"}, FEATS),
        ({"ties": "played"}, FEATS),
        ({"ranking": "ace-low"}, [war(down="AH")]),
        ({"decks": 2}, [LOSS] * 7),
        ({"swap": True}, [LOSS] * 7),
    ],
)
async def test_rules_that_make_a_feat_cheap_earn_no_badge_for_it(club, rules, rounds):
    await alone(club, *rounds, **rules)
    assert "Alice wins" in club.text
    assert await held(club) == set()


async def test_a_damaged_log_does_not_keep_a_match_from_ending(club):
    await club.solo(*piles(*FEATS), mode="classic", rounds=20)
    await club.click(club.alice, "Flip")
    club.sql("UPDATE moves SET lines = 'junk' WHERE lines != ''")
    await by_hand(club)
    assert labels(club.table)[-1] == "Review"


async def test_stats_names_one_to_try_next_and_only_to_its_owner(club):
    await alone(club)
    assert "Try next: Beat Pip" in await stats(club)
    await alone(club, level="easy", mode="wild", holding=("JS", ""))
    assert "Try next: Stolen war. Win a war with a wild." in await stats(club)
    theirs = text_of(await profile_page(club, club.bob, "badges", player=club.alice))
    assert "Beat Pip" in theirs
    assert "Try next" not in theirs


@pytest.mark.parametrize("missed", [False, True])
async def test_a_week_bridges_a_date_that_a_change_of_zone_skipped(club, missed):
    await club.skip_to(2030, 1, 10, 10, 30)
    await move_to(club, "Pacific/Pago_Pago")
    for day in range(7):
        await club.restart(down_for=DAY * (1 + (missed and day == 3)))
        if day == 3:
            await move_to(club, "Pacific/Kiritimati")
        await alone(club)
    assert ("Week's streak" in await held(club)) != missed


async def test_an_excluded_member_earns_none(club):
    await club.confirm(club.admin, "war-admin exclude", player=club.alice)
    await alone(club)
    assert (club.over, club.sql("SELECT * FROM badges")) == (True, [])
