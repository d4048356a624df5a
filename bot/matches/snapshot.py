"""A match as it is stored: the JSON of its dataclasses.

So renaming or removing a field of Match, or of anything in it, changes the format: convert old
snapshots in `decode`. A new field needs only a default. A release with either raises
`formats.SNAPSHOT`.
"""

from dataclasses import replace

import msgspec

from bot.engine.values import shared
from bot.matches.match import Match, Player, Stage
from bot.matches.soundness import fault_in

_DECODER = msgspec.json.Decoder(Match)


class Unreadable(Exception):
    """The snapshot is not of a match that can be played. The message holds no card."""


def encode(match: Match) -> str | None:
    """Once a match is over its snapshot names nobody, so that a user can be forgotten."""
    if match.stage is Stage.CLOSED:
        return None
    if match.stage is Stage.FINISHED:
        players = [Player(computer=player.computer) for player in match.players]
        match = replace(match, players=players, memory=None, places=())
    return msgspec.json.encode(match).decode()


def decode(text: str) -> Match:
    try:
        match = _DECODER.decode(text)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        # The library's message can quote a value, and so a hidden card.
        where = str(error).rpartition(" - at ")[2] if " - at `$" in str(error) else "its JSON"
        raise Unreadable(f"a fault in {where}") from None
    if match.venue and match.place is None:  # Before format 4, that was its table's server.
        match.place = match.venue.guild_id
    if part := fault_in(match):
        raise Unreadable(f"nonsense in its {part}")
    if match.story:
        match.story.compact()
    if match.memory:
        match.memory.compact()
    if match.game:
        match.game.rules = shared(match.game.rules)
    match.house, match.settings = shared(match.house), shared(match.settings)
    return match
