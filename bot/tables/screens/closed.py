"""The table of a match that closed with no result."""

import discord

from bot.matches.view import Closure
from bot.ui.frames.frame import GREY, Frame
from bot.ui.i18n import N_, Translator

_CLOSURES: dict[Closure | None, str] = {
    Closure.DECLINED: N_("The challenge was declined."),
    Closure.CANCELLED: N_("The match was called off."),
    Closure.LAPSED: N_("Nobody started the match in time."),
    Closure.IDLE: N_("Nobody was playing, so the match closed with no result."),
    Closure.UNPLAYED: N_("Time ran out before the first card, so the match closed with no result."),
    Closure.ADMIN: N_("A moderator ended the match, with no result."),
    Closure.NO_SHOW: N_("Someone never turned a card, so the match closed with no result."),
    Closure.BROKEN: N_(
        "Something went wrong on my side, so the match closed with no result. Sorry!"
    ),
}


def why_closed(t: Translator, closure: Closure | None) -> str:
    return t(_CLOSURES.get(closure, N_("This match is over.")))


def closed_frame(t: Translator, why: list[str], then: str) -> Frame:
    embed = discord.Embed(title=t("Table closed"), description="\n".join([*why, then]), colour=GREY)
    return Frame(embeds=[embed])
