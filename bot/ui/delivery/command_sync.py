"""Telling Discord about the slash commands in every language, only when they have changed."""

import asyncio
import hashlib
import json
import logging
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import discord
from discord import app_commands

from bot.storage import runs
from bot.storage.database import Database
from bot.ui.delivery.discord_errors import DISCORD_ERRORS, describe
from bot.ui.delivery.slow_calls import if_slow
from bot.ui.i18n import Languages, Translator

_log = logging.getLogger(__name__)


_LONGEST, _LONGEST_NAME = 100, 32
Phrase = Callable[[Translator], str]
_DESCRIPTIONS = (
    app_commands.TranslationContextLocation.command_description,
    app_commands.TranslationContextLocation.group_description,
)


def localised(words: str | Phrase, english: Translator) -> app_commands.locale_str:
    phrase: Phrase = (lambda t: t(words)) if isinstance(words, str) else words
    return app_commands.locale_str(phrase(english), phrase=phrase)


class CommandTranslator(app_commands.Translator):
    """Translates descriptions and menus. What is typed stays English, so that help can quote it."""

    def __init__(self, languages: Languages) -> None:
        self._languages = languages
        self._found: dict[discord.Locale, Translator | None] = {}

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if locale not in self._found:  # Reading every catalogue takes seconds, and people play.
            self._found[locale] = await asyncio.to_thread(self._languages.find, locale.value)
        t = self._found[locale]
        if t is None or t is self._languages.english:
            return None
        if phrase := string.extras.get("phrase"):
            words = str(phrase(t))
        elif context.location in _DESCRIPTIONS:
            words = t(string.message)
        else:
            return None
        # One that is too long would have Discord refuse every command.
        is_name = context.location is app_commands.TranslationContextLocation.command_name
        fits = len(words) <= (_LONGEST_NAME if is_name else _LONGEST)
        return words if fits and words != string.message else None


async def sync_if_changed(
    tree: app_commands.CommandTree[Any], database: Database, languages: Languages
) -> None:
    """Most starts find no change, and so read no catalogue."""
    commands = [command.to_dict(tree) for command in tree.get_commands()]
    described = json.dumps([commands, languages.fingerprint()], sort_keys=True)
    digest = hashlib.sha256(described.encode()).hexdigest()
    key = f"commands:{tree.client.application_id}"
    try:
        async with if_slow(_log_waiting):
            if await runs.note(database, key) == digest and await _still_there(tree):
                return
            await tree.sync()
        await runs.save_note(database, key, digest)
    except DISCORD_ERRORS as error:
        # Exiting would only invite a restart loop, and the old commands still work.
        _log.error(
            "Slash commands are not synced (%s); the next start tries again", describe(error)
        )
        return
    _log.info("Synced the slash commands")


async def _log_waiting() -> None:
    _log.info("Still waiting to sync the slash commands. Play goes on meanwhile")


async def _still_there(tree: app_commands.CommandTree[Any]) -> bool:
    """Another program with the same token may have replaced them since."""
    theirs = [command.to_dict() for command in await tree.fetch_commands()]
    return _outline(theirs) == _outline(command.to_dict(tree) for command in tree.get_commands())


def _outline(parts: Iterable[Mapping[str, Any]]) -> dict[str, object]:
    return {
        part["name"]: (part.get("description") or "", _outline(part.get("options") or []))
        for part in parts
    }


async def remove_leftovers(tree: app_commands.CommandTree[Any], guild_id: int | None) -> None:
    """Replace the commands of one server, or the global ones, with our own."""
    try:
        async with if_slow(_log_waiting):
            await tree.sync(guild=discord.Object(guild_id) if guild_id else None)
    except DISCORD_ERRORS as error:
        _log.error("An earlier program's commands could not be removed (%s)", describe(error))
