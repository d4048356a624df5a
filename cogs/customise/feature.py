"""What each pick in the Customise panel does. Its `Start` is an ordinary button that plays."""

from dataclasses import replace
from functools import partial

from bot.engine.computer import Level
from bot.engine.house_rules import HouseRules
from bot.engine.modes import Mode, playable
from bot.engine.rules import MIN_SEATS
from bot.feature import Feature
from bot.matches.settings import ServerSettings, load_settings
from bot.runtime.refusals import Reason, Refused
from bot.tables.allowed_channels import may_play_here
from bot.tables.core import Core
from bot.tables.guests import guest
from bot.ui.delivery.chats import Kind, kind_of
from bot.ui.delivery.content import naming
from bot.ui.delivery.reply import Reply
from bot.ui.frames import rule_menus
from bot.ui.frames.buttons import Click
from bot.ui.frames.request import COMPUTER, Request
from bot.ui.frames.rule_menus import among
from cogs.customise.screens import CUSTOMISE, NEW, OPPONENTS, Control, Panel, panel_frame
from cogs.game.new_matches import look_up
from cogs.variants import variants
from cogs.variants.variants import Variant

_NO_HOUSE_RULES = HouseRules()


class Customise(Feature):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self.routes = {CUSTOMISE: self._click}

    async def _click(self, reply: Reply, click: Click) -> None:
        database, guild_id = self.core.database, reply.venue.guild_id
        settings = await load_settings(database, guild_id)
        saved = {each.label.code: each for each in await variants.all_of(database, guild_id)}
        if click.subject != NEW:
            panel = await _clicked(reply, click, settings, saved)
        elif await may_play_here(reply, settings):
            panel = Panel(Request(settings.mode, settings.house, Level.NORMAL, COMPUTER))
        else:
            return
        in_a_dm = kind_of(reply.interaction) in (Kind.DM, Kind.BOTS_DM)
        panel = panel._replace(request=_named_truly(panel.request, saved), in_a_dm=in_a_dm)
        names = {code: variant.name for code, variant in saved.items()}
        numbers = {code: str(number) for number, code in enumerate(saved, 1)}
        content = naming(reply.t, partial(panel_frame, reply.t, panel), names, numbers)
        send = reply.tell if click.subject == NEW else reply.edit
        await self.core.sender.answer(reply, send, content)


async def _clicked(
    reply: Reply, click: Click, settings: ServerSettings, saved: dict[str, Variant]
) -> Panel:
    """A refused pick redraws the panel too, or its menu would go on showing that pick."""
    request = Request.parse(click)
    if request is None or not playable(request.mode, request.house, MIN_SEATS):
        raise Refused(Reason.UNKNOWN_BUTTON)
    panel = Panel(request, on_house_rules=click.slot >= Control.HOUSE_RULES)
    try:
        return await _after(reply, click, panel, settings, saved)
    except Refused as refusal:
        return panel._replace(warnings=[reply.t(refusal.reason, **refusal.holes)])


async def _after(
    reply: Reply, click: Click, panel: Panel, settings: ServerSettings, saved: dict[str, Variant]
) -> Panel:
    request, picked = panel.request, reply.picked
    match click.slot:
        case Control.OPPONENT:
            request = request._replace(opponent_id=among(OPPONENTS, picked).id)
        case Control.MEMBER:
            user = await look_up(reply, rule_menus.picked_id(picked))
            if user is None:
                raise Refused(rule_menus.NOT_ON_OFFER)
            request = request._replace(opponent_id=guest(reply, user).user_id or COMPUTER)
        case Control.LEVEL:
            request = request._replace(level=among({each.value: each for each in Level}, picked))
        case Control.MODE:
            return _in_mode(reply, request, rule_menus.picked_mode(picked), settings)
        case Control.VARIANT:
            variant = among(saved, picked)
            request = request._replace(mode=variant.mode, house=variant.house, variant=picked)
        case Control.RULE:
            panel = panel._replace(opened=rule_menus.picked_rule(picked))
        case Control.VALUE:
            rule = rule_menus.picked_rule(click.number)
            value = rule_menus.picked_value(request.mode, request.house, rule, picked)
            request = request._replace(house=replace(request.house, **{rule.name: value}))
            panel = panel._replace(opened=rule)
    return panel._replace(request=request)


def _in_mode(reply: Reply, request: Request, mode: Mode, settings: ServerSettings) -> Panel:
    """The member's own rules go along where they can. The server's apply as in /war play."""
    before = _NO_HOUSE_RULES if request.variant else request.house
    usual = settings.house_for(request.mode, _NO_HOUSE_RULES).chosen()
    own = before.without(*(name for name, value in usual.items() if getattr(before, name) == value))
    house = settings.house_for(mode, rule_menus.possible_in(mode, own))
    request = request._replace(mode=mode, house=house, variant=None)
    return Panel(request, warnings=rule_menus.dropped(reply.t, mode, before, house))


def _named_truly(request: Request, saved: dict[str, Variant]) -> Request:
    """It keeps a variant's name only while the server has that variant, with just these rules."""
    variant = saved.get(request.variant or "")
    same = variant and (variant.mode, variant.house) == (request.mode, request.house)
    return request if same else request._replace(variant=None)
