"""/war rules: its pages, and the menu that turns them."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import discord

from bot.engine.conflicts import WAR_RULES
from bot.engine.modes import Mode
from bot.ui.frames.frame import GREEN, Frame, Menu
from bot.ui.frames.rule_words import MODE_NAMES, MODE_PITCHES
from bot.ui.i18n import N_, Translator
from cogs.help import examples, rule_lines
from cogs.help.examples import Example
from cogs.help.topic import Topic

FIRST_PAGE = "play"


def page_frame(t: Translator, topic: Topic, name: str) -> tuple[Frame, Example | None]:
    """The page, or the first if this game has no such page, and what its picture would show."""
    texts = {each: lines for each, page in _PAGES.items() if (lines := page.write(t, topic))}
    name = name if name in texts else FIRST_PAGE
    page, mode = _PAGES[name], t(MODE_NAMES[topic.mode])
    embed = discord.Embed(
        title=mode if name == FIRST_PAGE else f"{mode} · {t(page.title)}",
        description="\n".join(texts[name]),
        colour=GREEN,
    )
    menu = Menu(topic.click, {each: t(_PAGES[each].title) for each in texts}, name)
    example = examples.MATCH if page.example and topic.rules.speed else page.example
    return Frame(embeds=[embed], menus=[menu]), example


def _other_modes(t: Translator, topic: Topic) -> list[str]:
    modes = [f"`{mode}`: {t(MODE_PITCHES[mode])}" for mode in Mode if mode is not topic.mode]
    return [*modes, "", t("Both `/war play` and `/war rules` take a `mode`.")]


def _more(t: Translator, topic: Topic) -> list[str]:
    tournaments = (
        t("Tournaments"),
        "war tournament",
        t("Open a knockout tournament, or see this channel's bracket"),
    )
    best = t("The best War players here") if topic.in_chat else t("This server's best War players")
    commands = [
        (t("Daily deal"), "war daily", t("Play today's deal, which is the same for everyone")),
        (
            t("Contest"),
            "war contest",
            t("Play the same deals as your friends, each in your own time"),
        ),
        *([] if topic.in_chat else [tournaments]),
        (t("Leaderboard"), "leaderboard", best),
        (t("War record"), "stats", t("A player's War record")),
        (t("Play War, the card game"), "war help", t("Start here: a card with buttons to play")),
    ]
    return ["\n\n".join(f"**{name}** · `/{typed}`\n{does}" for name, typed, does in commands)]


class _Page(NamedTuple):
    title: str
    write: Callable[[Translator, Topic], list[str]]  # No lines for a game without this page.
    example: Example | None = None


# These keys are in menus that people already have.
_PAGES = {
    FIRST_PAGE: _Page(N_("How to play"), rule_lines.how_to_play, examples.ROUND),
    "wars": _Page(N_("Wars"), rule_lines.wars, examples.WAR),
    "wilds": _Page(N_("Wild cards"), rule_lines.wilds, examples.WILD),
    "swap": _Page(N_("Swapping"), rule_lines.swapping),
    "buttons": _Page(N_("Buttons"), rule_lines.buttons),
    "in-force": _Page(N_("Rules in force"), rule_lines.in_force),
    "crowd": _Page(N_("Three or more"), rule_lines.crowd),
    "fine-print": _Page(N_("Fine print"), rule_lines.fine_print),
    "card-rules": _Page(
        N_("House rules for cards"), partial(rule_lines.house_rules, ("ranking", "pickup"))
    ),
    "war-rules": _Page(N_("House rules for wars"), partial(rule_lines.house_rules, WAR_RULES)),
    "modes": _Page(N_("Other modes"), _other_modes),
    "more": _Page(N_("More to do"), _more),
}
