"""Getting one message to a channel: by the click's own response, a fresh token, or the channel."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

import aiohttp
import discord

from bot.matches.view import Venue
from bot.runtime.metrics import Metrics
from bot.storage.database import Shards
from bot.ui.delivery import history
from bot.ui.delivery.address import Address
from bot.ui.delivery.discord_errors import DISCORD_ERRORS, Failure, classify, describe
from bot.ui.delivery.draft import Draft
from bot.ui.delivery.pacer import Pacer
from bot.ui.delivery.reply import Reply
from bot.ui.delivery.rights import rights_in
from bot.ui.delivery.token import Token

_log = logging.getLogger(__name__)
_T = TypeVar("_T")
_GIVE_UP_AFTER, _GIVE_WAY_AFTER = 20, 2
# Of the 50 a second that Discord allows all of a bot's processes, outside interactions.
_CALLS_A_SECOND, _TURNS_A_SECOND, _BACKGROUND_CALLS_A_SECOND = 45, 40, 38
# The message is at fault, so another route would fare no better.
_BAD_MESSAGE = (Failure.AUTOMOD, Failure.NO_UPLOADS)
_NO_USE_POSTING = (Failure.PASSING, Failure.CHANNEL_GONE)

# What to send by a route that has these rights.
Compose = Callable[[discord.Permissions], Awaitable[Draft]]
# Given an edit that took too long to wait for. It may still land, on top of a newer one.
OnLate = Callable[[asyncio.Task[Any]], None]


class Delivered(NamedTuple):
    message: discord.Message | None  # As it now is. Discord need not say, after an edit.
    token: Token | None  # The newest that can edit it.


@dataclass
class _ChannelEdit:
    clicked: bool = False  # Whether its message has been, since it was sent.


class Undelivered(Exception):
    def __init__(self, failure: Failure, token: Token | None) -> None:
        super().__init__(failure.value)
        self.failure, self.token = failure, token


def below_global_limit(shards: Shards) -> aiohttp.TraceConfig:
    """For the client's `http_trace`, through which it paces every request that it makes."""
    return _share_of(_CALLS_A_SECOND, shards).as_trace(
        _share_of(_BACKGROUND_CALLS_A_SECOND, shards)
    )


