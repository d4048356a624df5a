"""A server's settings, as /war-admin shows them."""

from collections.abc import Sequence

import discord

from bot.engine.modes import make_rules, most_seats
from bot.engine.rules import MAX_SEATS, MIN_SEATS
from bot.matches.settings import EVERY_SETTING, ServerSettings
from bot.ui.frames import rule_words
from bot.ui.frames.frame import GREEN, Frame, add_sections
from bot.ui.i18n import N_, Translator
from bot.ui.i18n.languages import own_name


def settings_frame(
    t: Translator, settings: ServerSettings, changed: bool, damaged: Sequence[str], language: str
) -> Frame:
    table = settings.table
    channels = " ".join(f"<#{channel_id}>" for channel_id in settings.channels)
    chosen = N_("Public messages are in: {language}.")
    followed = N_("Public messages follow this server's language in Discord: {language}.")
    sections = {
        t("Usual game"): _usual_game(t, settings),
        t("Language"): [
            t(chosen if table.language else followed, language=own_name(language)),
            t("Private answers are in each member's own."),
        ],
        t("Channels"): [channels or t("War may be played in any channel.")],
        t("Idle players"): [
            t.plural(
                "With three or more people, play goes on without them after {count} second.",
                "With three or more people, play goes on without them after {count} seconds.",
                table.shot_clock,
            )
            if table.shot_clock
            else t("There is no shot clock."),
            t.plural(
                "They are pinged after {count} second.",
                "They are pinged after {count} seconds.",
                table.ping_after,
            ),
            t.plural(
                "The computer sits in after {count} second.",
                "The computer sits in after {count} seconds.",
                table.sit_in_after,
            ),
            t.plural(
                "A match closes after {count} second without a click.",
                "A match closes after {count} seconds without a click.",
                table.close_after,
            ),
        ],
        t("The table"): [
            t("Pictures are on.") if table.pictures else t("Pictures are off."),
            t("Each war's summary is also posted as its own message.")
            if table.keep_wars
            else t("War summaries stay on the table only."),
        ],
    }
    note = t("Saved. Matches opened from now on use these.") if changed else None
    if damaged and not changed:
        note = "⚠️ " + t(
            "The saved settings are damaged, so the default is used for {settings}. "
            "Set any option, or `reset`, to mend them.",
            settings=t("every setting") if EVERY_SETTING in damaged else t.listed(damaged),
        )
    embed = discord.Embed(title="⚙️ " + t("War settings"), description=note, colour=GREEN)
    return Frame(embeds=[add_sections(embed, sections)])


def _usual_game(t: Translator, settings: ServerSettings) -> list[str]:
    mode, house = settings.mode, settings.house
    rules = make_rules(mode, house, MIN_SEATS)
    lines = [t(rule_words.MODE_NAMES[mode])]
    lines += [rule_words.as_played(t, rule, rules, seats=None) for rule in house.chosen()]
    if (seats := most_seats(mode, house)) < MAX_SEATS:
        lines.append(
            t.plural(
                "That leaves room for {count} player.",
                "That leaves room for {count} players.",
                seats,
            )
        )
    if house.chosen():
        lines.append(
            t("Other modes take these house rules only where they suit. `clear` forgets one.")
        )
    return lines
