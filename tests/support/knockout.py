"""The words that the tournament tests are told in."""

import discord
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from tests.support.club import labels, text_of


def deny(club, channel, *rights):
    """Take these rights, and no others, from the bot."""
    denied = discord.Permissions(**dict.fromkeys(rights, True)).value
    overwrite = Overwrite(club.computer.id, OverwriteType.MEMBER, 0, denied)
    club.env.backend.set_overwrite(channel.id, overwrite)


class Knockout:
    def __init__(self, club, count):
        self.club, self.channel = club, club.channel
        self._since = max((message.id for message in club.public()), default=0)
        more = [club.member(f"P{number}") for number in range(4, count + 1)]
        self.players = [club.alice, club.bob, club.carol, *more][:count]

    async def sign_up(self, **options):
        await self.club.slash(self.club.admin, "war tournament", self.channel, **options)
        for player in self.players:
            await self.club.click(player, "Join", self.message)
        return self

    async def start(self, **options):
        await self.sign_up(**options)
        await self.club.click(self.club.admin, "Start", self.message)
        return self

    def said(self, words):
        return [message for message in self.club.public(self.channel) if words in text_of(message)]

    @property
    def message(self):
        (message,) = [
            each
            for each in self.said("🏟️ " + self.club.t("Tournament · {game}", game="|").split("|")[0])
            if each.id > self._since
        ]
        return message

    @property
    def text(self):
        return text_of(self.message)

    @property
    def champion(self):
        (told,) = [
            each for each in self.said(self.club.t("We have a champion")) if each.id > self._since
        ]
        return next(player for player in self.players if player.mention in told.content)

    @property
    def titles(self):
        return self.club.sql("SELECT user_id FROM titles")

    def deny(self, *rights):
        deny(self.club, self.channel, *rights)

    def tables(self):
        """Each that is being played: its channel, and its two players."""
        places = {each.id: each for each in [self.channel, *self.club.threads()]}
        by_id = {player.id: player for player in self.players}
        matches = sorted(
            self.club.env.bot.core.live.matches, key=lambda match: match.venue.channel_id
        )
        return [
            (places[match.venue.channel_id], [by_id[player.user_id] for player in match.players])
            for match in matches
            if match.terms.summoned and match.venue.channel_id in places
        ]

    async def click(self, who, label, channel):
        tables = [each for each in self.club.public(channel) if self.club.t(label) in labels(each)]
        await self.club.click(who, label, tables[-1])

    async def play_out(self):
        for _ in range(4 * len(self.players)):  # Bounded, so that a stalled one fails its test.
            for channel, players in self.tables():
                for player in players:
                    await self.click(player, "Play to the end", channel)
        return self.champion
