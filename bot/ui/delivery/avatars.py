"""Players' avatars: each is fetched once, in the background, and kept only in memory."""

import asyncio
import logging
import time
from collections.abc import Collection, Iterable
from contextlib import suppress

import discord
from cachetools import TTLCache

from bot.ui.delivery.chats import place_of
from bot.ui.delivery.discord_errors import DISCORD_ERRORS, describe
from bot.ui.delivery.transport import Transport
from bot.ui.pictures import Portraits
from bot.ui.pictures.portraits import SIZE, portrait_from

_log = logging.getLogger(__name__)
_Member = tuple[int, int]  # A server's id and a user's.
_MOST_MEMBERS, _MOST_PORTRAITS, _KEPT_SECONDS = 20_000, 6_000, 86_400
_MOST_WAITING, _AT_ONCE, _FETCH_SECONDS, _TRY_AGAIN_AFTER = 256, 4, 10, 600
_WAITED_FOR = 0.5  # Seconds.


class Avatars:
    def __init__(self, transport: Transport, wanted: bool) -> None:
        self._transport, self._wanted = transport, wanted
        # None for someone who has no avatar.
        self._assets = TTLCache[_Member, discord.Asset | None](_MOST_MEMBERS, _KEPT_SECONDS, _now)
        # By address, which changes with the avatar.
        self._portraits = TTLCache[str, bytes](_MOST_PORTRAITS, _KEPT_SECONDS, _now)
        self._failed = TTLCache[str, bool](_MOST_PORTRAITS, _TRY_AGAIN_AFTER, _now)
        self._waiting: dict[str, asyncio.Task[None]] = {}
        self._at_once = asyncio.Semaphore(_AT_ONCE)

    def notice(self, interaction: discord.Interaction) -> None:
        """Whoever made it, and anyone whom a command picks."""
        picked = [] if interaction.message else [value for _, value in interaction.namespace]
        for each in (interaction.user, *picked):
            if isinstance(each, discord.Member | discord.User):
                self.see(place_of(interaction), each)

    def see(self, guild_id: int, user: discord.User | discord.Member) -> None:
        """Note where their avatar is. Without the members intent, only an interaction tells."""
        if not self._wanted:
            return
        own = user.guild_avatar if isinstance(user, discord.Member) else None
        self._assets[guild_id, user.id] = own or user.avatar

    def of(self, guild_id: int, user_ids: Iterable[int]) -> Portraits:
        """Those that are here. The others are sent for, and nobody waits for them."""
        found = {}
        for user_id in user_ids:
            if (asset := self._assets.get((guild_id, user_id))) is None:
                continue
            if portrait := self._portraits.get(asset.url):
                found[user_id] = portrait
            elif asset.url not in self._failed and asset.url not in self._waiting:
                self._send_for(asset)
        return found

    async def gather(self, interaction: discord.Interaction, user_ids: Collection[int]) -> None:
        """Before a picture that no next click redraws: ask about the unseen, and wait a moment."""
        place, guild = place_of(interaction), interaction.guild
        with suppress(TimeoutError):
            async with asyncio.timeout(_WAITED_FOR):
                unseen = [each for each in user_ids if (place, each) not in self._assets]
                if self._wanted and guild and guild.id == place and unseen:
                    await asyncio.wait([self._transport.start(self._ask(guild, n)) for n in unseen])
                self.of(place, user_ids)
                urls = {asset.url for n in user_ids if (asset := self._assets.get((place, n)))}
                if fetches := [self._waiting[url] for url in urls if url in self._waiting]:
                    await asyncio.wait(fetches)

    async def _ask(self, guild: discord.Guild, user_id: int) -> None:
        self._assets.setdefault((guild.id, user_id), None)  # So that it is asked only once.
        with suppress(*DISCORD_ERRORS):  # They may have left.
            member = await guild.fetch_member(user_id)
            if (guild.id, user_id) in self._assets:  # Or they were forgotten meanwhile.
                self.see(guild.id, member)

    def forget(self, user_id: int) -> None:
        for member in [member for member in self._assets if member[1] == user_id]:
            self._assets.pop(member, None)
        # An address holds its owner's id. They may have had others before the present one.
        for url in [url for url in (*self._portraits, *self._waiting) if f"/{user_id}/" in url]:
            self._portraits.pop(url, None)
            if fetch := self._waiting.pop(url, None):
                fetch.cancel()

    def _send_for(self, asset: discord.Asset) -> None:
        if len(self._waiting) < _MOST_WAITING:
            self._waiting[asset.url] = self._transport.start(self._fetch(asset))

    async def _fetch(self, asset: discord.Asset) -> None:
        try:
            async with self._at_once, asyncio.timeout(_FETCH_SECONDS):
                file = await asset.replace(size=SIZE, format="png").read()
            self._portraits[asset.url] = await asyncio.to_thread(portrait_from, file)
        except (*DISCORD_ERRORS, RuntimeError, ValueError) as error:
            _log.debug("An avatar could not be had: %s", describe(error))
            self._failed[asset.url] = True
        finally:
            self._waiting.pop(asset.url, None)


def _now() -> float:
    return time.monotonic()
