"""A server's own variants: a mode and house rules, kept under a name."""

import hashlib
import unicodedata
from contextlib import suppress
from dataclasses import dataclass

import regex
from pydantic import TypeAdapter

from bot.engine.house_rules import HOUSE_RULES, HouseRules
from bot.engine.modes import Mode, playable
from bot.engine.rules import MIN_SEATS
from bot.matches.limits import LONGEST_VARIANT_NAME, MOST_VARIANTS
from bot.matches.match import Label
from bot.matches.refusals import Reason, Refused
from bot.storage import variants
from bot.storage.database import Database


@dataclass(frozen=True, slots=True)
class Variant:
    name: str
    mode: Mode
    house: HouseRules

    @property
    def label(self) -> Label:
        """Its code changes with its rules, so that a name used again starts a new board."""
        chosen = {name: str(value) for name, value in self.house.chosen().items()}
        identity = f"{_key(self.name)}/{self.mode}/{sorted(chosen.items())}"
        return Label(self.name, hashlib.sha256(identity.encode()).hexdigest()[:12])


_JSON = TypeAdapter(Variant)
# Some letters and symbols draw nothing.
_VISIBLE = regex.compile(r"(?![\p{DI}\u2800\U0001d159])[\p{L}\p{N}\p{P}\p{S}]")


def checked_name(typed: str) -> str:
    name = " ".join(typed.split())
    unprintable = any(unicodedata.category(char) in ("Cc", "Cs") for char in name)
    if unprintable or not _VISIBLE.search(name) or len(name) > LONGEST_VARIANT_NAME:
        raise Refused(Reason.VARIANT_NAME)
    return name


async def all_of(database: Database, guild_id: int) -> list[Variant]:
    """In order of name. One that is damaged is left out."""
    found = []
    for definition in (await variants.definitions(database, guild_id)).values():
        with suppress(ValueError):
            variant = _JSON.validate_json(definition)
            chosen = variant.house.chosen().items()
            offered = all(value in HOUSE_RULES[name].values for name, value in chosen)
            found += [variant] * (offered and playable(variant.mode, variant.house, MIN_SEATS))
    return found


async def named(database: Database, guild_id: int, name: str) -> Variant:
    for variant in await all_of(database, guild_id):
        if _key(variant.name) == _key(name):
            return variant
    raise Refused(Reason.NO_VARIANT)


async def with_code(database: Database, guild_id: int, code: str) -> Variant:
    for variant in await all_of(database, guild_id):
        if variant.label.code == code:
            return variant
    raise Refused(Reason.NO_VARIANT)


async def matching(database: Database, guild_id: int, typed: str) -> list[str]:
    return [v.name for v in await all_of(database, guild_id) if _key(typed) in _key(v.name)]


async def save(database: Database, guild_id: int, variant: Variant) -> bool:
    """Returns whether it replaced one of the same name."""
    key, definition = _key(variant.name), _JSON.dump_json(variant).decode()
    replaced = key in await variants.definitions(database, guild_id)
    if not await variants.save(database, guild_id, key, definition, MOST_VARIANTS):
        raise Refused(Reason.TOO_MANY_VARIANTS)
    return replaced


async def remove(database: Database, guild_id: int, name: str) -> None:
    if not await variants.remove(database, guild_id, _key(name)):
        raise Refused(Reason.NO_VARIANT)


def _key(name: str) -> str:
    """Names that differ only in case or spacing are one name."""
    folded = " ".join(unicodedata.normalize("NFKC", name).casefold().split())
    return "".join(char for char in folded if unicodedata.category(char) not in ("Cc", "Cs"))
