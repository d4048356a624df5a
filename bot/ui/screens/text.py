"""What goes in the holes of a sentence: names that stay plain text, cards, times and links."""

import re
import unicodedata
from functools import lru_cache

from bot.engine.cards import Card, label
from bot.matches.view import MatchView
from bot.ui.i18n import Translator

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}

_LONGEST_NAME = 32
_MARKDOWN = re.compile(r"([\\*_~|`\[\]<>#-]|(?<=\d)\.(?= |$))")
# A zero-width space stops what a backslash cannot: mentions, bare links and :emoji: codes.
_SELF_LINKING = re.compile(r"(@|:(?=\S)|\.(?=gg/|com/))", re.IGNORECASE)
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")
_SEAT_MARKS = "①②③④⑤⑥⑦⑧"


@lru_cache(maxsize=1024)
def plain(name: str) -> str:
    """A user's text, made safe to put anywhere in a message."""
    name = _CONTROLS.sub("", name).strip()[:_LONGEST_NAME] or "?"
    safe = _SELF_LINKING.sub("\\1\u200b", _MARKDOWN.sub(r"\\\1", name))
    right_to_left = any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in name)
    # Isolated, so that it cannot reorder the cards and numbers beside it.
    return f"\u2068{safe}\u2069" if right_to_left else safe


def raw_names(t: Translator, match: MatchView) -> list[str]:
    """Each seat's name for pictures and alt text, where nothing is markup."""
    one_computer = sum(player.computer for player in match.players) == 1
    names = []
    for seat, player in enumerate(match.players, 1):
        if player.computer:
            names.append(t("Computer") if one_computer else t("Computer {seat}", seat=seat))
        else:
            names.append(_CONTROLS.sub("", player.name) or t("Player {seat}", seat=seat))
    return names


def names(t: Translator, match: MatchView) -> list[str]:
    return [plain(name) for name in raw_names(t, match)]


def seat_mark(seat: int) -> str:
    """The number that the picture shows beside the seat."""
    return _SEAT_MARKS[seat]


def card(card: Card) -> str:
    """Code style and U+FE0E both keep the suit from becoming an emoji that is black on black."""
    return f"`{label(card)}\ufe0e`"


def cards(t: Translator, number: int) -> str:
    """As a label on its own. In a sentence, the sentence has the plural."""
    return t.plural("{count} card", "{count} cards", number)


def countdown(at: float) -> str:
    """Discord shows this as "in 3 minutes" or "2 days ago", and keeps it current."""
    return f"<t:{round(at)}:R>"


def table_link(match: MatchView) -> str:
    venue = match.venue
    channel = f"https://discord.com/channels/{venue.guild_id}/{venue.channel_id}"
    return f"{channel}/{match.table_id}" if match.table_id else channel
