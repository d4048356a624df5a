"""The table while a match is being played."""

from collections.abc import Sequence

import discord
from discord import ButtonStyle

from bot.engine.cards import Card
from bot.engine.state import Phase
from bot.engine.view import View
from bot.matches import orders
from bot.matches.match import Match, Order
from bot.ui import commentary, rulebook, text, wars
from bot.ui.buttons import Action, Button, Click
from bot.ui.frame import GREEN, PURPLE, RED, Frame

_HASH_DIGITS = 32  # As many as fit on one line of a phone.
_ORDER_MARKS = {
    Order.NONE: "",
    Order.FLIP: "✅",
    Order.NEXT_WAR: "⏩",
    Order.TO_THE_END: "🤖",
    Order.SAT_IN: "🤖",
}


def table_frame(match: Match) -> Frame:
    view, names = match.view(), text.names(match)
    cards = commentary.face_up(view)
    paragraphs = [
        [f"**{commentary.headline(match, view, names)}**", *commentary.news(match, view, names)],
        [_seat_line(match, view, seat, name, cards.get(seat)) for seat, name in enumerate(names)],
        _next_steps(match, view, names),
    ]
    embed = discord.Embed(
        title=_title(view),
        description="\n\n".join("\n".join(lines) for lines in paragraphs if lines),
        colour=RED if view.at_war else PURPLE if view.wilds else GREEN,
    )
    if skipped := commentary.skipped(match.recap, view, names):
        embed.add_field(name=skipped[0], value=skipped[1], inline=False)
    mode = rulebook.MODE_NAMES[match.mode]
    embed.set_footer(text=f"{mode} · Seed hash {view.seed_hash[:_HASH_DIGITS]}")

    embeds = [embed]
    if len(view.layers) > 1:
        embeds.append(wars.war_in_progress(view, names))
    elif match.last_war:
        embeds.append(wars.finished_war(match.last_war, view.rules, names))
    return Frame(embeds=embeds, rows=_rows(match, view))


def _title(view: View) -> str:
    number, limit = max(view.round, 1), view.rules.rounds
    if view.overtime:
        return f"Round {number} · overtime"
    return f"Round {number} of {limit}" if limit else f"Round {number}"


def _seat_line(match: Match, view: View, seat: int, name: str, card: Card | None) -> str:
    known, player = view.seats[seat], match.players[seat]
    who = f"{text.seat_mark(seat)} **{name}**"
    if known.place is not None:
        return f"{who} resigned." if known.resigned else f"{who} is out."
    facts = [f"{who} {text.card(card)}" if card else who, text.cards(known.cards)]
    if known.wilds:
        facts.append(text.counted(known.wilds, "wild", "wilds"))
    mark = "" if player.computer else _ORDER_MARKS[player.order]
    return f"{' · '.join(facts)} {mark}".rstrip()


def _next_steps(match: Match, view: View, names: Sequence[str]) -> list[str]:
    lines = []
    if awaited := [names[seat] for seat in orders.awaited(match, view)]:
        who = text.listed(awaited)
        if view.phase is Phase.PICK:
            lines.append(f"⏳ Waiting for {who} to pick from **My hand**.")
        elif view.last_call:
            lines.append(f"⏳ Last chance for {who}: play a wild, or **Pass**.")
        else:
            lines.append(f"⏳ Waiting for {who} to **Flip**.")
            if view.deciding:
                able = text.listed(names[seat] for seat in view.deciding)
                lines.append(f"✨ {able} may open **Wild cards** first.")
    away = [
        names[seat]
        for seat, player in enumerate(match.players)
        if player.automatic and not player.computer and view.seats[seat].place is None
    ]
    if away:
        lines.append(f"🤖 The computer plays for {text.listed(away)} until they click again.")
    if view.overtime:
        lines.append("The leaders were level at the limit, so play goes on until one leads.")
    if match.ends_at:
        lines.append(f"⏱️ Time runs out {text.countdown(match.ends_at)}.")
    return lines


def _rows(match: Match, view: View) -> list[list[Button]]:
    """The same buttons in the same places for the whole match."""

    def button(label: str, action: Action, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        return Button(label, Click.on_table(action, match.id, match.prompt), style)

    flip = button("Pass" if view.last_call else "Flip", Action.FLIP, ButtonStyle.primary)
    skips = [button("To next war", Action.NEXT_WAR), button("Play to the end", Action.TO_THE_END)]
    if view.rules.hand:
        return [[button("My hand", Action.PANEL, ButtonStyle.primary), skips[1]]]
    if view.rules.speed:
        slap = button("Slap", Action.SLAP, ButtonStyle.danger)
        slap = slap._replace(emoji="👋", enabled=view.round > 0)
        return [[flip._replace(enabled=Order.FLIP in orders.offered(match)), slap], skips[1:]]
    if view.rules.wilds:
        return [[flip, button("Wild cards", Action.PANEL)._replace(emoji="✨")], skips]
    return [[flip], skips]
