"""What goes in the holes of a sentence: names that stay plain text, cards, times and links."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, count

from bot.engine.cards import Card, label
from bot.engine.modes import Mode
from bot.matches.view import Label, MatchView, Venue
from bot.runtime.personal_caches import personal
from bot.ui.frames.computers import COMPUTERS
from bot.ui.frames.rule_words import MODE_NAMES
from bot.ui.graphemes import ELLIPSIS, cut
from bot.ui.i18n import Translator
from bot.ui.pictures.names import SEAT_LETTERS

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}

_LONGEST_NAME = 32
_NAMES_KEPT = 12_000  # Every click needs those of its table.
_MARKDOWN = re.compile(r"([\\*_~|`\[\]<>#-]|(?<=\d)\.(?= |$))")
# A zero-width space stops what a backslash cannot: mentions, bare links and :emoji: codes.
_SELF_LINKING = re.compile(r"(@|:(?=\S)|\.(?=gg/|com/))", re.IGNORECASE)
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")
_UNSEEN = {"Cc", "Cf", "Me", "Mn", "Zl", "Zp", "Zs"}
_BLANKS = "\u115f\u1160\u2800\U0001d159"  # Letters and symbols that draw nothing, after NFKC.
_SEAT_MARKS = "ⒶⒷⒸⒹⒺⒻⒼⒽ"


@personal
@lru_cache(maxsize=_NAMES_KEPT)
def plain(name: str) -> str:
    """A user's text, made safe to put anywhere in a message."""
    name = _trimmed(name) or "?"
    safe = escaped(name)
    right_to_left = any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in name)
    # Isolated, so that it cannot reorder the cards and numbers beside it.
    return f"\u2068{safe}\u2069" if right_to_left else safe


def escaped(words: str) -> str:
    """For moving text from where nothing is markup, such as a footer, to where it is."""
    return _SELF_LINKING.sub("\\1\u200b", _MARKDOWN.sub(r"\\\1", words))


def game_name(t: Translator, mode: Mode, variant: Label | None) -> str:
    """Not escaped: a variant's name is a user's text."""
    return (_visible(variant.name) if variant else "") or t(MODE_NAMES[mode])


def raw_names(t: Translator, match: MatchView) -> list[str]:
    """Each seat's name for pictures and alt text, where nothing is markup. No two are alike."""
    given = tuple([None if player.computer else player.name for player in match.players])
    return list(_seat_names(t, given, COMPUTERS[match.level].name))


@personal
@lru_cache(maxsize=_NAMES_KEPT // 2)
def _seat_names(t: Translator, given: tuple[str | None, ...], name: str) -> list[str]:
    """A computer's seat is given None, and is called `name`."""
    seats = list(enumerate(given))
    computers = {seat: f"{name} {SEAT_LETTERS[seat]}" for seat, own in seats if own is None}
    if len(computers) == 1:
        computers = dict.fromkeys(computers, name)
    people = {
        seat: _visible(own) or t("Player {letter}", letter=SEAT_LETTERS[seat])
        for seat, own in seats
        if own is not None
    }
    named = computers | people  # In this order, so that no person takes a computer's name.
    apart = dict(zip(named, _told_apart(list(named.values())), strict=True))
    return [apart[seat] for seat, _ in seats]


def names(t: Translator, match: MatchView) -> list[str]:
    return [plain(name) for name in raw_names(t, match)]


def distinct(t: Translator, names: Sequence[str]) -> list[str]:
    """Any list of people's names, each of them plain, visible and unlike the others."""
    return [plain(name) for name in raw_distinct(t, names)]


def raw_distinct(t: Translator, names: Sequence[str], longest: int = _LONGEST_NAME) -> list[str]:
    visible = (_visible(name) or t("Player") for name in names)
    return _told_apart([cut(name, longest, ELLIPSIS) for name in visible])


def _trimmed(name: str) -> str:
    return cut(_CONTROLS.sub("", name).strip(), _LONGEST_NAME)


def _visible(name: str) -> str:
    return _trimmed(name) if _looks(name) else ""


def _told_apart(names: Sequence[str]) -> list[str]:
    taken: dict[str, str] = {}
    for name in names:
        numbered = (cut(name, _LONGEST_NAME - len(f" ({n})")) + f" ({n})" for n in count(2))
        unused = next(each for each in chain([name], numbered) if _looks(each) not in taken)
        taken[_looks(unused)] = unused
    return list(taken.values())


@personal
@lru_cache(maxsize=1024)
def _looks(name: str) -> str:
    """What is left of a name for the eye to go by."""
    letters = unicodedata.normalize("NFKC", cut(name, _LONGEST_NAME)).casefold()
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


def moment(at: float) -> str:
    """A date and a time of day, which Discord shows in the reader's own time zone."""
    return f"<t:{round(at)}:f>"


def table_link(match: MatchView) -> str:
    assert match.venue, "a private table has no link"
    return link(match.venue, match.table_id)


def link(venue: Venue, message_id: int | None) -> str:
    channel = f"https://discord.com/channels/{venue.guild_id}/{venue.channel_id}"
    return f"{channel}/{message_id}" if message_id else channel
