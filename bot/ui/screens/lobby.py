"""The table before the deal, as a challenge or a lobby, and after a match is called off."""

import discord
from discord import ButtonStyle

from bot.engine.rules import MIN_SEATS
from bot.matches.view import Closure, MatchView
from bot.ui.i18n import N_, Translator
from bot.ui.screens import rulebook, text
from bot.ui.screens.buttons import Action, Button, Click
from bot.ui.screens.computers import COMPUTERS
from bot.ui.screens.frame import GREEN, GREY, Frame
from bot.ui.screens.rule_words import MODE_NAMES

_CLOSURES: dict[Closure | None, str] = {
    Closure.DECLINED: N_("The challenge was declined."),
    Closure.CANCELLED: N_("The match was called off."),
    Closure.LAPSED: N_("Nobody started the match in time."),
    Closure.IDLE: N_("Nobody was playing, so the match closed with no result."),
    Closure.UNPLAYED: N_("Time ran out before the first card, so the match closed with no result."),
    Closure.ADMIN: N_("A moderator ended the match, with no result."),
    Closure.NO_SHOW: N_("One player never came, so the other goes through."),
    Closure.BROKEN: N_(
        "Something went wrong on my side, so the match closed with no result. Sorry!"
    ),
}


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


def lobby_frame(t: Translator, match: MatchView) -> Frame:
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


def why_closed(t: Translator, closure: Closure | None) -> str:
    return t(_CLOSURES.get(closure, N_("This match is over.")))


def closed_frame(t: Translator, closure: Closure | None, in_a_tournament: bool = False) -> Frame:
    if in_a_tournament:
        then = t("The tournament's bracket says what comes next.")
    else:
        then = t("Start another with `/war play`.")
    description = f"{why_closed(t, closure)}\n{then}"
    return Frame(
        embeds=[discord.Embed(title=t("Table closed"), description=description, colour=GREY)]
    )


def _embed(t: Translator, match: MatchView, opening: str, lapse: str) -> discord.Embed:
    rules = "\n".join(f"• {line}" for line in rulebook.in_force(t, match))
    return discord.Embed(
        title=f"⚔️ {text.plain(text.game_name(t, match.mode, match.variant))}",
        description=f"{opening}\n\n{rules}\n\n⏱️ {rulebook.usual_length(t, match.rules)} {lapse}",
        colour=GREEN,
    )
