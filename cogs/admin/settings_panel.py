"""Answering /war-admin settings, and every click on the panel that it opens."""

from collections.abc import Callable
from functools import partial

from bot.engine.conflicts import RulesError
from bot.engine.house_rules import HouseRule
from bot.runtime.refusals import Reason, Refused
from bot.tables.core import Core
from bot.ui.delivery.commands import require_manage_server
from bot.ui.delivery.content import naming
from bot.ui.delivery.reply import Reply
from bot.ui.frames import rule_menus
from bot.ui.frames.buttons import Click
from bot.ui.frames.frame import Frame
from cogs.admin import settings_menus, settings_screen
from cogs.admin.settings_change import Change, Outcome, SettingsEditor
from cogs.admin.settings_menus import Control
from cogs.admin.settings_screen import Page


class SettingsPanel:
    def __init__(self, core: Core, on_new_zone: Callable[[], None]) -> None:
        self._sender, self._boundary, self._clock = core.sender, core.boundary, core.clock
        self._editor = SettingsEditor(core.database, on_new_zone)

    async def open(self, reply: Reply, change: Change | None) -> None:
        outcome = await self._editor.change(reply, lambda _: change)
        await reply.tell(self._frame(reply, Page.ALL, outcome, [], None, {}))

    async def click(self, reply: Reply, click: Click) -> None:
        """A refused pick redraws the panel too, or its menu would go on showing that pick."""
        require_manage_server(reply)
        name, _, control = click.subject.partition(".")
        if name not in list(Page):
            raise Refused(Reason.UNKNOWN_BUTTON)
        page, opened, warnings = Page(name), None, []
        try:
            if control in (Control.RULE, Control.VALUE):
                number = reply.picked if control == Control.RULE else click.number
                opened = rule_menus.picked_rule(number)
            asked = partial(settings_menus.asked_for, click, reply.picked)
            outcome = await self._editor.change(reply, asked)
        except (Refused, RulesError) as refusal:
            warnings = [self._boundary.explain(reply.t, refusal).content]
            outcome = await self._editor.change(reply, lambda _: None)
        before, after, *_ = outcome
        if control == Control.MODE:
            warnings += rule_menus.dropped(reply.t, after.mode, before.house, after.house)
        ids = {str(channel_id): str(channel_id) for channel_id in after.channels}
        listed = reply.interaction.guild.channels if reply.interaction.guild else ()
        names = ids | {str(each.id): f"#{each.name}" for each in listed if str(each.id) in ids}
        draw = partial(self._frame, reply, page, outcome, warnings, opened)
        await self._sender.answer(reply, reply.edit, naming(reply.t, draw, names, ids))

    def _frame(
        self,
        reply: Reply,
        page: Page,
        outcome: Outcome,
        warnings: list[str],
        opened: HouseRule | None,
        channel_names: dict[str, str],
    ) -> Frame:
        t, (_, settings, saved, damaged) = reply.t, outcome
        notes = settings_screen.notes(t, saved, damaged, warnings)
        language, now = reply.in_public(settings.table).code, self._clock.on_discord()
        menus = settings_menus.menus(t, page, settings, opened, channel_names, now)
        return settings_screen.settings_frame(t, page, settings, language, notes, menus, now)
