"""A player's private panel: one button for each of their wilds, or each card in their hand."""

from discord import ButtonStyle

from bot.engine.state import Phase
from bot.matches.view import MatchView, Stage
from bot.tables.screens import commentary, last_round, wars
from bot.tables.screens.winner import announced
from bot.ui.frames import text
from bot.ui.frames.buttons import Action, Button, Click
from bot.ui.frames.frame import Frame
from bot.ui.i18n import Translator


def panel_frame(t: Translator, match: MatchView) -> Frame:
    seat = match.viewer
    if match.stage is Stage.FINISHED:
        heading, why = announced(t, match.game, text.names(t, match))
        over = f"{t('The match is over.')} **{heading}** {why}"
        return Frame("\n".join([over, *last_round.in_brief(t, match)]))
    if match.stage is not Stage.PLAYING or seat is None:
        return Frame(t("The match is over."))
    game = match.game
    assert game.own
    if game.seats[seat].place is not None:
        return Frame(t("You are out of this match."))

    moves = game.own.card_moves
    buttons = [
        Button(
            text.card_label(card),
            Click(Action.CARD, match.id, match.prompt, slot),
            ButtonStyle.primary if move else ButtonStyle.secondary,
            enabled=move is not None,
        )
        for slot, (card, move) in enumerate(zip(game.own.cards, moves, strict=True))
    ]
    # Only a click lets us edit a panel after a restart, so one button is never disabled.
    buttons.append(Button(t("Refresh"), Click(Action.REFRESH, match.id)))
    if game.rules.hand:
        return Frame(_about_the_hand(t, match, seat), rows=[buttons])
    return Frame(_about_wilds(t, match, seat, any(moves)), rows=[buttons])


def _about_wilds(t: Translator, match: MatchView, seat: int, playable: bool) -> str:
    game = match.game
    assert game.own
    if playable:
        return t.plural(
            "Play a wild over {cards} to take the pot of {count} card.",
            "Play a wild over {cards} to take the pot of {count} cards.",
            game.pot,
            cards=" ".join(map(text.card, commentary.face_up(game).values())),
        )
    finished = game.done
    if played := dict(finished.wilds if finished else game.wilds).get(seat):
        outcome = commentary.headline(t, match, text.names(t, match))
        sentences = [t("You played {card}.", card=text.card(played)), outcome]
        return " ".join([*sentences, t("Carry on at the table.")])
    if not game.own.cards:
        return t("You have no wilds left.")
    if seat in game.deciding:
        return t("None of your wilds beats the best card. Carry on at the table.")
    if game.contenders == (seat,):
        return t("You are winning this round, so you need no wild.")
    return t("These are your wilds. Open them again when the cards are face up and you are behind.")


def _the_round(t: Translator, match: MatchView) -> list[str]:
    """On a phone the panel pushes the table out of sight, so it repeats the result."""
    game, names = match.game, text.names(t, match)
    cards = commentary.face_up(game)
    if not cards:
        return []
    fighting = {seat: card for seat, card in cards.items() if seat not in game.sitting_out}
    headline = commentary.headline(t, match, names)
    return [wars.face_up(fighting, names), headline, *commentary.news(t, match, names)]


def _about_the_hand(t: Translator, match: MatchView, seat: int) -> str:
    game, lines = match.game, _the_round(t, match) + commentary.overtime(t, match.game)
    assert game.own
    if game.pulled:
        pulled = " ".join(map(text.card, game.pulled))
        lines.append(t("The war took {cards} from your hand, face down.", cards=pulled))
    if game.own.pick is not None:
        picked = text.card(game.own.pick)
        lines.append(t("**You picked {card}.** Waiting for the others.", card=picked))
    elif game.phase is Phase.PICK and seat in game.deciding:
        lines.append(
            t.plural(
                "**Pick a card for round {round}.** You have {count} card.",
                "**Pick a card for round {round}.** You have {count} cards.",
                game.seats[seat].cards,
                round=game.current_round,
            )
        )
    else:
        lines.append(t("**You have no card to pick in this war.**"))
    return "\n".join(lines)
