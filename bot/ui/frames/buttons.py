"""Buttons and their ids. An id is all that a click carries, so it works after any restart."""

import re
from enum import StrEnum
from typing import NamedTuple

from discord import ButtonStyle


class Action(StrEnum):
    """Those of a match's own messages. A feature names its own, and none may ever change."""

    ACCEPT = "accept"
    DECLINE = "decline"
    JOIN = "join"
    LEAVE = "leave"
    ADD_COMPUTER = "computer"
    REMOVE_COMPUTER = "no-computer"
    START = "start"
    CANCEL = "cancel"
    FLIP = "flip"
    NEXT_WAR = "next-war"
    TO_THE_END = "to-the-end"
    SLAP = "slap"
    PANEL = "panel"
    CARD = "card"
    REFRESH = "refresh"
    RESIGN = "resign"
    DISMISS = "dismiss"
    PLAY = "play"  # Opens the match that its `Request` asks for.
    CONTEST = "contest"  # Opens one with the rules of its `Request`.
    REMATCH = "rematch"
    REVIEW = "review"
    LAY = "lay"  # A card on a lone player's table.


# Discord refuses a click whose id has left the message, and these race with edits by nature. So
# they hold no prompt, and keep one id for the whole match.
RACING = frozenset(
    {
        Action.JOIN,
        Action.LEAVE,
        Action.START,
        Action.CANCEL,
        Action.TO_THE_END,
        Action.SLAP,
        Action.PANEL,
    }
)

_PREFIX = "w1:"
_ID = re.compile(_PREFIX + r"([a-z-]+):([\w.-]+):(\d{1,9}):(\d)", re.ASCII)


class Click(NamedTuple):
    """What a button asks for. It never holds a card, only the place of one."""

    action: str
    subject: str  # Usually a match's id.
    number: int = 0  # The match's prompt, or a page.
    slot: int = 0

    @property
    def custom_id(self) -> str:
        return f"{_PREFIX}{self.action}:{self.subject}:{self.number}:{self.slot}"

    @classmethod
    def on_table(cls, action: Action, match_id: str, prompt: int) -> "Click":
        return cls(action, match_id, 0 if action in RACING else prompt)

    @classmethod
    def parse(cls, custom_id: str) -> "Click | None":
        found = _ID.fullmatch(custom_id)
        return found and cls(found[1], found[2], int(found[3]), int(found[4]))


class Button(NamedTuple):
    label: str
    click: Click
    style: ButtonStyle = ButtonStyle.secondary
    emoji: str | None = None
    enabled: bool = True


class Link(NamedTuple):
    """A button that opens an address. The bot hears nothing of it."""

    label: str
    url: str
