"""What a table says to a person who plays alone: what to do next and, to a newcomer, why."""

from bot.analysis.advice import Advice, Why
from bot.engine.cards import ACE, rank
from bot.engine.computer import Level
from bot.engine.state import Phase
from bot.matches.view import MatchView
from bot.tables.screens import commentary, table_buttons
from bot.ui.frames import text
from bot.ui.i18n import N_, Translator

_REASONS = {
    Why.PASSING_LOSES: N_("Click {card}: if you pass, you lose the match."),
    Why.OUT_OF_PILE: N_("Click {card} now, or your wilds become your pile."),
    Why.WAR_POT: N_("Click {card}: a war's pot is worth a wild."),
    Why.HIGH_CARD: N_("Click {card}: a high card is worth capturing."),
    Why.LITTLE_TIME: N_("Click {card}: little time is left to find a better pot."),
    Why.COMES_BACK: N_("Click {card}: once in your pile, it can win again."),
    Why.PASSING_WINS: N_("Click **{button}**, and you win the match."),
    Why.WAR_AHEAD: N_("Click **{button}**, and keep {card} for the war."),
    Why.MAY_BE_TOPPED: N_("Click **{button}**: a higher wild could top your {card}."),
    Why.BETTER_POT: N_("Click **{button}**, and save {card} for a better pot."),
    Why.STRONGEST: N_("Click {card}: it is your best chance of this pot."),
    Why.MAY_BE_ENOUGH: N_("Click {card}: it may be enough, and you keep your best card."),
    Why.WEAKEST: N_("Click {card}, and keep your better cards for later."),
}


def next_step(t: Translator, match: MatchView, pictured: bool) -> list[str]:
    """At most one line teaches. It stands in for the plain prompt."""
    game, lines = match.game, []
    if game.pulled:
        pulled = " ".join(map(text.card, game.pulled))
        lines.append(t("The war took {cards} from your hand, face down.", cards=pulled))
    hint = _hint(t, match, pictured) if match.hints else None
    if table_buttons.only_luck_is_left(match):
        luck = t("You have no wilds left, so the rest is luck. **{Play_to_the_end}** skips it.")
        return [*([f"💡 {hint}"] if hint else []), f"🎲 {luck}"]
    if (
        game.round == 0
        and match.level is not Level.NORMAL
        and not (game.rules.has_choices or game.rules.speed)
    ):
        lines.append("🎲 " + t("This game is all luck, so the level changes nothing."))
    if hint:
        return [*lines, f"💡 {hint}"]
    lines += [f"⏳ {_prompt(t, match)}"] if match.awaited else []
    return [*lines, f"🎯 {_what_is_scored(t, match)}"] if match.terms.scored else lines


def after_the_match(t: Translator, match: MatchView) -> list[str]:
    known = None if match.alone is None else match.game.seats[match.alone]
    if not (match.hints and known and known.wilds and known.place != 1):
        return []
    if match.tally and match.tally.wilds_played[match.alone or 0]:  # They know how.
        return []
    kept = t.plural(
        "You never played {count} wild. Next time, click it when it lights up.",
        "You never played {count} wilds. Next time, click one when it lights up.",
        known.wilds,
    )
    return [f"💡 {kept}"]


def _what_is_scored(t: Translator, match: MatchView) -> str:
    if match.rules.hand:
        return t("Every pick is scored. **{Play_to_the_end}** leaves you unranked.")
    return t(
        "Every choice is scored, even a pass under **{To_next_war}**. "
        "**{Play_to_the_end}** leaves you unranked while you have wilds."
    )


def _prompt(t: Translator, match: MatchView) -> str:
    game = match.game
    if game.phase is Phase.PICK:
        return t("Pick a card.")
    if game.own and game.own.playable:
        words = N_("Last chance: play a wild, or **{Pass}**.")
        return t(words) if game.last_call else t("Play a wild, or **{Flip}**.")
    return t("Click **{button}**.", button=table_buttons.main_label(t, match))


def _hint(t: Translator, match: MatchView, pictured: bool) -> str | None:
    game = match.game
    assert game.own
    if match.advice:
        return _advised(t, match, match.advice)
    if game.round == 0 and game.rules.wilds:
        wilds = t("The cards beside **{Flip}** are your wilds. Each can steal one pot.")
        return f"{wilds} " + t("The blue button is my advice.")
    if (done := game.done) and (own := dict(done.wilds).get(match.alone or 0)):
        if match.alone in done.takers:
            words = N_("Your {card} joins your cards, and comes back as an ordinary high card.")
        else:
            words = N_("Your {card} went with the pot. A higher wild can top yours.")
        return t(words, card=text.card(own))
    if match.alone in game.deciding and game.rules.wilds:
        return t("A wild must beat the best card showing, and none of yours does.")
    if pictured and sum(match.aces) == 1 and _an_ace_is_showing(match):
        return t("The small **A** counts the aces that a player is known to hold.")
    return None


def _advised(t: Translator, match: MatchView, advice: Advice) -> str:
    card, button = text.card(advice.card), table_buttons.main_label(t, match)
    told = [t(_REASONS[advice.why], card=card, button=button)]
    if advice.close:
        told.append(t("It is a close call."))
    if match.game.round == 0:
        told += [t("You then draw another card."), t("The blue button is my advice.")]
    return " ".join(told)


def _an_ace_is_showing(match: MatchView) -> bool:
    return any(rank(card) == ACE for card in commentary.face_up(match.game).values())
