"""The table before the deal, as a challenge or a lobby, and after a match is called off."""

import discord
from discord import ButtonStyle

from bot.engine.rules import MAX_SEATS, MIN_SEATS
from bot.matches.match import Closure, Match
from bot.matches.timeouts import LAPSE_AFTER
from bot.ui import rulebook, text
from bot.ui.buttons import Action, Button, Click
from bot.ui.frame import GREEN, GREY, Frame

_CLOSURES: dict[Closure | None, str] = {
    Closure.DECLINED: "The challenge was declined.",
    Closure.CANCELLED: "The match was called off.",
    Closure.LAPSED: "Nobody started the match in time.",
    Closure.IDLE: "Nobody was playing, so the match closed with no result.",
    Closure.ADMIN: "A moderator ended the match, with no result.",
    Closure.BROKEN: "Something went wrong on my side, so the match closed with no result. Sorry!",
}


def challenge_frame(match: Match) -> Frame:
    names = text.names(match)
    silent = [seat for seat, player in enumerate(match.players) if not player.accepted]
    guests = [user_id for seat in silent if (user_id := match.players[seat].user_id)]
    waiting = text.listed(names[seat] for seat in silent)
    if match.rematch_of:
        opening = f"**{names[0]}** wants a rematch!\n⏳ Waiting for {waiting}."
    else:
        opening = f"**{names[0]}** challenges **{waiting}**!"
    lapse = f"The challenge lapses {text.countdown(match.last_click + LAPSE_AFTER)}."
    buttons = [
        Button("Accept", Click(Action.ACCEPT, match.id), ButtonStyle.success),
        Button("Decline", Click(Action.DECLINE, match.id)),
    ]
    return Frame(
        content=" ".join(f"<@{user_id}>" for user_id in guests),
        embeds=[_embed(match, opening, lapse)],
        rows=[buttons],
    )


def lobby_frame(match: Match) -> Frame:
    names, seated = text.names(match), len(match.players)
    host = next(
        name for name, player in zip(names, match.players, strict=True) if player is match.host
    )
    seats = [f"{text.seat_mark(seat)} {name}" for seat, name in enumerate(names)]
    opening = f"Up to {MAX_SEATS} can join, and **{host}** starts the match.\n\n" + "\n".join(seats)
    lapse = f"The lobby lapses {text.countdown(match.last_click + LAPSE_AFTER)}."

    def button(label: str, action: Action, style: ButtonStyle, enabled: bool = True) -> Button:
        return Button(label, Click.on_table(action, match.id, match.prompt), style, enabled=enabled)

    rows = [
        [
            # Never disabled: a click that loses the race for the last seat still needs an answer.
            button("Join", Action.JOIN, ButtonStyle.primary),
            button("Leave", Action.LEAVE, ButtonStyle.secondary),
        ],
        [
            button("Start", Action.START, ButtonStyle.success, seated >= MIN_SEATS),
            button("Add computer", Action.ADD_COMPUTER, ButtonStyle.secondary, seated < MAX_SEATS),
            button("Cancel", Action.CANCEL, ButtonStyle.secondary),
        ],
    ]
    return Frame(embeds=[_embed(match, opening, lapse)], rows=rows)


def closed_frame(closure: Closure | None) -> Frame:
    story = _CLOSURES.get(closure, "This match is over.") + "\nStart another with `/war play`."
    return Frame(embeds=[discord.Embed(title="Table closed", description=story, colour=GREY)])


def _embed(match: Match, opening: str, lapse: str) -> discord.Embed:
    rules = "\n".join(f"• {line}" for line in rulebook.in_force(match.rules))
    return discord.Embed(
        title=f"⚔️ {rulebook.MODE_NAMES[match.mode]}",
        description=f"{opening}\n\n{rules}\n\n⏱️ {rulebook.usual_length(match.rules)} {lapse}",
        colour=GREEN,
    )
