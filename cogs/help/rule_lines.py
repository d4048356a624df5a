"""What each page of rules says: only what is true of one game, and nothing if none applies."""

from dataclasses import replace

from bot.engine.house_rules import HOUSE_RULES
from bot.engine.modes import MODES, Mode, most_seats, own_rules, playable
from bot.engine.rules import MAX_ROUNDS, MIN_SEATS, FaceDown, OutOfCards, Ties
from bot.engine.unused_rules import unused_rules
from bot.matches.slaps import FLIP_EVERY
from bot.ui.frames import rulebook
from bot.ui.frames.rule_words import as_typed, sentence
from bot.ui.i18n import Translator
from cogs.help.topic import Topic

_CROWD = MIN_SEATS + 1


def how_to_play(t: Translator, topic: Topic) -> list[str]:
    rules = topic.rules
    if rules.speed:
        told = [
            t(
                "Once everyone is ready, I turn the cards every {seconds} seconds and they heap "
                "up. When two cards of one flip match, the first to slap takes the heap.",
                seconds=FLIP_EVERY,
            )
        ]
    else:
        told = [
            t("Everyone secretly picks from a hand of three, and the best card takes them all.")
            if rules.hand
            else t("Everyone turns up a card, and the best one takes them all."),
            sentence(t, "ranking", rules.ranking),
            t("A tie for best starts a **war**."),
        ]
        if rules.ties is not Ties.TOP and topic.seats != MIN_SEATS:
            told.append(sentence(t, "ties", rules.ties))
    told += [
        sentence(t, name, value) for name in ("wilds", "swap") if (value := getattr(rules, name))
    ]
    told += [  # As house rules these have other pages, but some modes are made of them.
        sentence(t, name, getattr(rules, name))
        for name in ("face_down", "half_deck")
        if getattr(MODES[topic.mode], name) != getattr(MODES[Mode.CLASSIC], name)
    ]
    return [" ".join(told), "", " ".join(_goal(t, topic))]


def _goal(t: Translator, topic: Topic) -> list[str]:
    limit = topic.rules_for(_CROWD).rounds
    if limit == topic.rules.rounds:
        return [rulebook.goal(t, topic.rules)]
    return [
        t("With two players, the last one with cards wins."),
        t.plural(
            "With three or more, most cards after {count} round wins.",
            "With three or more, most cards after {count} rounds wins.",
            limit,
        ),
    ]


def in_force(t: Translator, topic: Topic) -> list[str]:
    rules = topic.rules
    lines = [*rulebook.differences(t, topic.mode, rules, topic.seats), *_goal(t, topic)]
    length = f"⏱️ {rulebook.usual_length(t, rules)}"
    if topic.seats is None:
        length += " " + t("That is for two players.")
    return [*_bullets(lines), "", length]


def wars(t: Translator, topic: Topic) -> list[str]:
    rules = topic.rules
    if rules.speed:
        return []
    if rules.face_down is FaceDown.DIE:
        stake = t(
            "A die says how many cards each fighter lays, the last one face up: "
            "a 6 is five down and one up."
        )
    else:
        stake = t.plural(
            "Each fighter lays {count} card face down and one face up.",
            "Each fighter lays {count} cards face down and one face up.",
            int(rules.face_down),
        )
    told = [stake, t("The best new card takes the whole **pot**, and another tie is another war.")]
    if rules.hand:
        told.append(t("Face-down cards come from your hand at random, and then you pick again."))
    if rules.out_of_cards is OutOfCards.LOSE:
        short = sentence(t, "out_of_cards", rules.out_of_cards)
    else:
        short = t("Short of cards, your last card fights for you, through repeat wars too.")
    return [" ".join(told), "", short]


def wilds(t: Translator, topic: Topic) -> list[str]:
    if not topic.rules.wilds:
        return []
    return [
        t.plural(
            "You hold {count} secret **wild**: a jack, queen, king or ace.",
            "You hold {count} secret **wilds**, each a jack, queen, king or ace.",
            topic.rules.wilds,
        ),
        "",
        t(
            "Until the pot is picked up, you may take it with a wild higher than the best card "
            "showing. Whoever you overtake may answer with one. An ace wild wins on the spot, "
            "even against an ace."
        ),
    ]


def swapping(t: Translator, topic: Topic) -> list[str]:
    if not topic.rules.swap:
        return []
    lines = [
        t("Winnings are kept apart."),
        t(
            "Whenever someone gets through their pile, everyone passes their pile and winnings "
            "to the left, once the pot is taken."
        ),
    ]
    if topic.rules.hand:
        lines.append(t("Your hand stays with you."))
    if topic.rules.wilds:
        lines.append(t("Your wilds stay with you."))
    return _bullets(lines)


