"""The table of a match that closed with no result."""

import discord

from bot.matches.view import Closure, MatchView
from bot.ui.frames.frame import GREY, Frame
from bot.ui.i18n import N_, Translator
from cogs.tournaments import table_screens as fixtures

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
_OVER = N_("This match is over.")


def why_closed(t: Translator, match: MatchView) -> list[str]:
    return fixtures.why_closed(t, match) or [t(_CLOSURES.get(match.closure, _OVER))]


def closed_frame(t: Translator, match: MatchView | None) -> Frame:
    """None for a match of which nothing is known any more."""
    lines = why_closed(t, match) if match else [t(_OVER)]
    if match and match.fixture:
        lines.append(t("The tournament's bracket says what comes next."))
    else:
        lines.append(t("Start another with `/war play`."))
    embed = discord.Embed(title=t("Table closed"), description="\n".join(lines), colour=GREY)
    return Frame(embeds=[embed])
