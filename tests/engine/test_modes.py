import pytest

from bot.engine.conflicts import Conflict, RulesError
from bot.engine.house_rules import HouseRules
from bot.engine.modes import Mode, make_rules, with_defaults
from bot.engine.rules import FaceDown, OutOfCards, Ranking, Ties
from tests.engine.table import rules_of

NO_HOUSE_RULES = HouseRules()


@pytest.mark.parametrize(
    ("mode", "changes"),
    [
        ("wild", {"wilds": 3, "rounds": 50}),
        ("classic", {}),
        ("short", {"half_deck": True}),
        ("low", {"ranking": "low-wins"}),
        ("high-stakes", {"face_down": "die"}),
        ("swap", {"swap": True}),
        ("hand", {"hand": True, "rounds": 25}),
        ("speed", {"speed": True, "rounds": 75}),
    ],
)
def test_a_mode_is_the_standard_game_with_a_change(mode, changes):
    assert make_rules(Mode(mode), NO_HOUSE_RULES, 2) == rules_of(**changes)


def test_last_card_modes_default_to_50_rounds_with_three_or_more():
    assert make_rules(Mode.CLASSIC, NO_HOUSE_RULES, 3).rounds == 50
    assert make_rules(Mode.HAND, NO_HOUSE_RULES, 3).rounds == 25
    assert make_rules(Mode.CLASSIC, HouseRules(rounds=0), 3).rounds == 0


def test_one_deck_up_to_three_players_and_two_from_four_unless_chosen():
    assert [make_rules(Mode.CLASSIC, NO_HOUSE_RULES, seats).decks for seats in (3, 4)] == [1, 2]
    assert make_rules(Mode.CLASSIC, HouseRules(decks=1), 8).decks == 1
    assert make_rules(Mode.CLASSIC, HouseRules(decks=2), 2).decks == 2


def test_a_time_limit_replaces_the_default_round_limit_but_not_a_chosen_one():
    assert make_rules(Mode.WILD, HouseRules(minutes=5), 3).rounds == 0
    assert make_rules(Mode.WILD, HouseRules(minutes=5, rounds=20), 3).rounds == 20


def test_a_short_low_high_stakes_swap_game_can_be_asked_for():
    house = HouseRules(half_deck=True, ranking=Ranking.LOW_WINS, face_down=FaceDown.DIE)
    assert make_rules(Mode.SWAP, house, 2) == rules_of(
        half_deck=True, ranking="low-wins", face_down="die", swap=True
    )


@pytest.mark.parametrize(
    ("mode", "house", "seats", "conflict"),
    [
        ("classic", {}, 1, Conflict.SEATS),
        ("classic", {}, 9, Conflict.SEATS),
        ("classic", {"rounds": -1}, 2, "rounds"),
        ("classic", {"rounds": 10_001}, 2, "rounds"),
        ("classic", {"minutes": 121}, 2, "minutes"),
        ("classic", {"decks": 3}, 2, "decks"),
        ("wild", {"wilds": 1}, 2, "wilds"),
        ("hand", {"wilds": 2}, 2, Conflict.EXCLUSIVE),
        ("speed", {"wilds": 2}, 2, Conflict.EXCLUSIVE),
        ("low", {"wilds": 2}, 2, Conflict.WILDS_RANKING),
        ("wild", {"decks": 1}, 6, Conflict.WILDS_SHORT),
        ("speed", {"face_down": FaceDown.THREE}, 2, Conflict.SPEED_WARS),
        ("speed", {"out_of_cards": OutOfCards.LOSE}, 2, Conflict.SPEED_WARS),
        ("speed", {"ties": Ties.ALL}, 3, Conflict.SPEED_WARS),
        ("speed", {"swap": True}, 2, Conflict.SPEED_SWAP),
    ],
)
def test_a_conflict_is_refused_with_its_reason(mode, house, seats, conflict):
    with pytest.raises(RulesError) as refusal:
        make_rules(Mode(mode), HouseRules(**house), seats)
    if isinstance(conflict, str):  # The rule whose number is out of range.
        assert (refusal.value.conflict, refusal.value.rule.name) == (
            Conflict.OUT_OF_RANGE,
            conflict,
        )
    else:
        assert refusal.value.conflict is conflict


def test_one_deck_has_just_enough_for_two_wilds_each_at_a_full_table():
    assert make_rules(Mode.WILD, HouseRules(decks=1, wilds=2), 8).wilds == 2


def test_a_servers_defaults_fill_in_what_the_players_did_not_choose():
    defaults = HouseRules(face_down=FaceDown.THREE, decks=2)
    assert with_defaults(Mode.CLASSIC, HouseRules(decks=1), defaults) == HouseRules(
        face_down=FaceDown.THREE, decks=1
    )


@pytest.mark.parametrize(
    ("mode", "default"),
    [
        ("wild", {"ranking": Ranking.ACE_LOW}),
        ("speed", {"face_down": FaceDown.THREE}),
        ("high-stakes", {"face_down": FaceDown.THREE}),
        ("short", {"half_deck": False}),
        ("classic", {"wilds": 2}),
    ],
)
def test_a_default_that_does_not_suit_the_mode_is_left_out(mode, default):
    assert with_defaults(Mode(mode), NO_HOUSE_RULES, HouseRules(**default)) == NO_HOUSE_RULES


def test_defaults_may_change_a_modes_limit_and_its_number_of_wilds():
    defaults = HouseRules(wilds=2, rounds=30)
    assert with_defaults(Mode.WILD, NO_HOUSE_RULES, defaults) == defaults


def test_choosing_either_limit_sets_aside_both_default_limits():
    for house in (HouseRules(minutes=5), HouseRules(rounds=0)):
        assert with_defaults(Mode.WILD, house, HouseRules(rounds=30, minutes=10)) == house
