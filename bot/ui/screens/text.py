"""What goes in the holes of a sentence: names that stay plain text, cards, times and links."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, count

from bot.engine.cards import Card, label
from bot.matches.view import MatchView
from bot.ui.i18n import Translator
from bot.ui.pictures.scene import SEAT_LETTERS
from bot.ui.screens.computers import COMPUTERS

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}

_LONGEST_NAME = 32
_MARKDOWN = re.compile(r"([\\*_~|`\[\]<>#-]|(?<=\d)\.(?= |$))")
# A zero-width space stops what a backslash cannot: mentions, bare links and :emoji: codes.
_SELF_LINKING = re.compile(r"(@|:(?=\S)|\.(?=gg/|com/))", re.IGNORECASE)
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")
_UNSEEN = {"Cc", "Cf", "Me", "Mn", "Zl", "Zp", "Zs"}
_BLANKS = "\u115f\u1160\u2800\U0001d159"  # Letters and symbols that draw nothing, after NFKC.
_SEAT_MARKS = "ⒶⒷⒸⒹⒺⒻⒼⒽ"


@lru_cache(maxsize=1024)
def plain(name: str) -> str:
    """A user's text, made safe to put anywhere in a message."""
    name = _CONTROLS.sub("", name).strip()[:_LONGEST_NAME] or "?"
    safe = _SELF_LINKING.sub("\\1\u200b", _MARKDOWN.sub(r"\\\1", name))
    right_to_left = any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in name)
    # Isolated, so that it cannot reorder the cards and numbers beside it.
    return f"\u2068{safe}\u2069" if right_to_left else safe


def raw_names(t: Translator, match: MatchView) -> list[str]:
    """Each seat's name for pictures and alt text, where nothing is markup. No two are alike."""
    seats = list(enumerate(match.players))
    name = COMPUTERS[match.level].name
    computers = {seat: f"{name} {SEAT_LETTERS[seat]}" for seat, p in seats if p.computer}
    if len(computers) == 1:
        computers = dict.fromkeys(computers, name)
    people = {
        seat: _visible(player.name) or t("Player {letter}", letter=SEAT_LETTERS[seat])
        for seat, player in seats
        if not player.computer
    }
    named = computers | people  # In this order, so that no person takes a computer's name.
    apart = dict(zip(named, _told_apart(list(named.values())), strict=True))
    return [apart[seat] for seat, _ in seats]


def names(t: Translator, match: MatchView) -> list[str]:
    return [plain(name) for name in raw_names(t, match)]


def distinct(t: Translator, names: Sequence[str]) -> list[str]:
    """Any list of people's names, each of them plain, visible and unlike the others."""
    return [plain(name) for name in _told_apart([_visible(name) or t("Player") for name in names])]


def _visible(name: str) -> str:
    return _CONTROLS.sub("", name).strip()[:_LONGEST_NAME] if _looks(name) else ""


def _told_apart(names: Sequence[str]) -> list[str]:
    taken: dict[str, str] = {}
    for name in names:
        numbered = (name[: _LONGEST_NAME - len(f" ({n})")] + f" ({n})" for n in count(2))
        unused = next(each for each in chain([name], numbered) if _looks(each) not in taken)
        taken[_looks(unused)] = unused
    return list(taken.values())


@lru_cache(maxsize=1024)
def _looks(name: str) -> str:
    """What is left of a name for the eye to go by."""
    letters = unicodedata.normalize("NFKC", name[:_LONGEST_NAME]).casefold()
    return "".join(
        letter
        for letter in letters
        if letter not in _BLANKS and unicodedata.category(letter) not in _UNSEEN
    )


def seat_mark(seat: int) -> str:
    """The letter that the picture shows beside the seat. A number would read as a place."""
    return _SEAT_MARKS[seat]


def card(card: Card) -> str:
    """Code style and U+FE0E both keep the suit from becoming an emoji that is black on black."""
    return f"`{card_label(card)}`"


def card_label(card: Card) -> str:
    return f"{label(card)}\ufe0e"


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
