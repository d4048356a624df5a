"""/war play, /war table and /war resign."""

from functools import partial
from typing import cast

import discord

from bot.engine.computer import Level
from bot.engine.house_rules import HouseRules
from bot.feature import Feature
from bot.matches.settings import load_settings
from bot.runtime.refusals import Reason, Refused
from bot.tables.allowed_channels import may_play_here
from bot.tables.core import Core
from bot.ui.delivery import chats
from bot.ui.delivery.commands import MODE, Option, command, member_menu
from bot.ui.delivery.reply import Reply
from bot.ui.frames import computers, notices
from bot.ui.frames.request import Request
from bot.ui.i18n import N_
from cogs.game import screens
from cogs.game.new_matches import NewMatches
from cogs.tournaments.feature import Tournaments
from cogs.variants.feature import VARIANT
from cogs.variants.rules_asked_for import rules_asked_for


class Game(Feature):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self.new_matches = NewMatches(core)
        self.routes = self.new_matches.routes

    @command(
        "war play",
        N_("Challenge someone, play the computer, or open a lobby"),
        public=True,
        opponent=N_("Who to challenge. Pick me to play the computer; leave it out to open a lobby"),
        mode=MODE,
        level=Option(
            N_("How well the computer plays"),
            {level: partial(computers.on_the_menu, level) for level in Level},
        ),
        variant=VARIANT,
    )
    async def play(
        self,
        reply: Reply,
        opponent: discord.User | None = None,
        mode: str | None = None,
        level: str | None = None,
        variant: str | None = None,
        *,
        house: HouseRules,
    ) -> None:
        database, guild_id = self.core.database, reply.venue.guild_id
        settings = await load_settings(database, guild_id)
        if not await may_play_here(reply, settings):
            return
        if opponent is None and chats.kind_of(reply.interaction) is chats.Kind.BOTS_DM:
            opponent = cast(discord.User, self.core.client.user)
        if level and opponent and not opponent.bot:
            raise Refused("`level` is for the computer. Leave it out, or pick me as the opponent.")
        chosen, house, label = await rules_asked_for(
            database, guild_id, settings, mode, variant, house
        )
        request = Request(
            chosen,
            house,
            Level(level or Level.NORMAL),
            opponent.id if opponent else None,
            label.code if label else None,
        )
        await self.new_matches.play(reply, request, opponent, label, settings)

    @member_menu(N_("Challenge to War"))
    async def challenge(self, reply: Reply, member: discord.User) -> None:
        await self.play(reply, member, house=HouseRules())

    @command(
        "war table", N_("Bring your table, or this channel's, down to the bottom"), public=True
    )
    async def table(self, reply: Reply) -> None:
        lookup, presenter = self.core.lookup, self.core.presenter
        asking = reply.venue, reply.person.id
        if (match := await lookup.meant(*asking) or await lookup.latest(*asking)) is None:
            raise Refused(Reason.NO_MATCH)
        if match.live or match.in_chat:  # There, its end may never have been shown.
            await presenter.post(match, reply)
        else:
            await reply.tell(screens.last_result(reply.t, presenter.view(match)))

    @command("war resign", N_("Leave your match in this channel"))
    async def resign(self, reply: Reply) -> None:
        match = await self.core.lookup.meant(reply.venue, reply.person.id)
        if match is None or (seat := match.seat_of(reply.person.id)) is None:
            if await self.other(Tournaments).offer_to_withdraw(reply):
                return
            raise Refused(Reason.NOT_SEATED if match else Reason.NO_MATCH)
        if match.game and seat not in match.game.playing:
            raise Refused(Reason.OUT)
        await reply.tell(notices.confirm_resigning(reply.t, self.core.presenter.view(match)))
