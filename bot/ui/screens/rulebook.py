"""The rules in a player's words: the rules in force, usual lengths and /war rules."""

import discord

from bot.engine.house_rules import HOUSE_RULES
from bot.engine.modes import MODES, Mode
from bot.engine.rules import MAX_ROUNDS, FaceDown, Pickup, Rules
from bot.matches.slaps import FLIP_EVERY
from bot.ui.i18n import N_, Translator
from bot.ui.screens.frame import GREEN, Frame, add_sections
from bot.ui.screens.rule_words import LISTING_ORDER, MODE_NAMES, MODE_PITCHES, sentence


def in_force(t: Translator, rules: Rules) -> list[str]:
    """How this game differs from the standard one, and how it is won."""
    changed = [
        name
        for name in LISTING_ORDER
        if not HOUSE_RULES[name].is_limit and getattr(rules, name) != HOUSE_RULES[name].standard
    ]
    lines = [] if rules.speed or "ranking" in changed else [sentence(t, "ranking", rules.ranking)]
    if rules.hand:
        lines.append(t("Each round, you pick from a hand of three."))
    if rules.speed:
        lines.append(t("I turn the cards. When two match, slap first to take the heap."))
    lines += [sentence(t, name, getattr(rules, name)) for name in changed]
    return [*lines, _goal(t, rules)]


def _goal(t: Translator, rules: Rules) -> str:
    limits = [_turns(t, rules, rules.rounds)] if rules.rounds else []
    if rules.minutes:
        limits.append(t.plural("{count} minute", "{count} minutes", rules.minutes))
    if limits:
        return t("Most cards after {limit} wins.", limit=t.either(limits))
    return t("The last player with cards wins.")


def _turns(t: Translator, rules: Rules, count: int) -> str:
    if rules.speed:
        return t.plural("{count} flip", "{count} flips", count)
    return t.plural("{count} round", "{count} rounds", count)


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


def usual_length(t: Translator, rules: Rules) -> str:
    rounds = usual_rounds(rules)
    if rules.speed:
        seconds = rounds * FLIP_EVERY
    elif rules.hand:
        seconds = rounds * 7
    else:  # Skipping to each war: one round in 17, and a second stop there for wilds.
        seconds = 30 + rounds / 17 * 10 + (120 if rules.wilds else 0)
    minutes = max(1, round(seconds / 60))
    if rules.minutes and rules.minutes < minutes:
        return t.plural(
            "It usually runs the full {count} minute.",
            "It usually runs the full {count} minutes.",
            rules.minutes,
        )
    return t.plural(
        "It usually takes about {count} minute ({length}).",
        "It usually takes about {count} minutes ({length}).",
        minutes,
        length=_turns(t, rules, rounds),
    )


_BASICS = N_(
    "Everyone turns up a card, and the best one takes them all. Suits never matter. "
    "A tie starts a **war**: cards go face down, then one face up, and the best of those "
    "takes the whole pot."
)
_EXPLAINED = {
    Mode.WILD: N_(
        "You also hold three secret **wilds**, each a jack, queen, king or ace. Until the pot is "
        "picked up, you may take it by playing a wild higher than the best card showing. Whoever "
        "you overtake may answer with one. Each player gets one wild a round.\n"
        "An ace wild wins on the spot, even against an ace. A wild on a tie cancels the war; "
        "during a war only the fighters may play one. A played wild becomes an ordinary card, "
        "and if your pile runs out your wilds become your pile."
    ),
    Mode.CLASSIC: N_("Aces are high, and nobody sees their own pile."),
    Mode.SHORT: N_("Only 26 cards are dealt, so it is over sooner."),
    Mode.LOW: N_("Here the lowest card is the best: first the ace, then the 2, and the king last."),
    Mode.HIGH_STAKES: N_(
        "Each war rolls a die for how many cards everyone lays, the last one face up. "
        "A 6 is five down and one up, and a repeat war rolls again."
    ),
    Mode.SWAP: N_(
        "Winnings are kept apart. Whenever someone gets through their pile, everyone passes all "
        "their cards to the left, once the pot is taken. Hands and wilds stay with their owners."
    ),
    Mode.HAND: N_(
        "You hold three cards and secretly pick one each round. In a war, your face-down cards "
        "come from your hand at random, and then you pick again."
    ),
    Mode.SPEED: N_(
        "Once everyone is ready, I turn the cards every {seconds} seconds and they heap up. "
        "When two cards of one flip match, the first to slap takes the heap. A false slap gives "
        "one card to the next player; a late one costs nothing.\nWhen fewer than two can flip, "
        "and at the end, everyone takes their own cards back from the heap. Level leaders draw."
    ),
}
_FINE_PRINT = N_(
    "• Short of cards in a war, your last card fights for you, through repeat wars too.\n"
    "• Tied players with no cards left share the pot, or draw if nobody else has cards.\n"
    "• With three or more, only a tie for best is a war, spare cards are set aside unseen, "
    "and players are placed in the order they go out.\n"
    "• If you resign, your cards leave play.\n"
    "• At a limit the round is finished and all your cards count. Level leaders play on; "
    "when time is up, the computer does that for them.\n"
    "• Every match stops at {most} rounds."
)
_TO_THE_END = N_("**Play to the end** lets the computer play for you until you click again.")
_BUTTONS = {
    Mode.HAND: N_("**My hand** opens your cards. Click one each round."),
    Mode.SPEED: N_("**Flip** says that you are ready.\n**Slap** claims a match."),
    Mode.WILD: N_(
        "**Flip** turns your next card, and passes on playing a wild.\n"
        "**Wild cards** shows your wilds, to you alone.\n"
        "**To next war** keeps flipping until you are in a war."
    ),
}
_FLIP_BUTTONS = N_("**Flip** turns your next card.\n**To next war** flips until you are in a war.")


def _house_rules(t: Translator) -> list[str]:
    """Those with a menu of named values. The rest explain themselves."""
    return [
        f"`{rule.option}`: {sentence(t, rule.name, value)}"
        for rule in HOUSE_RULES.values()
        if issubclass(rule.kind, str)
        for value in rule.values
        if value != rule.standard
    ]


def help_frame(t: Translator, mode: Mode) -> Frame:
    rules = MODES[mode]
    explained = t(_EXPLAINED[mode], seconds=FLIP_EVERY)
    description = explained if rules.speed else f"{t(_BASICS)}\n\n{explained}"
    embed = discord.Embed(title=t(MODE_NAMES[mode]), description=description, colour=GREEN)
    sections = {
        t("Winning"): [f"{_goal(t, rules)} {usual_length(t, rules)}"],
        t("Buttons"): [t(_BUTTONS.get(mode, _FLIP_BUTTONS)), t(_TO_THE_END)],
        t("Fine print"): [] if rules.speed else [t(_FINE_PRINT, most=MAX_ROUNDS)],
        t("House rules"): [] if rules.speed else _house_rules(t),
        t("Other modes"): [f"`{m}`: {t(MODE_PITCHES[m])}" for m in Mode if m is not mode],
    }
    embed.set_footer(text=t("Start with /war play. Its options hold the house rules."))
    return Frame(embeds=[add_sections(embed, sections)])
