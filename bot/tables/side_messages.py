"""Messages beside a table: posting them, taking them down, and knowing when a table is buried."""

from collections import deque

import discord
from cachetools import LRUCache

from bot.ui.delivery.address import Address
from bot.ui.delivery.content import Content
from bot.ui.delivery.discord_errors import Failure
from bot.ui.delivery.sender import Sender
from bot.ui.delivery.token import Token
from bot.ui.delivery.transport import Transport

_BURIED_UNDER = 3  # Messages.
_MOST_REMEMBERED = 100_000


class SideMessages:
    def __init__(self, client: discord.Client, sender: Sender, transport: Transport) -> None:
        self._client, self._sender, self._transport = client, sender, transport
        self._newest = LRUCache[int, deque[int]](_MOST_REMEMBERED)  # Message ids, by channel.
        self._taken_down = LRUCache[int, int](_MOST_REMEMBERED)  # The latest, by channel.
        self._posted_with = LRUCache[int, Token](_MOST_REMEMBERED)  # By message.

    async def post(
        self, table: Address, content: Content, *, for_now: bool = False
    ) -> int | Failure | None:
        """The new message's id. One that is only `for_now` will be taken down."""
        posted, failure, _ = await self._sender.post(table._replace(id=None), content)
        if for_now and posted.id and posted.token:
            self._posted_with[posted.id] = posted.token
        return failure or posted.id

    async def take_down(self, table: Address, message_id: int) -> None:
        assert table.venue
        if message_id in (newest := self._newest.get(table.venue.channel_id, deque())):
            newest.remove(message_id)
        self._taken_down[table.venue.channel_id] = message_id
        token = self._posted_with.pop(message_id, None)
        await self._transport.delete(Address(table.venue, message_id, token))

    def note_message(self, channel_id: int, message_id: int) -> None:
        self._newest.setdefault(channel_id, deque(maxlen=_BURIED_UNDER + 1)).append(message_id)

    def is_buried(self, table: Address, ping_id: int | None) -> bool:
        """Of what was said before we connected, Discord tells us only the last message."""
        assert table.venue
        channel_id, table_id = table.venue.channel_id, table.id or 0
        last = getattr(self._client.get_channel(channel_id), "last_message_id", None) or 0
        heard = self._newest.get(channel_id, ())
        if last > table_id and last not in (*heard, ping_id, self._taken_down.get(channel_id)):
            return True
        return sum(each > table_id and each != ping_id for each in heard) >= _BURIED_UNDER
