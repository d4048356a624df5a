"""The words for each mode and house rule. The command line borrows them, so no discord import."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from bot.engine.house_rules import HOUSE_RULES, HouseRule
from bot.engine.modes import Mode, own_rules
from bot.engine.rules import FaceDown, OutOfCards, Pickup, Ranking, Rules, Ties
from bot.engine.unused_rules import Unused, unused_rules
from bot.ui.i18n import N_, Translator

MODE_NAMES = {
    Mode.WILD: N_("Wild Card War"),
    Mode.CLASSIC: N_("Classic War"),
    Mode.SHORT: N_("Short War"),
    Mode.LOW: N_("Low War"),
    Mode.HIGH_STAKES: N_("High Stakes"),
    Mode.SWAP: N_("Swap War"),
    Mode.HAND: N_("Hand of Three"),
    Mode.SPEED: N_("Speed War"),
}
MODE_PITCHES = {
    Mode.WILD: N_("steal pots with secret high cards"),
    Mode.CLASSIC: N_("pure luck, to the last card"),
    Mode.SHORT: N_("half the deck"),
    Mode.LOW: N_("the lowest card wins"),
    Mode.HIGH_STAKES: N_("a die sets the size of each war"),
    Mode.SWAP: N_("piles change hands"),
    Mode.HAND: N_("choose which card to play"),
    Mode.SPEED: N_("be first to slap a match"),
}


class _Words(NamedTuple):
    option: str
    values: Mapping[Any, str]  # The same sentence serves the option's menu and the challenge.


# In the order that a challenge lists them.
_RULES = {
    "wilds": _Words(
        N_("How many wild cards each player gets"),
        {
            2: N_("Everyone gets 2 secret wild cards."),
            3: N_("Everyone gets 3 secret wild cards."),
        },
    ),
    "ranking": _Words(
        N_("Which card wins"),
        {
            Ranking.ACE_HIGH: N_("The highest card wins, and aces are high."),
            Ranking.ACE_LOW: N_("The highest card wins, and aces are low."),
            Ranking.LOW_WINS: N_("The lowest card wins, and aces are lowest."),
        },
    ),
    "face_down": _Words(
        N_("How many cards go face down in a war"),
        {
            FaceDown.ONE: N_("A war lays 1 card face down."),
            FaceDown.THREE: N_("A war lays 3 cards face down."),
            FaceDown.DIE: N_("A die says how many cards a war lays."),
        },
    ),
    "ties": _Words(
        N_("Which ties start a war, with three or more players"),
        {
            Ties.TOP: N_("Only a tie for the best card starts a war."),
            Ties.PLAYED: N_("Lower ties fight too, but the best card takes all."),
            Ties.TRUMP: N_("A lower tie fights, and its winner takes all."),
            Ties.ALL: N_("Any tie sends everyone to war."),
        },
    ),
    "out_of_cards": _Words(
        N_("What happens to a player who is short of cards in a war"),
        {
            OutOfCards.LAST_CARD: N_("Short of cards in a war, you fight with your last one."),
            OutOfCards.LOSE: N_("Short of cards in a war, you are out."),
        },
    ),
    "pickup": _Words(
        N_("Where winnings go"),
        {
            Pickup.SHUFFLED: N_("Winnings go under the pile, shuffled."),
            Pickup.WINNER_FIRST: N_("Winnings go under the pile, the winner's cards first."),
            Pickup.LOSER_FIRST: N_("Winnings go under the pile, the loser's cards first."),
            Pickup.WON_PILE: N_("Winnings are kept apart until the pile runs out."),
        },
    ),
    "swap": _Words(
        N_("Swap piles whenever one runs out"),
        {True: N_("When a pile runs out, players swap piles."), False: N_("Nobody swaps piles.")},
    ),
    "decks": _Words(
        N_("One deck or two"), {1: N_("One deck is used."), 2: N_("Two decks are used.")}
    ),
    "half_deck": _Words(
        N_("Deal only half the cards"),
        {True: N_("Only half the cards are dealt."), False: N_("All the cards are dealt.")},
    ),
    "rounds": _Words(
        N_("Most cards after this many rounds wins; 0 plays to the last card"),
        {0: N_("There is no round limit.")},
    ),
    "minutes": _Words(
        N_("Most cards after this many minutes wins, up to {most}"),
        {0: N_("There is no time limit.")},
    ),
}
LISTING_ORDER = tuple(_RULES)

_TAGS: dict[str, Mapping[Any, str]] = {
    "wilds": {2: N_("2 wilds"), 3: N_("3 wilds")},
    "ranking": {
        Ranking.ACE_HIGH: N_("highest wins"),
        Ranking.ACE_LOW: N_("aces low"),
        Ranking.LOW_WINS: N_("lowest wins"),
    },
    "face_down": {
        FaceDown.ONE: N_("1 face down"),
        FaceDown.THREE: N_("3 face down"),
        FaceDown.DIE: N_("die in wars"),
    },
    "ties": {
        Ties.PLAYED: N_("lower ties fight"),
        Ties.TRUMP: N_("ties trump"),
        Ties.ALL: N_("all fight ties"),
    },
    "out_of_cards": {OutOfCards.LOSE: N_("out if short")},
    "pickup": {
        Pickup.WINNER_FIRST: N_("winner's cards first"),
        Pickup.LOSER_FIRST: N_("loser's cards first"),
        Pickup.WON_PILE: N_("won pile"),
    },
    "swap": {True: N_("swapping"), False: N_("no swapping")},
    "decks": {1: N_("1 deck"), 2: N_("2 decks")},
    "half_deck": {True: N_("half deck"), False: N_("full deck")},
    "rounds": {0: N_("to the last card")},
}
_NO_EFFECT = {
    Unused.NO_WARS: N_("`{option}` has no effect: Speed War has no wars."),
    Unused.ONLY_MATCHES: N_("`{option}` has no effect: in Speed War, only matching counts."),
    Unused.KEPT_APART: N_("`{option}` has no effect: with swapping, winnings are kept apart."),
    Unused.TWO_PLAYERS: N_("`{option}` has no effect with two players."),
}


def option_help(t: Translator, rule: HouseRule) -> str:
    return t(_RULES[rule.name].option, most=rule.values[-1])


def sentence(t: Translator, rule: str, value: Any) -> str:
    """What this value of a house rule means."""
    if rule == "rounds" and value:
        return t.plural("The limit is {count} round.", "The limit is {count} rounds.", value)
    if rule == "minutes" and value:
        return t("The time limit is {minutes} min.", minutes=value)
    return t(_RULES[rule].values[value])


def as_played(t: Translator, rule: str, rules: Rules, seats: int | None) -> str:
    """What a house rule does in this game, which may be nothing."""
    if why := unused_rules(rules, seats).get(rule):
        return t(_NO_EFFECT[why], option=HOUSE_RULES[rule].option)
    if rule == "rounds" and rules.speed and rules.rounds:
        return t.plural("The limit is {count} flip.", "The limit is {count} flips.", rules.rounds)
    return sentence(t, rule, getattr(rules, rule))


def as_typed(rule: str, value: Any) -> str:
    return f"`{HOUSE_RULES[rule].option}:{value}`"


def turns(t: Translator, rules: Rules, count: int) -> str:
    if rules.speed:
        return t.plural("{count} flip", "{count} flips", count)
    return t.plural("{count} round", "{count} rounds", count)


def tags(t: Translator, mode: Mode, rules: Rules, seats: int) -> list[str]:
    """A word or two for each rule that makes this game differ from its mode."""
    if rules == (own := own_rules(mode, seats)):
        return []
    skipped = set(unused_rules(rules, seats))
    if rules.minutes and not rules.rounds:
        skipped.add("rounds")
    return [
        _tag(t, name, rules)
        for name in LISTING_ORDER
        if name not in skipped and getattr(rules, name) != getattr(own, name)
    ]


def _tag(t: Translator, rule: str, rules: Rules) -> str:
    if rule == "minutes":
        return t.plural("{count} minute", "{count} minutes", rules.minutes)
    if rule == "rounds" and rules.rounds:
        return turns(t, rules, rules.rounds)
    return t(_TAGS[rule][getattr(rules, rule)])
