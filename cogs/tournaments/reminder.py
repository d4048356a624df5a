"""Calling a tournament's entrants shortly before it starts."""

from functools import partial

import discord

from bot.tables.core import Core
from bot.ui.delivery.content import naming
from bot.ui.delivery.discord_errors import Failure
from bot.ui.frames import text
from bot.ui.frames.frame import GREEN, Frame
from bot.ui.i18n import Translator
from cogs.tournaments.names import title, without_names
from cogs.tournaments.store import TournamentStore
from cogs.tournaments.tournament import Tournament

_SOON = 10


async def remind(core: Core, tournaments: TournamentStore, id: str) -> float | None:
    """A job. If it is cut off after posting, the next run finds that post by its mark."""
    tournament = await tournaments.find(id)
    if not (tournament and tournament.reminds_at):
        return None
    if tournament.entrants:
        t = core.languages.of(tournament.plan.settings.language)
        content = naming(t, partial(_frame, t), tournament, without_names(tournament))
        venue, mark = tournament.plan.venue, _mark(tournament)
        if await core.sender.post_once(venue, content, mark, f"{id}-soon") is Failure.PASSING:
            return _SOON
    await tournaments.change(id, Tournament.note_reminded)
    return None


def _mark(tournament: Tournament) -> str:
    return f"🔔 {tournament.id}"


def _frame(t: Translator, tournament: Tournament) -> Frame:
    """Discord allows 100 pings and 2,000 characters; 64 mentions take about 1,500."""
    plan = tournament.plan
    words = t(
        "Start time: {countdown}. If you cannot play, click **{Leave}** at {link}.",
        countdown=text.countdown(plan.starts_at or 0),
        link=text.link(plan.venue, plan.message_id),
    )
    embed = discord.Embed(title="🔔 " + title(t, plan), description=words, colour=GREEN)
    pings = [entrant.user_id for entrant in tournament.entrants.values()]
    mentions = " ".join(f"<@{user_id}>" for user_id in pings)
    return Frame(mentions, [embed.set_footer(text=_mark(tournament))], pings=pings)
