"""The table before the deal, as a challenge or a lobby."""

import discord
from discord import ButtonStyle

from bot.engine.rules import MIN_SEATS
from bot.matches.view import MatchView
from bot.tables.screens import counting
from bot.ui.frames import rulebook, text
from bot.ui.frames.buttons import Action, Button, Click
from bot.ui.frames.computers import COMPUTERS
from bot.ui.frames.frame import GREEN, Frame
from bot.ui.frames.rule_words import MODE_NAMES
from bot.ui.i18n import Translator


def challenge_frame(t: Translator, match: MatchView) -> Frame:
    names = text.names(t, match)
    silent = [seat for seat, player in enumerate(match.players) if not player.accepted]
    guests = [user_id for seat in silent if (user_id := match.players[seat].user_id)]
    waiting = t.listed(names[seat] for seat in silent)
    if match.rematch_of:
        opening = t("**{name}** wants a rematch!", name=names[0])
        opening += "\n⏳ " + t("Waiting for {names}.", names=waiting)
    else:
        opening = t("**{name}** challenges **{names}**!", name=names[0], names=waiting)
    lapse = t("The challenge lapses {when}.", when=text.countdown(match.closes_at))
    buttons = [
        Button(t("Accept"), Click(Action.ACCEPT, match.id), ButtonStyle.success),
        Button(t("Decline"), Click(Action.DECLINE, match.id)),
    ]
    return Frame(
        content=" ".join(f"<@{user_id}>" for user_id in guests),
        embeds=[_embed(t, match, opening, lapse)],
        rows=[buttons],
    )


def _open_challenge(t: Translator, match: MatchView) -> Frame:
    opening = t(
        "**{name}** wants to play! **{button}** deals the cards.",
        name=text.names(t, match)[0],
        button=t("Join"),
    )
    lapse = t("The challenge lapses {when}.", when=text.countdown(match.closes_at))
    buttons = [
        Button(t("Join"), Click(Action.JOIN, match.id), ButtonStyle.primary),
        Button(t("Cancel"), Click(Action.CANCEL, match.id)),
    ]
    return Frame(embeds=[_embed(t, match, opening, lapse)], rows=[buttons])


def lobby_frame(t: Translator, match: MatchView) -> Frame:
    if match.open_challenge:
        return _open_challenge(t, match)
    names, seated = text.names(t, match), len(match.players)
    host = names[match.host or 0]
    opening = t(
        "Up to {seats} can join, and **{name}** starts the match. "
        "If they are away for a minute, anyone seated can.",
        seats=match.seats,
        name=host,
    )
    computer = COMPUTERS[match.level]
    seats = "\n".join(
        f"{text.seat_mark(seat)} {name}"
        + (f" {computer.face} ({t(computer.level)})" if match.players[seat].computer else "")
        for seat, name in enumerate(names)
    )
    lapse = t("The lobby lapses {when}.", when=text.countdown(match.closes_at))

    def button(label: str, action: Action, style: ButtonStyle, enabled: bool = True) -> Button:
        return Button(label, Click.on_table(action, match.id, match.prompt), style, enabled=enabled)

    rows = [
        [
            # Never disabled: a click that loses the race for the last seat still needs an answer.
            button(t("Join"), Action.JOIN, ButtonStyle.primary),
            button(t("Leave"), Action.LEAVE, ButtonStyle.secondary),
        ],
        [
            button(t("Start"), Action.START, ButtonStyle.success, seated >= MIN_SEATS),
            button(
                t("Add computer"), Action.ADD_COMPUTER, ButtonStyle.secondary, seated < match.seats
            ),
            button(t("Cancel"), Action.CANCEL, ButtonStyle.secondary),
        ],
    ]
    if any(player.computer for player in match.players):
        rows.append([button(t("Remove computer"), Action.REMOVE_COMPUTER, ButtonStyle.secondary)])
    return Frame(embeds=[_embed(t, match, f"{opening}\n\n{seats}", lapse)], rows=rows)


def thread_names(t: Translator, match: MatchView) -> tuple[str, str]:
    """With the players' names, and without. A thread's name is never markup."""
    game, players = text.game_name(t, match.mode, match.variant), text.raw_names(t, match)
    return f"{game} · {t.listed(players)}", t(MODE_NAMES[match.mode])


def _embed(t: Translator, match: MatchView, opening: str, lapse: str) -> discord.Embed:
    lines = rulebook.in_force(t, match) + counting.before_the_deal(t, match.rules)
    rules = "\n".join(f"• {line}" for line in lines)
    return discord.Embed(
        title=f"⚔️ {text.plain(text.game_name(t, match.mode, match.variant))}",
        description=f"{opening}\n\n{rules}\n\n⏱️ {rulebook.usual_length(t, match.rules)} {lapse}",
        colour=GREEN,
    )
