"""A player's private panel: one button for each of their wilds, or each card in their hand."""

from discord import ButtonStyle

from bot.engine.cards import label
from bot.engine.state import Phase
from bot.engine.view import View
from bot.matches import orders
from bot.matches.match import Match, Stage
from bot.ui import commentary, text, wars
from bot.ui.buttons import Action, Button, Click
from bot.ui.frame import Frame


def panel_frame(match: Match, user_id: int) -> Frame:
    seat = match.seat_of(user_id)
    if match.stage is not Stage.PLAYING or seat is None:
        return Frame("The match is over.")
    view = match.view(seat)
    assert view.own
    if view.seats[seat].place is not None:
        return Frame("You are out of this match.")

    moves = orders.card_moves(view)
    buttons = [
        Button(
            label(card),
            Click(Action.CARD, match.id, match.prompt, slot),
            ButtonStyle.primary if move else ButtonStyle.secondary,
            enabled=move is not None,
        )
        for slot, (card, move) in enumerate(zip(view.own.cards, moves, strict=True))
    ]
    if view.rules.hand:
        return Frame(_about_the_hand(match, view, seat), rows=[buttons])
    return Frame(_about_wilds(match, view, seat, any(moves)), rows=[buttons])


def _about_wilds(match: Match, view: View, seat: int, playable: bool) -> str:
    assert view.own
    if playable:
        showing = " ".join(map(text.card, commentary.face_up(view).values()))
        return f"Play a wild over {showing} to take the pot of {text.cards(view.pot)}."
    finished = view.last if not view.layers else None
    if played := dict(finished.wilds if finished else view.wilds).get(seat):
        outcome = commentary.headline(match, view, text.names(match))
        return f"You played {text.card(played)}. {outcome} Carry on at the table."
    if not view.own.cards:
        return "You have no wilds left."
    if seat in view.deciding:
        return "None of your wilds beats the best card. Carry on at the table."
    if view.contenders == (seat,):
        return "You are winning this round, so you need no wild."
    return "These are your wilds. Open them again when the cards are face up and you are behind."


def _about_the_hand(match: Match, view: View, seat: int) -> str:
    """On a phone the panel pushes the table out of sight, so it repeats the result."""
    assert view.own
    names = text.names(match)
    cards = commentary.face_up(view)
    lines = [wars.face_up(cards, names), commentary.headline(match, view, names)] if cards else []
    if view.own.pick is not None:
        lines.append(f"**You picked {text.card(view.own.pick)}.** Waiting for the others.")
    elif view.phase is Phase.PICK and seat in view.deciding:
        number, held = view.round + (not view.layers), text.cards(view.seats[seat].cards)
        lines.append(f"**Pick a card for round {number}.** You have {held}.")
    else:
        lines.append("**You have no card to pick in this war.**")
    return "\n".join(lines)
