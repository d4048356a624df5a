"""The words for each mode and house rule. The command line borrows them, so no discord import."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from bot.engine.house_rules import HouseRule
from bot.engine.modes import Mode
from bot.engine.rules import FaceDown, OutOfCards, Pickup, Ranking, Ties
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
        {0: N_("Play goes on to the last card.")},
    ),
    "minutes": _Words(
        N_("Most cards after this many minutes wins, up to {most}"),
        {0: N_("There is no time limit.")},
    ),
}
LISTING_ORDER = tuple(_RULES)


def option_help(t: Translator, rule: HouseRule) -> str:
    return t(_RULES[rule.name].option, most=rule.values[-1])


def sentence(t: Translator, rule: str, value: Any) -> str:
    """What this value of a house rule means."""
    if rule == "rounds" and value:
        return t.plural("The limit is {count} round.", "The limit is {count} rounds.", value)
    if rule == "minutes" and value:
        return t("The time limit is {minutes} min.", minutes=value)
    return t(_RULES[rule].values[value])
