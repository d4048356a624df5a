"""Saving and deleting a variant, and the option by which other commands take one."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord

from bot.engine.modes import make_rules
from bot.engine.rules import MIN_SEATS
from bot.feature import Feature
from bot.runtime.allowances import Allowance
from bot.runtime.refusals import Reason, Refused
from bot.storage.errors import Unavailable
from bot.tables.core import Core
from bot.ui.delivery.chats import place_of
from bot.ui.delivery.commands import Option, command, require_manage_server
from bot.ui.delivery.content import Content, naming
from bot.ui.delivery.reply import Reply
from bot.ui.frames.buttons import Click
from bot.ui.frames.request import Request
from bot.ui.graphemes import ELLIPSIS
from bot.ui.i18n import N_
from cogs.variants import screens, variants
from cogs.variants.variants import VARIANT_CHANGED, Variant

_SIMULATIONS = Allowance(per_minute=30)


async def _suggest(
    feature: Feature, interaction: discord.Interaction, typed: str
) -> dict[str, str]:
    with suppress(Unavailable):
        names = await variants.matching(feature.core.database, place_of(interaction), typed)
        return {name: name for name in names}
    return {}


VARIANT = Option(N_("One of this server's saved variants"), suggest=_suggest)
_NAME = Option(N_("The variant's name"))


class Variants(Feature):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self.routes = {screens.REPLACE_VARIANT: self._replace}

    @command(
        "war-admin save-variant",
        N_("Keep the rules of this channel's latest match under a name"),
        name=_NAME,
    )
    async def save_variant(self, reply: Reply, name: str) -> None:
        name, venue = variants.checked_name(name), reply.venue
        match = await self.core.lookup.meant(venue, reply.person.id)
        match = match or self.core.live.last_played_in(venue.channel_id)
        if (match := match or await self.core.lookup.last_finished(venue)) is None:
            raise Refused(
                "I save the rules of this channel's latest match, and it has had none. "
                "Start one with `/war play` first."
            )
        new, seats = Variant(name, match.mode, match.house), max(len(match.players), MIN_SEATS)
        old = await variants.using_name(self.core.database, venue.guild_id, name)
        if old and (old.mode, old.house) != (new.mode, new.house):
            ask = partial(screens.confirm_replacing, reply.t, old, new, seats)
            content = naming(reply.t, ask, old.name, ELLIPSIS)
        else:
            variant = old.respelt(name) if old else new
            content = await self._save(reply, variant, seats, replaced=bool(old))
        await self.core.sender.answer(reply, reply.tell, content)

    async def _replace(self, reply: Reply, click: Click) -> None:
        require_manage_server(reply)
        if not (asked := Request.parse(click)) or not asked.variant:
            raise Refused(Reason.UNKNOWN_BUTTON)
        old = await variants.with_code(
            self.core.database, reply.venue.guild_id, asked.variant, otherwise=VARIANT_CHANGED
        )
        new = Variant(old.name, asked.mode, asked.house)
        content = await self._save(reply, new, seats=click.number, replaced=True)
        await self.core.sender.answer(reply, reply.edit, content)

    async def _save(self, reply: Reply, variant: Variant, seats: int, replaced: bool) -> Content:
        self.core.allowances.spend(reply.person.id, _SIMULATIONS)
        rules = make_rules(variant.mode, variant.house, seats)
        await variants.save(self.core.database, reply.venue.guild_id, variant)
        length = await self.core.reviewer.usual_length(rules, seats)
        screen = partial(screens.saved, reply.t, seats=seats, length=length, replaced=replaced)
        return naming(reply.t, screen, variant, replace(variant, name=ELLIPSIS))

    @command(
        "war-admin delete-variant",
        N_("Delete one of this server's variants"),
        name=_NAME._replace(suggest=_suggest),
    )
    async def delete_variant(self, reply: Reply, name: str) -> None:
        await variants.remove(self.core.database, reply.venue.guild_id, name)
        await reply.tell(screens.deleted(reply.t))
