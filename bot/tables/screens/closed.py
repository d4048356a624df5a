"""The table of a match that closed with no result."""

from dataclasses import replace

import discord

from bot.matches.view import Closure, MatchView
from bot.ui.frames.buttons import Action, Button
from bot.ui.frames.frame import GREY, Frame
from bot.ui.frames.request import Request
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


def offering_a_contest(t: Translator, frame: Frame, match: MatchView) -> Frame:
    """If a challenge between two has lapsed. Only the mentions remember who they were."""
    pair = [f"<@{player.user_id}>" for player in match.players if player.user_id]
    if (
        match.closure is not Closure.LAPSED
        or len(pair) != 2
        or all(p.accepted for p in match.players)
    ):
        return frame
    request = Request(
        match.mode, match.house, match.level, None, match.variant and match.variant.code
    )
    button = Button(
        t("Play at any hour"), request.click(Action.CONTEST), discord.ButtonStyle.primary
    )
    offer = t(
        "{one} and {other} can still play the same deal, each in their own time.",
        one=pair[0],
        other=pair[1],
    )
    return replace(frame, content=offer, rows=[[button]])
