"""The Customise panel. Each of its ids holds the whole request, so nothing is stored."""

from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import NamedTuple

import discord

from bot.engine.computer import Level
from bot.engine.house_rules import HouseRule
from bot.engine.rules import MIN_SEATS
from bot.ui.frames import computers, rule_menus, rule_words, rulebook, text
from bot.ui.frames.buttons import Action, Button, Click
from bot.ui.frames.frame import GREEN, AnyMenu, Frame, MemberMenu, Menu
from bot.ui.frames.request import COMPUTER, Request
from bot.ui.i18n import N_, Translator

CUSTOMISE, NEW = "customise", "new"
UNPICKED = 2  # As an opponent's id: a member, who is yet to be picked.


class Control(IntEnum):
    """A click's slot. Open panels hold these numbers, so none may change."""

    BACK = 0
    OPPONENT = 1
    MEMBER = 2
    LEVEL = 3
    MODE = 4
    VARIANT = 5
    HOUSE_RULES = 6
    RULE = 7
    VALUE = 8


class Opponent(NamedTuple):
    id: int | None
    label: str
    what_follows: str


OPPONENTS = {
    "computer": Opponent(
        COMPUTER, N_("Against the computer"), N_("The match starts at once, in this channel.")
    ),
    "member": Opponent(
        UNPICKED, N_("Against a member"), N_("They get your challenge in this channel.")
    ),
    "anyone": Opponent(
        None,
        N_("Against anyone who joins"),
        N_("A lobby opens in this channel. You can add computers there."),
    ),
}


class Panel(NamedTuple):
    request: Request
    on_house_rules: bool = False  # Which of its two pages.
    opened: HouseRule | None = None
    warnings: Sequence[str] = ()
    in_a_dm: bool = False  # There is no lobby there.


def panel_frame(t: Translator, panel: Panel, variants: Mapping[str, str]) -> Frame:
    """`variants` are the names of the server's, by code."""
    request = panel.request
    kind = {COMPUTER: "computer", None: "anyone"}.get(request.opponent_id, "member")
    seats = None if kind == "anyone" else MIN_SEATS
    names = dict(zip(variants, text.raw_distinct(t, list(variants.values())), strict=True))
    if panel.on_house_rules:
        clicks = _click(request, Control.RULE), _click(request, Control.VALUE)
        menus: Sequence[AnyMenu] = rule_menus.rule_menus(
            t, request.mode, request.house, seats, panel.opened, clicks
        )
        other_page = Button(t("Back"), _click(request, Control.BACK))
    else:
        menus = _menus(t, request, kind, names)
        other_page = Button(t("House rules"), _click(request, Control.HOUSE_RULES))
    asked = request._replace(level=Level.NORMAL) if kind == "member" else request
    ready = request.opponent_id != UNPICKED
    start = Button(t("Start"), asked.click(Action.PLAY), discord.ButtonStyle.primary, enabled=ready)

    name = names[request.variant] if request.variant else t(rule_words.MODE_NAMES[request.mode])
    lines = [f"**{text.plain(name)}**", *_rules(t, request, seats)]
    if panel.warnings:
        lines += ["", *(f"⚠️ {warning}" for warning in panel.warnings)]
    embed = discord.Embed(title=t("Customise"), description="\n".join(lines), colour=GREEN)
    if kind == "computer" or not panel.in_a_dm:
        embed.set_footer(text=t(OPPONENTS[kind].what_follows))
    return Frame(embeds=[embed], menus=menus, rows=[[start, other_page]])


def _click(request: Request, control: Control) -> Click:
    return request.click(CUSTOMISE)._replace(slot=control.value)


def _menus(
    t: Translator, request: Request, kind: str, variants: Mapping[str, str]
) -> list[AnyMenu]:
    opponents = {key: t(opponent.label) for key, opponent in OPPONENTS.items()}
    menus: list[AnyMenu] = [Menu(_click(request, Control.OPPONENT), opponents, kind)]
    if kind == "member":
        member = None if request.opponent_id == UNPICKED else request.opponent_id
        menus.append(MemberMenu(_click(request, Control.MEMBER), t("Pick a member"), member))
    else:
        names = {level.value: computers.introduced(t, level) for level in Level}
        pitches = {level.value: t(computers.COMPUTERS[level].pitch) for level in Level}
        menus.append(Menu(_click(request, Control.LEVEL), names, request.level, notes=pitches))
    mode = None if request.variant else request.mode
    menus.append(rule_menus.mode_menu(t, _click(request, Control.MODE), mode))
    if variants:
        prompt = t("One of this server's saved variants")
        menus.append(Menu(_click(request, Control.VARIANT), variants, request.variant, prompt))
    return menus


def _rules(t: Translator, request: Request, seats: int | None) -> list[str]:
    mode, house = request.mode, request.house
    rules, fullest = rule_menus.smallest_and_fullest(mode, house, seats)
    lines = rulebook.differences(t, mode, rules, seats)
    if rules.rounds == fullest.rounds:
        lines.append(rulebook.goal(t, rules))
    return lines + ([rulebook.usual_length(t, rules)] if seats else rule_menus.room(t, mode, house))
