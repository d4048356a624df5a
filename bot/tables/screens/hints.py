"""What a table says to a person who plays alone: what to do next and, to a newcomer, why."""

from bot.engine.cards import ACE, JACK, Card, rank
from bot.engine.computer import Level
from bot.engine.state import Phase
from bot.matches.view import MatchView
from bot.tables.screens import commentary, table_buttons
from bot.ui.frames import text
from bot.ui.i18n import N_, Translator

_LAST_ROUNDS = 3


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
    return [*lines, f"⏳ {_prompt(t, match)}"] if match.awaited else lines


def after_the_match(t: Translator, match: MatchView) -> list[str]:
    known = None if match.alone is None else match.game.seats[match.alone]
    if not (match.hints and known and known.wilds and known.place != 1):
        return []
    kept = t.plural(
        "You never played {count} wild. Next time, click it when it turns green.",
        "You never played {count} wilds. Next time, click one when it turns green.",
        known.wilds,
    )
    return [f"💡 {kept}"]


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
    if game.round == 0 and game.rules.hand:
        return t("Click a card to play it. You then draw another.")
    if game.round == 0 and game.rules.wilds:
        return t("The cards beside **{Flip}** are your wilds. Each can steal one pot.")
    if game.rules.wilds and game.own.playable:
        return _about_playing(t, match, game.own.playable[0])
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


def _about_playing(t: Translator, match: MatchView, lowest: Card) -> str:
    game, seat = match.game, match.alone or 0
    best = max(c for s, c in commentary.face_up(game).items() if s not in game.sitting_out)
    rivals = [known for number, known in enumerate(game.seats) if number != seat]
    if 0 < game.rules.rounds < game.round + _LAST_ROUNDS:
        words = N_("The match is nearly over. Click {card} now, or it may go unused.")
    elif game.seats[seat].cards == game.seats[seat].wilds:  # They are about to become the pile.
        words = N_("Click {card} now, or your wilds become your pile.")
    elif rank(best) < JACK - 1 and len(game.layers) == 1:
        words = N_("{card} could take this pot, but is better saved for a high card or a war.")
    elif rank(lowest) == ACE or not any(rival.wilds for rival in rivals):
        words = N_("Click {card} to take this pot, or **{Flip}** to save it.")
    else:
        words = N_("Click {card} to take this pot, unless it is topped. **{Flip}** saves it.")
    return t(words, card=text.card(lowest))


def _an_ace_is_showing(match: MatchView) -> bool:
    return any(rank(card) == ACE for card in commentary.face_up(match.game).values())
