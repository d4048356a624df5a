"""The record of a finished match, and whether it holds."""

import asyncio

from bot.analysis.record import RecordError, write_record
from bot.analysis.replay import Verified, replay
from bot.matches.match import Match, Venue
from bot.runtime.refusals import Reason, Refused
from bot.runtime.yielding import in_slices
from bot.tables.core import Core


def as_typed(match_id: str) -> str:
    """Without what comes along when an id is copied. Empty if it can be no id."""
    match_id = match_id.strip("`# ").upper()
    return match_id if match_id.isalnum() and match_id.isascii() and len(match_id) < 50 else ""


async def dealt_match(core: Core, venue: Venue, user_id: int, match_id: str | None) -> Match:
    """The match with this id, or else their own or the channel's latest. It may be going on."""
    match = None
    if match_id is None:
        here = await core.lookup.meant(venue, user_id)
        match = here if here and here.game else await core.lookup.latest(venue, user_id)
    elif match_id := as_typed(match_id):
        match = await core.live.find_from(venue, match_id)
    if match is None or match.game is None:
        raise Refused(Reason.NO_RECORD)
    return match


async def verify(match: Match, lines: list[str]) -> tuple[bytes, Verified | RecordError]:
    view = match.view()
    assert view.seed
    places, counts = [seat.place or 0 for seat in view.seats], [seat.cards for seat in view.seats]
    record = await asyncio.to_thread(
        write_record, view.rules, len(places), view.seed, lines, places, counts
    )
    try:
        return record, await in_slices(replay(record))
    except RecordError as error:
        return record, error
