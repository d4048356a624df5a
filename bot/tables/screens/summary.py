"""The final summary: who won and why, places, ratings and the last round. Review has the rest."""

from collections.abc import Sequence

import discord

from bot.matches.view import Event, MatchView
from bot.tables.screens import counting, hints, illustration, last_round
from bot.tables.screens.winner import announced, unplayed
from bot.ui.frames import computers, text
from bot.ui.frames.buttons import Action, Button, Click
from bot.ui.frames.frame import GOLD, Frame
from bot.ui.i18n import Translator


def summary_frame(
    t: Translator,
    match: MatchView,
    pictured: bool,
    then: Sequence[str] = (),
    notes: Sequence[str] = (),
) -> Frame:
    """`then` says what follows from it, and `notes` go in the footer."""
    game, names = match.game, text.names(t, match)
    heading, why = announced(t, game, names)
    lines = [f"## {heading}", why]
    unnamed = illustration.unnamed(t, match) if pictured else []
    for seat in sorted(range(len(names)), key=lambda seat: game.seats[seat].place or 0):
        name = f"{text.seat_mark(seat)} {names[seat]}" if seat in unnamed else names[seat]
        lines.append(_place(t, match, seat, name, pictured))
    lines += last_round.in_brief(t, match)
    if any(item.event is Event.HEAP_TAKEN_BACK and item.round == game.round for item in match.news):
        lines.append(t("Everyone took their own cards back from the heap."))
    lines += [*counting.after_the_match(t, match), *then]
    lines += hints.after_the_match(t, match)
    embed = discord.Embed(
        title=t("Match over · Round {round}", round=str(game.round)),
        description="\n".join(lines),
        colour=GOLD,
    )
    footer = [text.game_name(t, match.mode, match.variant), *computers.at_the_table(t, match)]
    footer += notes
    embed.set_footer(text=" · ".join([*footer, t("Match {id}", id=match.id)]))
    buttons = [
        Button(t("Rematch"), Click(Action.REMATCH, match.id), discord.ButtonStyle.success),
        Button(t("Review"), Click(Action.REVIEW, match.id)),
    ]
    return Frame(embeds=[embed], rows=[buttons])


def _place(t: Translator, match: MatchView, seat: int, name: str, pictured: bool) -> str:
    known = match.game.seats[seat]
    rating = match.scorecard.ratings.get(seat) if match.scorecard else None
    place = "▫️" if unplayed(match.game) else text.MEDALS.get(known.place or 0, f"`#{known.place}`")
    facts = [f"{place} **{name}**"]
    if known.resigned:
        facts.append(t("resigned"))
    elif not (rating and pictured):  # The chart has the count, and a phone's line fits only one.
        facts.append(text.cards(t, known.cards))
    if rating:
        before, after = rating
        facts.append(t("rated {rating} ({change})", rating=after, change=t.signed(after - before)))
    return " · ".join(facts)
