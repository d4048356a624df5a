"""Answering one interaction: within Discord's three seconds, once, and always."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

import discord

from bot.matches.match import Person, Venue
from bot.ui import notices
from bot.ui.frame import Frame
from bot.ui.setbacks import DISCORD_ERRORS, Setback, setback

_T = TypeVar("_T")
_DEFER_AFTER = 1.2


class Reply:
    def __init__(
        self, interaction: discord.Interaction, public: bool, on_answered: Callable[[], None]
    ) -> None:
        self.interaction = interaction
        self.has_token = False  # Discord honours it only after a first response.
        self.spoke = False  # Whether it has sent a message.
        self._answered = False
        self._public = public
        self._on_answered = on_answered
        self._thinking = False
        # `response.is_done()` turns true only after the call returns, too late for the watchdog.
        self._first_response = asyncio.Lock()
        self._deferring: asyncio.Task[None] | None = None
        self._watchdog = asyncio.get_running_loop().call_later(_DEFER_AFTER, self._running_late)

    @property
    def person(self) -> Person:
        return Person(self.interaction.user.id, self.interaction.user.display_name)

    @property
    def venue(self) -> Venue:
        guild_id, channel = self.interaction.guild_id, self.interaction.channel
        assert guild_id, "every command is for servers only"
        assert channel
        parent_id = channel.parent_id if isinstance(channel, discord.Thread) else None
        return Venue(guild_id, channel.id, parent_id)

    async def tell(self, frame: Frame, files: Sequence[discord.File] = ()) -> int:
        """Send a private message, and return its id."""
        message_id = await self._send(frame, files, public=False)
        self.spoke = True
        return message_id

    async def post(self, frame: Frame, files: Sequence[discord.File] = ()) -> int:
        """Send a public message, and return its id."""
        message_id = await self._send(frame, files, public=True)
        self.spoke = True
        return message_id

    async def edit(self, frame: Frame, files: Sequence[discord.File] | None = None) -> None:
        """Replace the message that was clicked. With no list of files, its picture stays."""
        fields = partial(self._fields, frame, "attachments", files)
        if not await self._respond(lambda: self.interaction.response.edit_message(**fields())):
            await self.interaction.edit_original_response(**fields())

    async def acknowledge(self) -> None:
        """Stop Discord's clock, if nothing else has."""
        with suppress(*DISCORD_ERRORS):
            await self._respond(self._defer)

    async def finish(self) -> None:
        self._watchdog.cancel()
        if not self._answered:
            await self.acknowledge()

    async def _send(self, frame: Frame, files: Sequence[discord.File], public: bool) -> int:
        interaction = self.interaction
        fields = self._fields(frame, "files", files or None)
        try:
            sent = await self._respond(
                lambda: interaction.response.send_message(**fields, ephemeral=not public)
            )
        except DISCORD_ERRORS as error:
            if setback(error) is not Setback.PASSING:
                raise
            # It may have arrived all the same. If it did, Discord refuses a second response.
            sent = None
            if not self._answered and await self._respond(self._defer) is None:
                return (await interaction.original_response()).id
        if sent:
            return sent.message_id or (await interaction.original_response()).id
        # A follow-up would fill in "thinking…" and take on its visibility, so use that up first.
        mismatch = self._thinking and public != self._public
        self._thinking = False
        if mismatch:
            await interaction.edit_original_response(**notices.ONE_MOMENT.fields())
        fields = self._fields(frame, "files", files or None)
        message = await interaction.followup.send(**fields, ephemeral=not public, wait=True)
        if mismatch:
            with suppress(*DISCORD_ERRORS):
                await interaction.delete_original_response()
        return int(message.id)

    def _fields(
        self, frame: Frame, key: str, files: Sequence[discord.File] | None
    ) -> dict[str, Any]:
        fields = frame.within(self.interaction.app_permissions).fields()
        if files is not None:
            for file in files:
                file.reset()  # A file that was sent once would upload no bytes.
            fields[key] = files
        return fields

    async def _respond(self, call: Callable[[], Awaitable[_T]]) -> _T | None:
        """Make the first response, or return None if there has been one."""
        async with self._first_response:
            if self._answered:
                return None
            result = None
            try:
                result = await call()
            except discord.HTTPException as error:
                if setback(error) is not Setback.ACKNOWLEDGED:
                    self._answered = setback(error) is Setback.DEAD_TOKEN  # No second try helps.
                    raise
            self._answered = self.has_token = True
            self._watchdog.cancel()
            self._on_answered()
            return result

    async def _defer(self) -> object:
        deferred = await self.interaction.response.defer(ephemeral=not self._public)
        self._thinking = self.interaction.message is None
        return deferred

    def _running_late(self) -> None:
        self._deferring = asyncio.create_task(self.acknowledge())
