"""What `/war-admin void` suggests: the latest matches of the players whose names are typed."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress

import discord

from bot.feature import Feature
from bot.matches.settings import load_settings
from bot.runtime.calendar import Calendar
from bot.runtime.yielding import in_slices
from bot.storage.errors import Unavailable
from bot.ui.delivery.chats import place_of
from bot.ui.delivery.fitting import shorten
from bot.ui.frames import text
from bot.ui.frames.computers import COMPUTERS
from bot.ui.i18n import Translator
from cogs.admin.time_zones import folded
from cogs.review.verification import as_typed
from cogs.standings.queries import recent

_MOST_CHOICES, _LONGEST_LABEL, _LONGEST_NAME = 25, 100, 20
_MOST_WORDS, _MOST_MEMBERS, _SHORTEST_ID = 4, 500, 4
_BETWEEN = " · "


def picked(typed: str) -> str:
    """The match's id. Discord sometimes sends a suggestion's label in place of its value."""
    return as_typed(typed.rpartition(_BETWEEN)[2])


async def suggest(feature: Feature, interaction: discord.Interaction, typed: str) -> dict[str, str]:
    """Discord asks on behalf of anyone who can see the command, so this checks for itself."""
    if not interaction.permissions.manage_guild:
        return {}
    database, guild_id = feature.core.database, place_of(interaction)
    with suppress(Unavailable):
        calendar = (await load_settings(database, guild_id)).calendar
        async with database.read() as connection:
            names, found = await recent.names_in(connection, guild_id), []
            if len(start := picked(typed)) >= _SHORTEST_ID:
                by_id = [recent.id_begins(start)]
                found += await recent.latest(connection, guild_id, by_id, _MOST_CHOICES)
            groups: list[list[int]] = []
            for word in re.findall(r"[^\s,]+", typed)[:_MOST_WORDS]:
                await in_slices(_add_called(word, names, groups))
            if all(groups):
                by_name = recent.played_by(groups)
                found += await recent.latest(connection, guild_id, by_name, _MOST_CHOICES)
        t = feature.core.boundary.translator_for(interaction)
        return {match.id: _label(t, calendar, names, match) for match in found[:_MOST_CHOICES]}
    return {}


def _add_called(word: str, names: Mapping[int, str], groups: list[list[int]]) -> Iterator[None]:
    """Those with this user id, or with the word in their name. The closest names are kept."""
    wanted, found = folded(word), []
    for user_id, name in names.items():
        if word in name or (wanted and (wanted == str(user_id) or wanted in folded(name))):
            found.append(user_id)
        yield
    groups.append(sorted(found, key=lambda user_id: len(names[user_id]))[:_MOST_MEMBERS])


def _label(
    t: Translator, calendar: Calendar, names: Mapping[int, str], match: recent.Recent
) -> str:
    computer = COMPUTERS[match.level].name
    given = [computer if each is None else names.get(each, "") for each in match.players]
    players = "🏆 " * match.won + ", ".join(text.raw_distinct(t, given, _LONGEST_NAME))
    ended = calendar.local(match.ended_at)
    rest = f"{_BETWEEN}{t.day(ended)} {ended:%H:%M}{_BETWEEN}{match.id}"
    return shorten(players, _LONGEST_LABEL - len(rest)) + rest
