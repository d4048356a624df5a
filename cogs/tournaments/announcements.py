"""A tournament's two other posts: a call to its entrants before it starts, and its champion."""

from collections.abc import Callable, Iterable

import discord

from bot.tables.core import Core
from bot.ui.delivery.content import naming
from bot.ui.delivery.discord_errors import Failure
from bot.ui.frames.frame import Frame
from bot.ui.i18n import Translator
from cogs.tournaments import screens
from cogs.tournaments.names import without_names
from cogs.tournaments.queries import Entrant
from cogs.tournaments.store import TournamentStore
from cogs.tournaments.tournament import Tournament

_SOON = 10


async def remind(core: Core, tournaments: TournamentStore, id: str) -> float | None:
    tournament = await tournaments.find(id)
    if not (tournament and tournament.reminds_at):
        return None
    if called := tournament.entrants.values():
        failure = await _post(core, tournament, screens.reminder, called, f"🔔 {id}", f"{id}-soon")
        if failure is Failure.PASSING:
            return _SOON
    await tournaments.change(id, Tournament.note_reminded)
    return None


async def crown(core: Core, tournament: Tournament, champion: Entrant) -> Failure | None:
    id = tournament.id
    return await _post(core, tournament, screens.champion, [champion], f"👑 {id}", id)


async def _post(
    core: Core,
    tournament: Tournament,
    screen: Callable[[Translator, Tournament], discord.Embed],
    called: Iterable[Entrant],
    mark: str,
    nonce: str,
) -> Failure | None:
    """If a job is cut off after posting, its next run finds that post by its mark."""
    t, pings = core.languages.of(tournament.plan.settings.language), [e.user_id for e in called]
    # Discord allows 100 pings and 2,000 characters; 64 mentions take about 1,500.
    mentions = " ".join(f"<@{user_id}>" for user_id in pings)

    def frame(shown: Tournament) -> Frame:
        return Frame(mentions, [screen(t, shown).set_footer(text=mark)], pings=pings)

    content = naming(t, frame, tournament, without_names(tournament))
    return await core.sender.post_once(tournament.plan.venue, content, mark, nonce)
