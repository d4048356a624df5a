"""The badges in words: their names, and their part of /stats."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.ui.i18n import N_, Translator
from cogs.badges.badges import OWN_ROUNDS, Badge


class Words(NamedTuple):
    emoji: str
    name: str
    how: str


_ONE_ON_ONE = N_("Win one on one, in Wild Card War or another game of skill.")
WORDS = {
    Badge.PIP: Words("🐣", N_("Beat Pip"), _ONE_ON_ONE),
    Badge.STOLEN_WAR: Words("🃏", N_("Stolen war"), N_("Win a war with a wild.")),
    Badge.OTTO: Words("🤖", N_("Beat Otto"), _ONE_ON_ONE),
    Badge.FRIEND: Words("🤝", N_("Beat a friend"), N_("Win a match against another person.")),
    Badge.HIDDEN_ACE: Words("🎁", N_("Hidden ace"), N_("Take a rival's face-down ace in a war.")),
    Badge.TEN_WINS: Words("🔟", N_("Ten wins"), N_("Win ten matches.")),
    Badge.FULL_TABLE: Words("🪑", N_("Full table"), N_("Win at a table of four or more.")),
    Badge.NEVER_BEHIND: Words(
        "🏇", N_("Never behind"), N_("Win one on one without ever having fewer cards.")
    ),
    Badge.DOUBLE_WAR: Words("⚔️", N_("Double war"), N_("Win a round that ties twice.")),
    Badge.WEEK: Words(
        "📅", N_("Week's streak"), N_("Play a match or the daily deal on seven days in a row.")
    ),
    Badge.COMEBACK: Words("📈", N_("Comeback"), N_("Win one on one from 15 cards behind.")),
    Badge.NO_ACES: Words("🍀", N_("No aces"), N_("Win one on one after being dealt no ace.")),
    Badge.EVERY_MODE: Words("🌈", N_("Every mode"), N_("Win a match in every mode.")),
    Badge.TRIPLE_WAR: Words("💥", N_("Triple war"), N_("Win a round that ties three times.")),
    Badge.NYX: Words("🦉", N_("Beat Nyx"), _ONE_ON_ONE),
}


def badge_section(t: Translator, held: Sequence[Badge], with_goal: bool) -> dict[str, list[str]]:
    """Its lines, under their heading."""
    named = [f"{WORDS[badge].emoji}\N{NO-BREAK SPACE}{t(WORDS[badge].name)}" for badge in held]
    lines = [" · ".join(named)] if held else []
    if with_goal and (goal := next((WORDS[badge] for badge in Badge if badge not in held), None)):
        lines.append("🎯 " + t("Try next: **{badge}**. {how}", badge=t(goal.name), how=t(goal.how)))
        rule = t.plural(
            "A badge takes {count} round of your own play. Skipped rounds do not count.",
            "A badge takes {count} rounds of your own play. Skipped rounds do not count.",
            OWN_ROUNDS,
        )
        lines.append(f"*{rule}*")
    return {t("Badges · {held} of {all}", held=len(held), all=len(Badge)): lines}
