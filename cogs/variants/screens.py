"""The answers to saving and deleting a server's variant."""

import discord

from bot.analysis.length import GIVE_UP_AFTER, Length
from bot.engine.computer import Level
from bot.engine.modes import make_rules
from bot.engine.rules import Rules
from bot.matches.reviewer import Missing
from bot.ui.frames import rulebook, text
from bot.ui.frames.buttons import Click
from bot.ui.frames.frame import GREEN, Frame, add_sections
from bot.ui.frames.notices import confirm
from bot.ui.frames.request import Request
from bot.ui.frames.rule_words import turns
from bot.ui.i18n import N_, Translator
from cogs.variants.variants import Variant

REPLACE_VARIANT = "replace-variant"
_RARELY_ENDS_FROM = 0.25  # The share of games that were given up.


def saved(
    t: Translator, variant: Variant, seats: int, length: Length | Missing, replaced: bool
) -> Frame:
    rules = make_rules(variant.mode, variant.house, seats)
    told = N_("Saved, in place of the one of that name.") if replaced else N_("Saved.")
    how = t("Pick it as `variant` in `/war play`, `/war tournament` or `/leaderboard`.")
    embed = discord.Embed(
        title=f"💾 {text.plain(variant.name)}", description=f"{t(told)} {how}", colour=GREEN
    )
    lines = [*rulebook.differences(t, variant.mode, rules, seats), rulebook.goal(t, rules)]
    sections = {
        t("Rules"): [f"• {line}" for line in lines],
        t("Length"): _length(t, rules, seats, length),
    }
    return Frame(embeds=[add_sections(embed, sections)])


def confirm_replacing(t: Translator, old: Variant, new: Variant, seats: int, name: str) -> Frame:
    """The button carries the new rules, since their match may be gone by the time of the click."""
    question = t(
        "**{name}** is already saved with other rules. Replacing them empties its board, though "
        "its matches still count on the other boards. To keep both, save under another name.",
        name=text.plain(name),
    )
    request = Request(new.mode, new.house, Level.NORMAL, None, old.label.code)
    click = Click(REPLACE_VARIANT, request.click(REPLACE_VARIANT).subject, seats)
    return confirm(t, question, t("Replace variant"), click)


def deleted(t: Translator) -> Frame:
    return Frame(
        t("Done. The variant is deleted, and its matches still count on the other boards.")
    )


def _length(t: Translator, rules: Rules, seats: int, length: Length | Missing) -> list[str]:
    if isinstance(length, Missing):
        return [t("I am too busy to simulate it now. Save it again in a minute to find out.")]
    usual = turns(t, rules, length.median_rounds)
    if length.median_rounds >= GIVE_UP_AFTER:
        usual = t("over {length}", length=usual)
    lines = [
        t.plural(
            "With {seats} players it usually takes {length}, going by {count} simulated game.",
            "With {seats} players it usually takes {length}, going by {count} simulated games.",
            length.games,
            seats=seats,
            length=usual,
        )
    ]
    if rules.minutes:
        return [*lines, t("The time limit may end it sooner.")]
    if length.given_up >= length.games * _RARELY_ENDS_FROM:
        warning = t(
            "Such games rarely end in a sitting: {share} were still going after {length}. "
            "A lower `rounds`, or `minutes`, would cure that.",
            share=t.percent(length.given_up / length.games),
            length=turns(t, rules, GIVE_UP_AFTER),
        )
        lines.append(f"⚠️ {warning}")
    return lines
