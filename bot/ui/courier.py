"""Getting one frame to a channel: by the click's own response, a fresh token, or the channel."""

import asyncio
import io
import logging
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

import discord

from bot.ui.frame import Frame
from bot.ui.metrics import Metrics
from bot.ui.reply import Reply
from bot.ui.screen import Screen, Token
from bot.ui.setbacks import DISCORD_ERRORS, Setback, describe, setback

_log = logging.getLogger(__name__)
_GIVE_UP_AFTER = 20
PICTURE_NAME = "table.png"

_Route = Callable[[], Awaitable[Any]]


class Picture(NamedTuple):
    png: bytes
    alt_text: str


class Undelivered(Exception):
    def __init__(self, setback: Setback) -> None:
        super().__init__(setback.value)
        self.setback = setback


class Courier:
    def __init__(self, client: discord.Client, metrics: Metrics) -> None:
        self._client, self._metrics = client, metrics

    def permissions(self, screen: Screen) -> discord.Permissions:
        """What the bot may do in the channel, when there is no click to tell us."""
        channel = self._client.get_channel(screen.match.venue.channel_id)
        if isinstance(channel, discord.abc.GuildChannel) and channel.guild.me:
            return channel.permissions_for(channel.guild.me)
        return screen.permissions or discord.Permissions.all()

    async def edit(
        self, screen: Screen, frame: Frame, picture: Picture | None, keep: bool, reply: Reply | None
    ) -> None:
        """Edit the table. With `keep`, the picture that is on it stays."""
        message_id = screen.message_id
        assert message_id

        def fields() -> dict[str, Any]:
            return frame.fields() | ({} if keep else {"attachments": _files(picture)})

        await self._first_that_works(
            screen,
            reply,
            by_reply=lambda reply: reply.edit(frame, None if keep else _files(picture)),
            by_token=lambda webhook: webhook.edit_message(message_id, **fields()),
            by_channel=lambda: (
                self._channel(screen).get_partial_message(message_id).edit(**fields())
            ),
        )

    async def post(
        self,
        screen: Screen,
        frame: Frame,
        picture: Picture | None = None,
        reply: Reply | None = None,
    ) -> int:
        """Post a public message, and return its id."""

        def fields() -> dict[str, Any]:
            return frame.fields() | ({"files": _files(picture)} if picture else {})

        sent: int | discord.Message = await self._first_that_works(
            screen,
            reply,
            by_reply=lambda reply: reply.post(frame, _files(picture)),
            by_token=lambda webhook: webhook.send(**fields(), wait=True),
            by_channel=lambda: self._channel(screen).send(**fields()),
        )
        return sent if isinstance(sent, int) else sent.id

    async def delete(self, screen: Screen, message_id: int, token: Token | None = None) -> None:
        """Tidying up is never worth an error."""
        routes: list[_Route] = [self._channel(screen).get_partial_message(message_id).delete]
        if token and token.fresh:
            routes.insert(0, lambda: token.webhook.delete_message(message_id))
        for route in routes:
            if not isinstance(await self.attempt(route), Setback):
                return

    async def attempt(self, route: _Route) -> Any:
        """What the call returns, or the Setback that it met."""
        try:
            async with asyncio.timeout(_GIVE_UP_AFTER):
                return await route()
        except DISCORD_ERRORS as error:
            self._metrics.discord_errors.labels(setback(error)).inc()
            _log.warning("A call to Discord failed: %s", describe(error))
            return setback(error)

    async def _first_that_works(
        self,
        screen: Screen,
        reply: Reply | None,
        by_reply: Callable[[Reply], Awaitable[Any]],
        by_token: Callable[[discord.Webhook], Awaitable[Any]],
        by_channel: _Route,
    ) -> Any:
        """Each route is tried once at most. Raises Undelivered."""
        met: list[Setback] = []
        if reply:
            result = await self.attempt(lambda: by_reply(reply))
            if not isinstance(result, Setback):
                screen.token = Token.of(reply.interaction)
                return result
            if result is Setback.AUTOMOD:
                raise Undelivered(result)
            met.append(result)
            if reply.interaction.message:
                await reply.acknowledge()
                if reply.has_token:
                    screen.token = Token.of(reply.interaction)
        if (token := screen.token) and token.fresh:
            result = await self.attempt(lambda: by_token(token.webhook))
            if not isinstance(result, Setback):
                return result
            if result is Setback.AUTOMOD:
                raise Undelivered(result)
            if result is not Setback.PASSING:
                screen.token = None
            met.append(result)
        result = await self.attempt(by_channel)
        if not isinstance(result, Setback):
            return result
        hidden_loss = result is Setback.BLOCKED and Setback.MESSAGE_GONE in met
        raise Undelivered(Setback.MESSAGE_GONE if hidden_loss else result)

    def _channel(self, screen: Screen) -> discord.PartialMessageable:
        venue = screen.match.venue
        return self._client.get_partial_messageable(venue.channel_id, guild_id=venue.guild_id)


def _files(picture: Picture | None) -> list[discord.File]:
    """Made afresh for each try, because a file that was sent once would upload no bytes."""
    if picture is None:
        return []
    return [discord.File(io.BytesIO(picture.png), PICTURE_NAME, description=picture.alt_text)]