def _share_of(per_second: int, shards: Shards) -> Pacer:
    return Pacer(max(per_second * len(shards.ids) // shards.count, 1))


class Transport:
    """Tries each route once at most, and lets no call that Discord holds up keep others waiting."""

    def __init__(self, client: discord.Client, metrics: Metrics, shards: Shards) -> None:
        self._client, self._metrics = client, metrics
        self._turns = _share_of(_TURNS_A_SECOND, shards)
        self._channel_edits: dict[int, _ChannelEdit] = {}  # The newest under way, by message.
        self._in_flight: set[asyncio.Task[Any]] = set()

    def channel_turn(self, *, last: bool) -> AbstractAsyncContextManager[None]:
        """A message with no token queues here, so that it holds up no click while it waits."""
        return self._turns.turn(last=last)

    def give_way(self, message_id: int) -> None:
        """It was clicked. The click can edit it, so a channel edit that is slow is left to land."""
        if edit := self._channel_edits.get(message_id):
            edit.clicked = True

    async def edit(
        self, address: Address, compose: Compose, reply: Reply | None, on_late: OnLate
    ) -> Delivered:
        """Raises Undelivered."""
        message_id = address.id
        assert message_id
        return await self._first_that_works(
            address,
            compose,
            reply,
            on_late,
            by_reply=Reply.edit,
            by_token=lambda hook, fields: hook.edit_message(message_id, **fields),
            by_channel=lambda channel, fields: self._edit_by_channel(
                channel.get_partial_message(message_id), fields, on_late
            ),
            fields=Draft.to_edit,
        )

    async def post(
        self, address: Address, compose: Compose, reply: Reply | None, nonce: str | None
    ) -> Delivered:
        """Raises Undelivered. A post is waited for to the end: a second would make two."""
        once: dict[str, Any] = {"nonce": nonce} if nonce else {}
        return await self._first_that_works(
            address,
            compose,
            reply,
            None,
            by_reply=Reply.post,
            by_token=lambda hook, fields: hook.send(**fields, wait=True),
            by_channel=lambda channel, fields: self.attempt(channel.send(**fields, **once), None),
            fields=Draft.to_post,
        )

    async def delete(self, address: Address) -> None:
        """Tidying up is never worth an error, or a long wait."""
        assert address.venue
        assert address.id
        if token := address.live_token:
            deleted = await self.attempt(token.webhook.delete_message(address.id))
            if not isinstance(deleted, Failure):
                return
        if not address.venue.is_chat:
            channel = self._channel(address.venue)
            await self.attempt(channel.get_partial_message(address.id).delete())

    async def find(self, venue: Venue, mark: str) -> int | Failure:
        """As `history.find`. A history that we may not read is taken to hold nothing."""
        found = await self.paced(lambda: history.find(self._client, venue.channel_id, mark))
        return found if isinstance(found, int) or found in _NO_USE_POSTING else 0

    async def attempt(
        self, call: Awaitable[_T], on_late: OnLate | None = lambda _: None
    ) -> _T | Failure:
        """What the call returns, or how it failed. With no `on_late`, there is no time limit.

        A call is never cancelled: if it was waiting out a global 429, discord.py would leave
        every later call waiting for ever.
        """
        task = self.start(self._classified(call))
        await asyncio.wait([task], timeout=_GIVE_UP_AFTER if on_late else None)
        return self._outcome(task, on_late)

    async def paced(self, call: Callable[[], Awaitable[_T]]) -> _T | Failure:
        """A call outside any interaction, waited for to the end."""
        return await self.attempt(call(), None)

    def start(self, work: Coroutine[Any, Any, _T]) -> asyncio.Task[_T]:
        """Run this until it ends, or until `stop`."""
        task = asyncio.create_task(work)
        self._in_flight.add(task)
        task.add_done_callback(self._in_flight.discard)
        return task

    def stop(self) -> None:
        for task in self._in_flight:
            task.cancel()

    async def _first_that_works(
        self,
        address: Address,
        compose: Compose,
        reply: Reply | None,
        on_late: OnLate | None,
        by_reply: Callable[[Reply, Draft], Coroutine[Any, Any, discord.Message | None]],
        by_token: Callable[[discord.Webhook, dict[str, Any]], Coroutine[Any, Any, Any]],
        by_channel: Callable[[discord.PartialMessageable, dict[str, Any]], Awaitable[Any]],
        fields: Callable[[Draft, discord.Permissions], dict[str, Any]],
    ) -> Delivered:
        met: list[Failure] = []
        token = address.live_token

        async def tried(attempt: Awaitable[Any]) -> Any:
            result = await attempt
            if isinstance(result, Failure):
                if result in _BAD_MESSAGE:
                    raise Undelivered(result, token)
                met.append(result)
            return result

        if reply:
            draft = await compose(reply.allowed)
            call = by_reply(reply, draft)
            # An untouched reply has a time limit of its own.
            result = await tried(
                self._classified(call) if reply.untouched else self.attempt(call, on_late)
            )
            if not isinstance(result, Failure):
                return Delivered(result, reply.token)
            if reply.interaction.message:
                await reply.acknowledge()
                token = reply.token or token
        if token:
            allowed = address.allowed or token.allowed
            sent = fields(await compose(allowed), allowed)
            result = await tried(self.attempt(by_token(token.webhook, sent), on_late))
            if not isinstance(result, Failure):
                return Delivered(result, token)
            if result is not Failure.PASSING:
                token = None
        if (venue := address.venue) is None or venue.is_chat:
            raise Undelivered(met[-1] if met else Failure.BLOCKED, token)
        allowed = rights_in(self._client, venue) or address.allowed or discord.Permissions.all()
        sent = fields(await compose(allowed), allowed)
        result = await tried(by_channel(self._channel(venue), sent))
        if not isinstance(result, Failure):
            return Delivered(result, token)
        # If the token said that the message is gone, the channel's refusal must not hide that.
        hidden_loss = result is Failure.BLOCKED and Failure.MESSAGE_GONE in met
        raise Undelivered(Failure.MESSAGE_GONE if hidden_loss else result, token)

    async def _edit_by_channel(
        self, message: discord.PartialMessage, fields: dict[str, Any], on_late: OnLate
    ) -> discord.Message | Failure:
        edits = self._channel_edits
        if message.id in edits and edits[message.id].clicked:
            return Failure.PASSING  # Or each click would queue one more stale edit behind it.
        edit = edits[message.id] = _ChannelEdit()
        task = self.start(self._classified(message.edit(**fields)))
        task.add_done_callback(lambda _: edits.get(message.id) is edit and edits.pop(message.id))
        for _ in range(_GIVE_UP_AFTER // _GIVE_WAY_AFTER):
            await asyncio.wait([task], timeout=_GIVE_WAY_AFTER)
            if task.done() or edit.clicked:
                break
        return self._outcome(task, on_late)

    def _outcome(self, task: asyncio.Task[_T | Failure], on_late: OnLate | None) -> _T | Failure:
        if task.done() or on_late is None:
            return task.result()
        on_late(task)
        return self._failed(TimeoutError())

    async def _classified(self, call: Awaitable[_T]) -> _T | Failure:
        try:
            return await call
        except DISCORD_ERRORS as error:
            return self._failed(error)

    def _failed(self, error: BaseException) -> Failure:
        self._metrics.discord_errors.labels(classify(error)).inc()
        _log.warning("A call to Discord failed: %s", describe(error))
        return classify(error)

    def _channel(self, venue: Venue) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(venue.channel_id, guild_id=venue.guild_id)
