"""The three computers: their names, faces and levels."""

from typing import NamedTuple

from bot.engine.computer import Level
from bot.matches.view import MatchView
from bot.ui.i18n import N_, Translator


class Character(NamedTuple):
    name: str
    face: str
    level: str
    pitch: str


COMPUTERS = {
    Level.EASY: Character("Pip", "🐣", N_("easy"), N_("forgets its wilds, and picks any card")),
    Level.NORMAL: Character("Otto", "🤖", N_("normal"), N_("plays by a few sound rules")),
    Level.HARD: Character("Nyx", "🦉", N_("hard"), N_("remembers every card, and thinks ahead")),
}


def introduced(t: Translator, level: Level) -> str:
    name, face, words, _ = COMPUTERS[level]
    return f"{face} {name} ({t(words)})"


def on_the_menu(level: Level, t: Translator) -> str:
    return f"{introduced(t, level)}: {t(COMPUTERS[level].pitch)}"


def at_the_table(t: Translator, match: MatchView) -> list[str]:
    """For a footer: who the computer is, if it has a seat."""
    return [introduced(t, match.level)] if any(p.computer for p in match.players) else []
