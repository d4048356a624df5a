"""A server's settings, as /war-admin shows them."""

from collections.abc import Sequence

import discord

from bot.matches.settings import EVERY_SETTING, ServerSettings
from bot.ui.i18n import Translator
from bot.ui.screens import rule_words
from bot.ui.screens.frame import GREEN, Frame, add_sections


def settings_frame(
    t: Translator, settings: ServerSettings, changed: bool, damaged: Sequence[str]
) -> Frame:
    table = settings.table
    house = [rule_words.sentence(t, rule, value) for rule, value in settings.house.chosen().items()]
    channels = " ".join(f"<#{channel_id}>" for channel_id in settings.channels)
    sections = {
        t("Usual game"): [t(rule_words.MODE_NAMES[settings.mode]), *house],
        t("Channels"): [channels or t("War may be played in any channel.")],
        t("Idle players"): [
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
