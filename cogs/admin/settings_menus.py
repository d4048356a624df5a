"""The menus on each page of the settings panel, and the change that a pick from one asks for."""

from collections.abc import Mapping
from dataclasses import replace
from enum import StrEnum
from typing import Any

from discord import ChannelType

from bot.engine.house_rules import HouseRule, HouseRules
from bot.matches.settings import MOST_CHANNELS, ServerSettings, TableSettings, idle_times_fit
from bot.ui.frames import rule_menus
from bot.ui.frames.buttons import Click
from bot.ui.frames.frame import AnyMenu, ChannelMenu, Menu
from bot.ui.frames.rule_menus import among
from bot.ui.i18n import Translator
from cogs.admin import settings_screen, time_zones
from cogs.admin.settings_change import Change
from cogs.admin.settings_options import AUTOMATIC, OPTIONS
from cogs.admin.settings_screen import SETTINGS, TABLE_SETTINGS, Page

_WAITS = (15, 30, 45, 60, 90, 120, 180, 300, 600, 900, 1_800, 3_600, 7_200, 21_600, 43_200, 86_400)
_SHOT_CLOCKS = (0, 5, 10, 15, 20, 30, 45, 60, 120, 300, 600)
_CHANNEL_KINDS = (
    ChannelType.text,
    ChannelType.news,
    ChannelType.forum,
    ChannelType.media,
    ChannelType.voice,
)


class Control(StrEnum):
    """What follows the page in a click's subject. Each of `TABLE_SETTINGS` is one too."""

    MODE = "mode"
    RULE = "rule"
    VALUE = "value"
    LANGUAGE = "language"
    ZONE = "zone"
    ALLOW = "allow"
    REMOVE = "remove"


def menus(
    t: Translator,
    page: Page,
    settings: ServerSettings,
    opened: HouseRule | None,
    channel_names: Mapping[str, str],
    now: float,
) -> list[AnyMenu]:
    def click(control: str) -> Click:
        return Click(SETTINGS, f"{page}.{control}")

    table, found = settings.table, list[AnyMenu]()
    match page:
        case Page.GAME:
            clicks = click(Control.RULE), click(Control.VALUE)
            found.append(rule_menus.mode_menu(t, click(Control.MODE), settings.mode))
            found += rule_menus.rule_menus(t, settings.mode, settings.house, None, opened, clicks)
        case Page.LANGUAGE:
            names = {
                code: t(name) if isinstance(name, str) else name(t)
                for code, name in OPTIONS["language"].menu.items()
            }
            found.append(Menu(click(Control.LANGUAGE), names, table.language or AUTOMATIC))
        case Page.ZONE:
            times = {zone: time_zones.label(zone, now) for zone in _zones(settings)}
            found.append(Menu(click(Control.ZONE), times, settings.time_zone))
        case Page.CHANNELS:
            if len(settings.channels) < MOST_CHANNELS:
                found.append(ChannelMenu(click(Control.ALLOW), t("Add a channel"), _CHANNEL_KINDS))
            if channel_names:
                found.append(
                    Menu(click(Control.REMOVE), channel_names, None, t("Remove a channel"))
                )
    for name in TABLE_SETTINGS.get(page, ()):
        labels = {
            str(value): settings_screen.table_line(t, name, value)
            if page is Page.TABLE
            else settings_screen.wait_label(t, name, value)
            for value in _values(table, name)
            if idle_times_fit(replace(table, **{name: value}))
        }
        found.append(Menu(click(name), labels, str(getattr(table, name))))
    return found


def asked_for(click: Click, picked: str, settings: ServerSettings) -> Change | None:
    """None for a click that only turns a page or opens a rule."""
    mode, house = settings.mode, settings.house
    match control := click.subject.partition(".")[2]:
        case "" | Control.RULE:
            return None
        case settings_screen.REALLY:
            return Change(reset=True)
        case Control.MODE:
            mode = rule_menus.picked_mode(picked)
            impossible = house.without(*rule_menus.possible_in(mode, house).chosen())
            return Change(clear=tuple(impossible.chosen()), mode=mode)
        case Control.VALUE:
            rule = rule_menus.picked_rule(click.number)
            value = rule_menus.picked_value(mode, house, rule, picked)
            return Change(clear=(rule.name,), house=HouseRules(**{rule.name: value}))
        case Control.LANGUAGE:
            return Change(language=among({code: code for code in OPTIONS["language"].menu}, picked))
        case Control.ZONE:
            return Change(time_zone=among({zone: zone for zone in _zones(settings)}, picked))
        case Control.ALLOW:
            return Change(allow=rule_menus.picked_id(picked))
        case Control.REMOVE:
            return Change(remove=rule_menus.picked_id(picked))
    name = among({name: name for names in TABLE_SETTINGS.values() for name in names}, control)
    values = {str(value): value for value in _values(settings.table, name)}
    return Change(table={name: among(values, picked)})


def _zones(settings: ServerSettings) -> list[str]:
    return [*time_zones.COMMON, settings.time_zone]


def _values(table: TableSettings, name: str) -> list[Any]:
    if isinstance(now := getattr(table, name), bool):
        return [True, False]
    return sorted({*(_SHOT_CLOCKS if name == "shot_clock" else _WAITS), now})
