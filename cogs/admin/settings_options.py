"""The options of /war-admin settings, but for the house rules."""

from typing import Any

import discord

from bot.engine.house_rules import HOUSE_RULES
from bot.feature import Feature
from bot.ui.delivery.command_sync import Phrase
from bot.ui.delivery.commands import MODE, Option
from bot.ui.i18n import N_, Languages
from bot.ui.i18n.languages import own_name
from cogs.admin import time_zones

AUTOMATIC = "auto"


def _as_it_is(words: str) -> Phrase:
    return lambda t: words


async def _zones(feature: Feature, interaction: discord.Interaction, typed: str) -> dict[str, str]:
    language = feature.core.boundary.translator_for(interaction).code
    return time_zones.suggestions(typed, language, feature.core.clock.on_discord())


OPTIONS: dict[str, Any] = {
    "mode": MODE,
    "allow_channel": N_("Add a channel to those where War may be played, with its threads"),
    "remove_channel": N_("Take a channel off that list. An empty list allows them all"),
    "ping_after": N_("Seconds before a player who keeps others waiting is pinged"),
    "sit_in_after": N_("Seconds before the computer sits in for them"),
    "close_after": N_("Seconds without a click before a match closes"),
    "shot_clock": N_(
        "With three or more people, seconds before play goes on without one; 0 for none"
    ),
    "language": Option(
        N_("The language of public messages"),
        {AUTOMATIC: N_("This server's language in Discord")}
        | {code: _as_it_is(own_name(code)) for code in Languages().codes},
    ),
    "time_zone": Option(N_("Where days, weeks and months turn. Type a city"), suggest=_zones),
    "pictures": N_("Draw the table as a picture"),
    "keep_wars": N_("Also post each war's summary as its own message"),
    "clear": Option(
        N_("Forget one saved house rule"),
        {name: _as_it_is(rule.option) for name, rule in HOUSE_RULES.items()},
    ),
    "reset": N_("Go back to the defaults first"),
}
