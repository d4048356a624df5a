"""A match as it is stored: the JSON of its dataclasses.

So renaming or removing a field of Match, or of anything in it, changes the format: convert old
snapshots in `decode`. A new field needs only a default. A release with either raises
`formats.SNAPSHOT`.
"""

from dataclasses import replace

import msgspec
from pydantic import TypeAdapter, ValidationError

from bot.matches.match import Match, Player, Stage
from bot.matches.soundness import fault_in

_JSON = TypeAdapter(Match)


class Unreadable(Exception):
    """The snapshot is not of a match that can be played. The message holds no card."""


def encode(match: Match) -> str | None:
    """Once a match is over its snapshot names nobody, so that a user can be forgotten."""
    if match.stage is Stage.CLOSED:
        return None
    if match.stage is Stage.FINISHED:
        players = [Player(computer=player.computer) for player in match.players]
        match = replace(match, players=players, memory=None, places=())
    return msgspec.json.encode(match).decode()  # What pydantic writes, in a fifth of the time.


def decode(text: str) -> Match:
    try:
        match = _JSON.validate_json(text)
    except ValidationError as error:
        # Pydantic's own message quotes the input, which holds hidden cards.
        first = error.errors(include_input=False)[0]
        raise Unreadable(f"{first['type']} at {'.'.join(map(str, first['loc']))!r}") from None
    if part := fault_in(match):
        raise Unreadable(f"nonsense in its {part}")
    if match.story:
        match.story.compact()
    return match
