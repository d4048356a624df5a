"""The table of a match that closed with no result."""

import discord

from bot.matches.view import Closure
from bot.ui.i18n import N_, Translator
from bot.ui.screens.frame import GREY, Frame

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