def buttons(t: Translator, topic: Topic) -> list[str]:
    rules, main = topic.rules, t.on_the_table("Flip")
    if rules.hand:
        main = t.on_the_table("My hand")
        lines = [t("**{My_hand}** opens your cards. Click one each round.")]
    elif rules.speed:
        main = t.on_the_table("Slap")
        lines = [t("**{Flip}** says that you are ready."), t("**{Slap}** claims a match.")]
    else:
        lines = [t("**{Flip}** turns your next card.")]
        if rules.wilds:
            lines = [
                t("**{Flip}** turns your next card, and passes on playing a wild."),
                t("**{Wild_cards}** shows your wilds, to you alone."),
            ]
        lines.append(t("**{To_next_war}** keeps flipping, and stops at a war and at its result."))
    to_the_end = t(
        "**{Play_to_the_end}** lets the computer play for you until you click **{button}**.",
        button=main,
    )
    if rules.has_choices:
        lines.append(t("Alone against the computer, your cards are buttons on the table."))
    return _bullets([*lines, to_the_end])


def crowd(t: Translator, topic: Topic) -> list[str]:
    if topic.seats == MIN_SEATS:
        return []
    rules, most = topic.rules_for(_CROWD), most_seats(topic.mode, topic.house)
    lines = [t.plural("Up to {count} can play.", "Up to {count} can play.", most)]
    if not rules.speed:
        lines.append(sentence(t, "ties", rules.ties))
    if rules.decks == topic.rules_for(most).decks:
        lines.append(sentence(t, "decks", rules.decks))
    else:
        lines.append(t("Four or more play with two decks."))
    lines += [
        t("Cards that do not divide evenly are set aside unseen."),
        t("The earlier you go out, the lower your place."),
        rulebook.goal(t, rules),
    ]
    return _bullets(lines)


def fine_print(t: Translator, topic: Topic) -> list[str]:
    rules = topic.rules
    lines = _slapping(t) if rules.speed else _rounds(t, topic)
    if not rules.swap:
        lines.append(sentence(t, "pickup", rules.pickup))
    lines.append(t("If you resign, your cards leave play."))
    if not rules.rounds:
        lines.append(
            t.plural(
                "Every match stops at {count} round.",
                "Every match stops at {count} rounds.",
                MAX_ROUNDS,
            )
        )
    return _bullets(lines)


def _slapping(t: Translator) -> list[str]:
    return [
        t("A false slap gives one card to the next player. A late one costs nothing."),
        t(
            "When fewer than two can flip, and at the end, everyone takes their own cards back "
            "from the heap."
        ),
        t("Level leaders draw."),
    ]


def _rounds(t: Translator, topic: Topic) -> list[str]:
    rules = topic.rules
    lines = [t("Suits never matter.")]
    if rules.wilds:
        lines += [
            t("You get one wild a round. Once played, it is an ordinary card."),
            t("A wild on a tie cancels the war. During a war, only the fighters may play one."),
            t("If you have no other cards, your wilds become your pile."),
        ]
    if rules.out_of_cards is OutOfCards.LOSE:
        lines.append(t("If no fighter can lay a full war, most cards takes the pot."))
    else:
        lines.append(
            t("Tied players with no cards left share the pot, or draw if nobody else has cards.")
        )
    if rules.minutes or topic.rules_for(_CROWD).rounds:
        lines.append(
            t("At a limit the round is finished and all your cards count. Level leaders play on.")
        )
    if rules.minutes:
        lines.append(t("When time is up, the computer plays what is left."))
    return lines


def house_rules(names: tuple[str, ...], t: Translator, topic: Topic) -> list[str]:
    """Each value of these rules that would change this mode, and that it can be played with."""
    seats = topic.seats or _CROWD
    own, unused = own_rules(topic.mode, seats), unused_rules(topic.rules, topic.seats)
    lines = [
        f"{as_typed(name, value)}\n{sentence(t, name, value)}"
        for name in names
        for value in HOUSE_RULES[name].values
        if name not in unused
        and value != getattr(own, name)
        and playable(topic.mode, replace(topic.house, **{name: value}), seats)
    ]
    return lines and [t("For another match, add these to `/war play`."), "", *lines]


def _bullets(lines: list[str]) -> list[str]:
    return [f"• {line}" for line in lines]
