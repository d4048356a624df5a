"""The rules in a player's words: mode names, the rules in force, usual lengths and /war rules."""

import discord

from bot.engine.modes import MODES, Mode
from bot.engine.rules import FaceDown, OutOfCards, Pickup, Ranking, Rules, Ties
from bot.matches.slaps import FLIP_EVERY
from bot.ui import text
from bot.ui.frame import GREEN, Frame

MODE_NAMES = {
    Mode.WILD: "Wild Card War",
    Mode.CLASSIC: "Classic War",
    Mode.SHORT: "Short War",
    Mode.LOW: "Low War",
    Mode.HIGH_STAKES: "High Stakes",
    Mode.SWAP: "Swap War",
    Mode.HAND: "Hand of Three",
    Mode.SPEED: "Speed War",
}
MODE_PITCHES = {
    Mode.WILD: "steal pots with secret high cards",
    Mode.CLASSIC: "pure luck, to the last card",
    Mode.SHORT: "half the deck",
    Mode.LOW: "the lowest card wins",
    Mode.HIGH_STAKES: "a die sets the size of each war",
    Mode.SWAP: "piles change hands",
    Mode.HAND: "choose which card to play",
    Mode.SPEED: "be first to slap a match",
}

# The same sentence serves a command's menu and the challenge.
CHOICES: dict[str, dict[object, str]] = {
    "wilds": {count: f"Everyone gets {count} secret wild cards." for count in (2, 3)},
    "hand": {True: "Each round, you pick from a hand of three."},
    "speed": {True: "I turn the cards. When two match, slap first to take the heap."},
    "ranking": {
        Ranking.ACE_HIGH: "The highest card wins, and aces are high.",
        Ranking.ACE_LOW: "The highest card wins, and aces are low.",
        Ranking.LOW_WINS: "The lowest card wins, and aces are lowest.",
    },
    "face_down": {
        FaceDown.ONE: "A war lays 1 card face down.",
        FaceDown.THREE: "A war lays 3 cards face down.",
        FaceDown.DIE: "A die says how many cards a war lays.",
    },
    "ties": {
        Ties.TOP: "Only a tie for the best card starts a war.",
        Ties.PLAYED: "Lower ties fight too, but the best card takes all.",
        Ties.TRUMP: "A lower tie fights, and its winner takes all.",
        Ties.ALL: "Any tie sends everyone to war.",
    },
    "out_of_cards": {
        OutOfCards.LAST_CARD: "Short of cards in a war, you fight with your last one.",
        OutOfCards.LOSE: "Short of cards in a war, you are out.",
    },
    "pickup": {
        Pickup.SHUFFLED: "Winnings go under the pile, shuffled.",
        Pickup.WINNER_FIRST: "Winnings go under the pile, the winner's cards first.",
        Pickup.LOSER_FIRST: "Winnings go under the pile, the loser's cards first.",
        Pickup.WON_PILE: "Winnings are kept apart until the pile runs out.",
    },
    "swap": {True: "When a pile runs out, players swap piles.", False: "Nobody swaps piles."},
    "decks": {1: "One deck is used.", 2: "Two decks are used."},
    "half_deck": {True: "Only half the cards are dealt.", False: "All the cards are dealt."},
}


def sentence(rule: str, value: object) -> str:
    if rule == "rounds":
        return f"The limit is {value:,} rounds." if value else "Play goes on to the last card."
    if rule == "minutes":
        return f"The time limit is {value} min." if value else "There is no time limit."
    return CHOICES[rule][value]


def in_force(rules: Rules) -> list[str]:
    """How this game differs from the standard one, and how it is won."""
    standard = Rules()
    changed = [rule for rule in CHOICES if getattr(rules, rule) != getattr(standard, rule)]
    if not rules.speed and "ranking" not in changed:
        changed.insert(0, "ranking")
    return [*(sentence(rule, getattr(rules, rule)) for rule in changed), _goal(rules)]


def _goal(rules: Rules) -> str:
    turns = ("flip", "flips") if rules.speed else ("round", "rounds")
    limits = [text.counted(rules.rounds, *turns)] if rules.rounds else []
    if rules.minutes:
        limits.append(text.counted(rules.minutes, "minute", "minutes"))
    if limits:
        return f"Most cards after {' or '.join(limits)} wins."
    return "The last player with cards wins."


def usual_rounds(rules: Rules) -> int:
    """The median length, roughly: a fit to `warbot simulate`, which a test keeps honest."""
    if rules.speed:
        to_the_last_card = 3.5 * rules.cards
    else:
        to_the_last_card = 0.13 * rules.cards**2
        if rules.face_down is not FaceDown.ONE:
            to_the_last_card *= 0.62
        if rules.hand or rules.pickup in (Pickup.WINNER_FIRST, Pickup.LOSER_FIRST):
            to_the_last_card *= 0.67
    estimate = int(round(to_the_last_card, -1))
    return min(rules.rounds or estimate, estimate)


