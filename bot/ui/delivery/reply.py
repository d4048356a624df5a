"""Answering one interaction: within Discord's three seconds, once, and always."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar, cast

import discord

from bot.matches.settings import TableSettings
from bot.matches.view import Person, Venue
from bot.ui.delivery.chats import place_of
from bot.ui.delivery.discord_errors import DISCORD_ERRORS, Failure, classify
from bot.ui.delivery.draft import Draft
from bot.ui.delivery.token import Token
from bot.ui.frames import notices
from bot.ui.frames.frame import Frame
from bot.ui.i18n import Languages, Translator

_T = TypeVar("_T")
DEFER_AFTER = 1.2  # Of Discord's three seconds. The rest is for the way here and back.
_GIVE_UP_AFTER = 15


class Reply:
    """Every way to answer one click or command. It defers by itself if the answer is slow."""

    def __init__(
        self,
        interaction: discord.Interaction,
        languages: Languages,
        public: bool,
        on_answered: Callable[[], None],
    ) -> None:
        self.interaction = interaction
        self.allowed = interaction.app_permissions
        self.languages = languages
        self.t = languages.of(interaction.locale.value)  # For what only this member will see.
        self.token: Token | None = None  # Discord honours it only after a first response.
        self.spoke = False  # Whether it has sent a message.
        self.forced_private = False  # Whether Discord has made a public one private.
        self._answered = False
        self._public = public
        self._on_answered = on_answered
        self._thinking = False
        # `response.is_done()` turns true only after the call returns, too late for the watchdog.
        self._first_response = asyncio.Lock()
        self._deferring: asyncio.Task[None] | None = None
        self._late = False
        self._limit: asyncio.Timeout | None = None  # On a first response that is under way.
        self._watchdog = asyncio.get_running_loop().call_later(DEFER_AFTER, self._running_late)

    @property
    def untouched(self) -> bool:
        """Whether nothing has been tried yet. An `edit` then has a time limit of its own."""
        return not (self._answered or self._first_response.locked())

    @property
    def person(self) -> Person:
        return Person(self.interaction.user.id, self.interaction.user.display_name)

    @property
    def venue(self) -> Venue:
        channel, channel_id = self.interaction.channel, self.interaction.channel_id
        assert channel_id
        parent_id = channel.parent_id if isinstance(channel, discord.Thread) else None
        return Venue(place_of(self.interaction), channel_id, parent_id)

    @property
    def servers_language(self) -> str:
        """As Discord has it, which is English for all but Community servers. In a chat, theirs."""
        if self.venue.is_chat:
            return self.interaction.locale.value
        return (self.interaction.guild_locale or discord.Locale.american_english).value

    @property
    def picked(self) -> str:
        """What was picked in a select menu. Empty for a button."""
        values = cast(dict[str, Any], self.interaction.data).get("values")
        return str(values[0]) if values else ""

    @property
    def on_own_message(self) -> bool:
        """False for a click on the answer to someone else's command."""
        message = self.interaction.message
        asked = message.interaction_metadata if message else None
        return asked is None or asked.user.id == self.interaction.user.id

    def for_turning(self, settings: TableSettings) -> Translator:
        """For what `turn` will show."""
        message = self.interaction.message
        private = not self.on_own_message or (message and message.flags.ephemeral)
        return self.t if private else self.in_public(settings)

    async def turn(self, message: Frame | Draft) -> discord.Message | None:
        """Only whoever asked for a page changes it. Anyone else gets a private copy."""
        return await (self.edit if self.on_own_message else self.tell)(message)

    def in_public(self, settings: TableSettings) -> Translator:
        """For what everyone will see, given the server's settings."""
        return self.languages.of(settings.language or self.servers_language)

    def beside(self, table: TableSettings) -> Translator:
        """For a private word about a match's table."""
        return self.t.beside(self.languages.of(table.language))

    async def tell(self, message: Frame | Draft) -> discord.Message:
        """Send a private message."""
        return await self._send(self._as_draft(message), public=False)

    async def amend(self, message_id: int, draft: Draft) -> None:
        """Replace a message that this has sent."""
        await self.interaction.followup.edit_message(message_id, **draft.to_edit(self.allowed))

    async def post(self, message: Frame | Draft) -> discord.Message:
        """Send a public message."""
        return await self._send(self._as_draft(message), public=True)

    async def edit(self, message: Frame | Draft) -> discord.Message | None:
        """Replace the message that was clicked, and return it if Discord does."""
        edit_by = partial(self._as_draft(message).edit_by, self.allowed)
        limit = _GIVE_UP_AFTER if self.untouched else None  # As `untouched` promises.
        if sent := await self._respond(partial(edit_by, self.interaction.response.edit_message)):
            return _message_of(sent)
        async with asyncio.timeout(limit):
            return await edit_by(self.interaction.edit_original_response)

    def defer_now(self) -> None:
        """For a click that is sure to run late. This does not wait for Discord."""
        self._watchdog.cancel()
        self._running_late()

    async def acknowledge(self) -> None:
        """Stop Discord's clock, if nothing else has."""
        with suppress(*DISCORD_ERRORS):
            await self._respond(self._defer)

    async def finish(self) -> None:
        self._watchdog.cancel()
        self._late = True
        if not self._answered:
            await self.acknowledge()

    def _as_draft(self, message: Frame | Draft) -> Draft:
        return Draft(self.t, message) if isinstance(message, Frame) else message

    async def _send(self, draft: Draft, public: bool) -> discord.Message:
        message = await self._as_response(draft, public) or await self._follow_up(draft, public)
        self.spoke = True
        self.forced_private |= public and message.flags.ephemeral
        return message

    async def _as_response(self, draft: Draft, public: bool) -> discord.Message | None:
        """None if the first response has been spent."""
        interaction, send = self.interaction, self.interaction.response.send_message
        try:
            sent = await self._respond(
                lambda: send(**draft.to_post(self.allowed), ephemeral=not public)
            )
        except DISCORD_ERRORS as error:
            if classify(error) is not Failure.PASSING:
                raise
            # It may have arrived all the same. If it did, Discord refuses a second response.
            arrived = not self._answered and await self._respond(self._defer) is None
            return await interaction.original_response() if arrived else None
        return None if sent is None else _message_of(sent) or await interaction.original_response()

    async def _follow_up(self, draft: Draft, public: bool) -> discord.Message:
        """The first after "thinking…" is an edit of that: it keeps its visibility and pings nobody.

        Where either matters, the placeholder is used up first, and deleted afterwards.
        """
        interaction = self.interaction
        in_the_way = self._thinking and (public != self._public or bool(draft.frame.pings))
        if in_the_way:
            placeholder = Draft(self.t, notices.one_moment(draft.t)).to_edit(self.allowed)
            await interaction.edit_original_response(**placeholder)
            self._thinking = False
        try:
            message: discord.Message = await interaction.followup.send(
                **draft.to_post(self.allowed), ephemeral=not public, wait=True
            )
        finally:
            if in_the_way:
                with suppress(*DISCORD_ERRORS):
                    await interaction.delete_original_response()
        self._thinking = False
        return message

    async def _respond(self, call: Callable[[], Awaitable[_T]]) -> _T | None:
        """Make the first response, or return None if there has been one."""
        async with self._first_response:
            if self._answered:
                return None
            result = None
            try:
                # Until it runs late, the watchdog's timer is the only one that a click pays for.
                async with asyncio.timeout(_GIVE_UP_AFTER if self._late else None) as self._limit:
                    result = await call()
            except discord.HTTPException as error:
                if classify(error) is not Failure.ACKNOWLEDGED:
                    self._answered = classify(error) is Failure.DEAD_TOKEN  # No second try helps.
                    raise
            finally:
                self._limit = None
            self._answered, self.token = True, Token.of(self.interaction)
            self._watchdog.cancel()
            self._on_answered()
            return result

    async def _defer(self) -> object:
        deferred = await self.interaction.response.defer(ephemeral=not self._public)
        self._thinking = self.interaction.message is None
        return deferred

    def _running_late(self) -> None:
        self._late = True
        if self._limit:
            self._limit.reschedule(asyncio.get_running_loop().time() + _GIVE_UP_AFTER)
        self._deferring = asyncio.create_task(self.acknowledge())


def _message_of(response: discord.InteractionCallbackResponse) -> discord.Message | None:
    return response.resource if isinstance(response.resource, discord.Message) else None
