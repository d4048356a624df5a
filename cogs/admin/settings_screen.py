"""A server's settings, as /war-admin shows them: all at once, or a page with its menus."""

from collections.abc import Sequence
from enum import StrEnum

import discord

from bot.engine.modes import make_rules
from bot.engine.rules import MIN_SEATS
from bot.matches.settings import EVERY_SETTING, ServerSettings
from bot.ui.frames import notices, rule_menus, rule_words, text
from bot.ui.frames.buttons import Button, Click
from bot.ui.frames.frame import GREEN, AnyMenu, Frame, add_sections
from bot.ui.i18n import N_, Translator
from bot.ui.i18n.languages import own_name

SETTINGS = "settings"
REALLY = "reset"  # The control that confirms a reset.


class Page(StrEnum):
    """The start of a click's subject."""

    ALL = "all"
    GAME = "game"
    LANGUAGE = "language"
    CHANNELS = "channels"
    IDLE = "idle"
    TABLE = "table"
    ZONE = "zone"
    RESET = "reset"


_HEADINGS = {
    Page.GAME: N_("Usual game"),
    Page.LANGUAGE: N_("Language"),
    Page.CHANNELS: N_("Channels"),
    Page.IDLE: N_("Idle players"),
    Page.TABLE: N_("The table"),
    Page.ZONE: N_("Time zone"),
}
TABLE_SETTINGS = {
    Page.IDLE: ("shot_clock", "ping_after", "sit_in_after", "close_after"),
    Page.TABLE: ("pictures", "keep_wars"),
}
_WAIT_LABELS = {
    "shot_clock": N_("Shot clock: {time}"),
    "ping_after": N_("Ping after: {time}"),
    "sit_in_after": N_("Computer sits in after: {time}"),
    "close_after": N_("Match closes after: {time}"),
}


def settings_frame(
    t: Translator,
    page: Page,
    settings: ServerSettings,
    language: str,
    notes: Sequence[str],
    menus: Sequence[AnyMenu],
    now: float,
) -> Frame:
    sections = _sections(t, settings, language)
    sections[Page.ZONE] = _zone(t, settings, now)
    if page is Page.ZONE:
        sections[page].append(t("For any other city, use `/war-admin settings time-zone`."))
    shown = {t(_HEADINGS[each]): sections[each] for each in sections if page in (each, Page.ALL)}
    rows = [[Button(t("Back"), Click(SETTINGS, Page.ALL))]]
    if page is Page.ALL:
        pages = {**_HEADINGS, Page.RESET: N_("Reset")}
        buttons = [Button(t(label), Click(SETTINGS, each)) for each, label in pages.items()]
        rows = [buttons[:2], buttons[2:4], buttons[4:6], buttons[6:]]
    elif page is Page.RESET:
        notes = [*notes, t("Put all of these settings back to their defaults?")]
        really = Click(SETTINGS, f"{Page.ALL}.{REALLY}")
        rows[0].insert(0, Button(t("Reset"), really, discord.ButtonStyle.danger))
    title = "⚙️ " + t("War settings")
    embed = discord.Embed(title=title, description="\n".join(notes) or None, colour=GREEN)
    return Frame(embeds=[add_sections(embed, shown)], menus=menus, rows=rows)


def notes(t: Translator, saved: bool, damaged: Sequence[str], warnings: Sequence[str]) -> list[str]:
    if damaged and not saved:
        damage = t(
            "The saved settings are damaged, so the default is used for {settings}. "
            "Set any option, or `reset`, to mend them.",
            settings=t("every setting") if EVERY_SETTING in damaged else t.listed(damaged),
        )
        warnings = [*warnings, damage]
    done = [t("Saved. Matches opened from now on use these.")] if saved else []
    return done + [f"⚠️ {warning}" for warning in warnings]


def table_line(t: Translator, name: str, value: int) -> str:
    """What this value of one of `TABLE_SETTINGS` means."""
    match name:
        case "pictures":
            return t("Pictures are on.") if value else t("Pictures are off.")
        case "keep_wars" if value:
            return t("Each war's summary is also posted as its own message.")
        case "keep_wars":
            return t("War summaries stay on the table only.")
        case "shot_clock" if value:
            return t.plural(
                "With three or more people, play goes on without them after {count} second.",
                "With three or more people, play goes on without them after {count} seconds.",
                value,
            )
        case "shot_clock":
            return t("There is no shot clock.")
        case "ping_after":
            return t.plural(
                "They are pinged after {count} second.",
                "They are pinged after {count} seconds.",
                value,
            )
        case "sit_in_after":
            return t.plural(
                "The computer sits in after {count} second.",
                "The computer sits in after {count} seconds.",
                value,
            )
    return t.plural(
        "A match closes after {count} second without a click.",
        "A match closes after {count} seconds without a click.",
        value,
    )


def wait_label(t: Translator, name: str, seconds: int) -> str:
    """Short, since a phone would cut the number off the end of `table_line`."""
    if not seconds:
        return table_line(t, name, seconds)
    if seconds % 60:
        time = t.plural("{count} second", "{count} seconds", seconds)
    elif seconds % 3_600:
        time = t.plural("{count} minute", "{count} minutes", seconds // 60)
    else:
        time = t.plural("{count} hour", "{count} hours", seconds // 3_600)
    return t(_WAIT_LABELS[name], time=time)


def _sections(t: Translator, settings: ServerSettings, language: str) -> dict[Page, list[str]]:
    table = settings.table
    channels = notices.not_here(t, settings.channels).content if settings.channels else ""
    chosen = N_("Public messages are in: {language}.")
    followed = N_("Public messages follow this server's language in Discord: {language}.")
    return {
        Page.GAME: _usual_game(t, settings),
        Page.LANGUAGE: [
            t(chosen if table.language else followed, language=own_name(language)),
            t("Private answers are in each member's own."),
        ],
        Page.CHANNELS: [channels or t("War may be played in any channel.")],
    } | {
        page: [table_line(t, name, getattr(table, name)) for name in names]
        for page, names in TABLE_SETTINGS.items()
    }


def _zone(t: Translator, settings: ServerSettings, now: float) -> list[str]:
    midnight = settings.calendar.start_of(settings.calendar.day_of(now) + 1)
    return [
        t("Days, weeks and months turn at midnight in {zone}.", zone=f"`{settings.time_zone}`"),
        t("The next day begins: {when}", when=text.moment(midnight)),
    ]


def _usual_game(t: Translator, settings: ServerSettings) -> list[str]:
    mode, house = settings.mode, settings.house
    rules = make_rules(mode, house, MIN_SEATS)
    lines = [t(rule_words.MODE_NAMES[mode])]
    lines += [rule_words.as_played(t, rule, rules, seats=None) for rule in house.chosen()]
    lines += rule_menus.room(t, mode, house)
    if house.chosen():
        lines.append(
            t("Other modes take these house rules only where they suit. `clear` forgets one.")
        )
    return lines
