"""Messages beside a table: posting them, taking them down, and knowing when a table is buried."""

from collections import deque

import discord
from cachetools import LRUCache

from bot.ui.delivery.discord_errors import Failure
from bot.ui.delivery.draft import Draft
from bot.ui.delivery.table_message import TableMessage
from bot.ui.delivery.token import Token
from bot.ui.delivery.transport import Transport, Undelivered

_BURIED_UNDER = 3  # Messages.
_MOST_REMEMBERED = 100_000


class Announcer:
    def __init__(self, client: discord.Client, transport: Transport) -> None:
        self._client, self._transport = client, transport
        self._newest = LRUCache[int, deque[int]](_MOST_REMEMBERED)  # Message ids, by channel.
        self._taken_down = LRUCache[int, int](_MOST_REMEMBERED)  # The latest, by channel.
        self._posted_with = LRUCache[int, Token](_MOST_REMEMBERED)  # By message.

    async def post(self, table: TableMessage, draft: Draft) -> int | Failure | None:
        """The new message's id."""

        async def compose(_: discord.Permissions) -> Draft:
            return draft

        try:
            message, token = await self._transport.post(table, compose)
        except Undelivered as error:
            return error.failure
        if message and token and draft.frame.pings:
            self._posted_with[message.id] = token
        return message.id if message else None

    async def take_down(self, table: TableMessage, message_id: int) -> None:
        if message_id in (newest := self._newest.get(table.venue.channel_id, deque())):
            newest.remove(message_id)
        self._taken_down[table.venue.channel_id] = message_id
        await self._transport.delete(table, message_id, self._posted_with.pop(message_id, None))

    def note_message(self, channel_id: int, message_id: int) -> None:
        self._newest.setdefault(channel_id, deque(maxlen=_BURIED_UNDER + 1)).append(message_id)

    def is_buried(self, table: TableMessage, ping_id: int | None) -> bool:
        """Of what was said before we connected, Discord tells us only the last message."""
        channel_id, table_id = table.venue.channel_id, table.id or 0
        last = getattr(self._client.get_channel(channel_id), "last_message_id", None) or 0
        heard = self._newest.get(channel_id, ())
        if last > table_id and last not in (*heard, ping_id, self._taken_down.get(channel_id)):
            return True
        return sum(each > table_id and each != ping_id for each in heard) >= _BURIED_UNDER
