"""Posting the home card without a command: in a server that adds the bot, and for a mention."""

import discord
from cachetools import TTLCache

from bot.matches.settings import ServerSettings, load_settings
from bot.matches.view import Venue
from bot.tables.core import Core
from bot.ui.delivery.address import Address
from bot.ui.delivery.content import Content, Picture
from bot.ui.delivery.installs import user_install_link
from bot.ui.frames.computers import COMPUTERS
from bot.ui.i18n import Translator
from cogs.help.picture import HomeScene
from cogs.help.screens import home_frame

NEW_FOR, QUIET_FOR = 600, 60  # Seconds.
_MOST_REMEMBERED = 100_000
_SCENE = HomeScene(tuple((level, each.name) for level, each in COMPUTERS.items()))


def home_card(t: Translator, settings: ServerSettings, client: discord.Client) -> Content:
    picture = Picture(_SCENE, t("Two kings at war, above the three computer players."))
    frame = home_frame(t, user_install_link(client))
    return Content(t, frame, picture if settings.table.pictures else None)


class Greeter:
    def __init__(self, core: Core) -> None:
        self._core, self._started = core, core.clock.now()
        # Servers, with when they added the bot.
        self._welcomed = TTLCache[tuple[int, float], bool](
            _MOST_REMEMBERED, 2 * NEW_FOR, core.clock.now
        )
        # The ids of members and of channels.
        self._answered = TTLCache[int, bool](_MOST_REMEMBERED, QUIET_FOR, core.clock.now)

    def welcome(self, guild: discord.Guild) -> None:
        """Only if it added the bot just now, and since this process started.

        Discord sends one event for a new server, a login and the end of an outage. discord.py tells
        them apart by a field that Discord need not send, so the time of joining decides.
        """
        if not (guild.me and guild.me.joined_at):
            return
        clock, joined = self._core.clock, guild.me.joined_at.timestamp()
        new = joined >= self._started + clock.skew and abs(clock.on_discord() - joined) < NEW_FOR
        if new and (guild.id, joined) not in self._welcomed:
            self._welcomed[guild.id, joined] = True
            self._core.timers.chore(self._post_welcome, guild, str(guild.id + int(joined)))

    async def _post_welcome(self, guild: discord.Guild, nonce: str) -> None:
        settings = await load_settings(self._core.database, guild.id)
        if channel := _channel_for_welcome(guild, settings):
            await self._post(guild, Venue(guild.id, channel.id, None), settings, nonce)

    async def answer(self, message: discord.Message) -> None:
        """If it mentions the bot. Any other message costs no query and no call."""
        guild, channel, author = message.guild, message.channel, message.author
        if not (guild and isinstance(author, discord.Member) and _calls_the_bot(message, guild.me)):
            return
        if author.id in self._answered or channel.id in self._answered:
            return
        parent_id = channel.parent_id if isinstance(channel, discord.Thread) else None
        ours = channel.permissions_for(guild.me)
        may_post = ours.send_messages_in_threads if parent_id else ours.send_messages
        # Admins keep bots out of a channel by denying commands there.
        if may_post and channel.permissions_for(author).use_application_commands:
            self._answered[author.id] = self._answered[channel.id] = True
            settings = await load_settings(self._core.database, guild.id)
            if settings.allows(channel.id, parent_id):
                await self._post(guild, Venue(guild.id, channel.id, parent_id), settings)

    async def _post(
        self, guild: discord.Guild, venue: Venue, settings: ServerSettings, nonce: str | None = None
    ) -> None:
        t = self._core.languages.of(settings.table_in(guild.preferred_locale.value).language)
        card = home_card(t, settings, self._core.client)
        await self._core.sender.post(Address(venue), card, nonce=nonce)


def _calls_the_bot(message: discord.Message, me: discord.Member) -> bool:
    """A reply to a table lists the bot in `mentions` too, but does not have it in its text."""
    by_name = me in message.mentions and me.id in message.raw_mentions
    # Discord's menu offers the bot's own role beside it, under the same name.
    by_role = any(role.managed and me.get_role(role.id) for role in message.role_mentions)
    return (by_name or by_role) and not message.author.bot


def _channel_for_welcome(
    guild: discord.Guild, settings: ServerSettings
) -> discord.TextChannel | None:
    """One in which everyone can talk, if possible: the system channel, or else the topmost."""
    possible = [
        channel
        for channel in guild.text_channels
        if channel.permissions_for(guild.me).send_messages
        and settings.allows(channel.id, None)
        and not channel.is_news()
        and channel not in (guild.rules_channel, guild.public_updates_channel)
    ]
    return max(
        possible,
        key=lambda channel: (
            channel.permissions_for(guild.default_role).send_messages,
            channel == guild.system_channel,
        ),
        default=None,
    )