def usual_length(rules: Rules) -> str:
    rounds = usual_rounds(rules)
    if rules.speed:
        seconds = rounds * FLIP_EVERY
    elif rules.hand:
        seconds = rounds * 7
    else:  # Skipping to each war: one round in 17, and a second stop there for wilds.
        seconds = 30 + rounds / 17 * 10 + (120 if rules.wilds else 0)
    minutes = max(1, round(seconds / 60))
    if rules.minutes and rules.minutes < minutes:
        return f"It usually runs the full {text.counted(rules.minutes, 'minute', 'minutes')}."
    length = text.counted(rounds, *(("flip", "flips") if rules.speed else ("round", "rounds")))
    return f"It usually takes about {text.counted(minutes, 'minute', 'minutes')} ({length})."


_BASICS = (
    "Everyone turns up a card, and the best one takes them all. Suits never matter. "
    "A tie starts a **war**: cards go face down, then one face up, and the best of those "
    "takes the whole pot."
)
_EXPLAINED = {
    Mode.WILD: (
        "You also hold three secret **wilds**, each a jack, queen, king or ace. Until the pot is "
        "picked up, you may take it by playing a wild higher than the best card showing. Whoever "
        "you overtake may answer with one. Each player gets one wild a round.\n"
        "An ace wild wins on the spot, even against an ace. A wild on a tie cancels the war; "
        "during a war only the fighters may play one. A played wild becomes an ordinary card, "
        "and if your pile runs out your wilds become your pile."
    ),
    Mode.CLASSIC: "Aces are high, and nobody sees their own pile.",
    Mode.SHORT: "Only 26 cards are dealt, so it is over sooner.",
    Mode.LOW: "Here the lowest card is the best: first the ace, then the 2, and the king last.",
    Mode.HIGH_STAKES: (
        "Each war rolls a die for how many cards everyone lays, the last one face up. "
        "A 6 is five down and one up, and a repeat war rolls again."
    ),
    Mode.SWAP: (
        "Winnings are kept apart. Whenever someone gets through their pile, everyone passes all "
        "their cards to the left, once the pot is taken. Hands and wilds stay with their owners."
    ),
    Mode.HAND: (
        "You hold three cards and secretly pick one each round. In a war, your face-down cards "
        "come from your hand at random, and then you pick again."
    ),
    Mode.SPEED: (
        "Once everyone is ready, I turn the cards every 2.5 seconds and they heap up. When two "
        "cards of one flip match, the first to slap takes the heap. A false slap gives one card "
        "to the next player; a late one costs nothing.\nWhen fewer than two can flip, and at the "
        "end, everyone takes their own cards back from the heap. Level leaders draw."
    ),
}
_FINE_PRINT = (
    "• Short of cards in a war, your last card fights for you, through repeat wars too.\n"
    "• Tied players with no cards left share the pot, or draw if nobody else has cards.\n"
    "• With three or more, only a tie for best is a war, spare cards are set aside unseen, "
    "and players are placed in the order they go out.\n"
    "• If you resign, your cards leave play.\n"
    "• At a limit the round is finished and all your cards count. Level leaders play on; "
    "when time is up, the computer does that for them.\n"
    "• Every match stops at 10,000 rounds."
)
_TO_THE_END = "**Play to the end** lets the computer play for you until you click again."
_BUTTONS = {
    Mode.HAND: "**My hand** opens your cards. Click one each round.",
    Mode.SPEED: "**Flip** says that you are ready.\n**Slap** claims a match.",
    Mode.WILD: (
        "**Flip** turns your next card, and passes on playing a wild.\n"
        "**Wild cards** shows your wilds, to you alone.\n"
        "**To next war** keeps flipping until you are in a war."
    ),
}
_FLIP_BUTTONS = "**Flip** turns your next card.\n**To next war** flips until you are in a war."


def _house_rules() -> str:
    standard = Rules()
    return "\n".join(
        f"`{rule.replace('_', '-')}`: {words}"
        for rule in ("face_down", "ranking", "ties", "out_of_cards", "pickup")
        for value, words in CHOICES[rule].items()
        if value != getattr(standard, rule)
    )


def help_frame(mode: Mode) -> Frame:
    rules = MODES[mode]
    story = _EXPLAINED[mode] if rules.speed else f"{_BASICS}\n\n{_EXPLAINED[mode]}"
    embed = discord.Embed(title=MODE_NAMES[mode], description=story, colour=GREEN)
    others = (f"`{other}`: {MODE_PITCHES[other]}" for other in Mode if other is not mode)
    sections = {
        "Winning": f"{_goal(rules)} {usual_length(rules)}",
        "Buttons": f"{_BUTTONS.get(mode, _FLIP_BUTTONS)}\n{_TO_THE_END}",
        "Fine print": "" if rules.speed else _FINE_PRINT,
        "House rules": "" if rules.speed else _house_rules(),
        "Other modes": "\n".join(others),
    }
    for name, value in sections.items():
        if value:
            embed.add_field(name=name, value=value, inline=False)
    embed.set_footer(text="Start with /war play. Its options hold the house rules.")
    return Frame(embeds=[embed])
