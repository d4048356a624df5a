"""A table's buttons. They stay in the same places for the whole match."""

from discord import ButtonStyle

from bot.engine.cards import Card
from bot.engine.moves import Pass
from bot.matches.view import MatchView, Order
from bot.ui.frames import text
from bot.ui.frames.buttons import Action, Button, Click
from bot.ui.i18n import Translator

_GAP = "–"


def rows(t: Translator, match: MatchView) -> list[list[Button]]:
    game, rules = match.game, match.rules

    def button(label: str, action: Action, blue: bool = False) -> Button:
        style = ButtonStyle.primary if blue else ButtonStyle.secondary
        return Button(label, Click.on_table(action, match.id, match.prompt), style)

    skip = only_luck_is_left(match) and not match.hints  # Advice must not cost anyone a badge.
    # Players have learned that blue is advice, and a scored choice gets none.
    choosing = match.terms.scored and game.own and game.own.playable
    blue = not (skip or choosing or _advised_card(match))
    main = button(main_label(t, match), Action.PANEL if rules.hand else Action.FLIP, blue)
    to_the_end = button(t("Play to the end"), Action.TO_THE_END, skip)
    if rules.hand:
        return [_own_cards(match), [to_the_end]] if match.places else [[main, to_the_end]]
    if rules.speed:
        flip = main._replace(label=t("Flip"), enabled=Order.FLIP in match.offered)
        slap = button(t("Slap"), Action.SLAP)
        slap = slap._replace(style=ButtonStyle.danger, emoji="👋", enabled=game.round > 0)
        return [[flip, slap], [to_the_end]]
    wilds = _own_cards(match)
    if rules.wilds and not wilds:
        wilds = [button(t("Wild cards"), Action.PANEL)._replace(emoji="✨")]
    return [[main, *wilds], [button(t("To next war"), Action.NEXT_WAR), to_the_end]]


def main_label(t: Translator, match: MatchView) -> str:
    if match.rules.hand:
        return t("My hand")
    if match.racing:
        return t("Slap")
    return t("Pass") if match.game.last_call else t("Flip")


def only_luck_is_left(match: MatchView) -> bool:
    """Whether a lone player had wilds, and has none now."""
    return bool(match.places) and not match.rules.hand and not any(match.places)


def _advised_card(match: MatchView) -> Card | None:
    advice = match.advice
    return None if advice is None or isinstance(advice.move, Pass) else advice.card


def _own_cards(match: MatchView) -> list[Button]:
    own = match.game.own
    playable = own.playable if own else ()
    lit = ButtonStyle.success
    if match.rules.hand:
        lit = ButtonStyle.secondary if match.hints or match.terms.scored else ButtonStyle.primary
    styles = [lit if card in playable else ButtonStyle.secondary for card in match.places]
    if advised := _advised_card(match):  # With two decks, its twin may lie beside it.
        styles[match.places.index(advised)] = ButtonStyle.primary
    return [
        Button(
            text.card_label(card) if card else _GAP,
            Click(Action.LAY, match.id, match.prompt, place),
            styles[place],
            enabled=card in playable,
        )
        for place, card in enumerate(match.places)
    ]
