"""A whole message, ready to send: what every screen is drawn as."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from typing import NamedTuple

import discord

from bot.ui.frames.buttons import Button, Click, Link

GREEN, RED, GOLD, PURPLE, GREY = 0x2E9E6B, 0xE5484D, 0xF5B93B, 0x9B6BF2, 0x80848E


class Menu(NamedTuple):
    """A select menu. Its click arrives with the value that was picked."""

    click: Click
    labels: Mapping[str, str]  # By value.
    picked: str | None = None
    prompt: str | None = None  # Shown while nothing is picked.
    notes: Mapping[str, str] = {}  # A second line under a label, by value.


class MemberMenu(NamedTuple):
    """Discord fills it with the server's members."""

    click: Click
    prompt: str
    picked: int | None


class ChannelMenu(NamedTuple):
    """Discord fills it with the server's channels of these kinds."""

    click: Click
    prompt: str
    kinds: Sequence[discord.ChannelType]


AnyMenu = Menu | MemberMenu | ChannelMenu


@dataclass(frozen=True, slots=True)
class Frame:
    content: str = ""
    embeds: Sequence[discord.Embed] = ()
    rows: Sequence[Sequence[Button]] = ()
    pings: Sequence[int] = ()  # The only users that it may notify.
    menus: Sequence[AnyMenu] = ()  # Above the buttons, each in one of the five rows.
    picture_in: int = 0  # Which embed.
    link: Link | None = None  # After the last button, in its row.

    def footnoted(self, lines: Sequence[str]) -> "Frame":
        """The same message, with these lines at the head of its first embed's footer."""
        if not lines:
            return self
        first = copy(self.embeds[0])
        first.set_footer(text="\n".join(filter(None, [*lines, first.footer.text])))
        return replace(self, embeds=[first, *self.embeds[1:]])

    def pictured(self, file_name: str) -> "Frame":
        """The same message, with an attached picture in one of its embeds."""
        embeds, url = list(self.embeds), f"attachment://{file_name}"
        embeds[self.picture_in] = copy(embeds[self.picture_in]).set_image(url=url)
        return replace(self, embeds=embeds)


def add_sections(embed: discord.Embed, sections: Mapping[str, Sequence[str]]) -> discord.Embed:
    """A field for each heading that has any lines."""
    for heading, lines in sections.items():
        if lines:
            embed.add_field(name=heading, value="\n".join(lines), inline=False)
    return embed
