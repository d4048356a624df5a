"""A server's own variants: a mode and house rules, kept under a name."""

import hashlib
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

import regex
from pydantic import TypeAdapter

from bot.engine.house_rules import HOUSE_RULES, HouseRules
from bot.engine.modes import Mode, playable
from bot.engine.rules import MIN_SEATS
from bot.matches.match import Label
from bot.runtime.refusals import Refused
from bot.storage.database import Database
from bot.storage.formats import VARIANTS
from bot.ui.i18n import N_
from cogs.variants import queries

NO_VARIANT = N_("This server has no such variant. Pick one from the list that appears.")
VARIANT_CHANGED = N_(
    "That variant was changed or deleted after I asked. Use `/war-admin save-variant` again."
)
VARIANT_AND_MODE = N_("A variant has its own mode. Leave out `mode` or `variant`.")
MOST_VARIANTS, LONGEST_VARIANT_NAME = 25, 32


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

    def respelt(self, name: str) -> "Variant":
        """Under that spelling of its name, unless that would cost it its board."""
        return replace(self, name=name) if _key(name) == _key(self.name) else self


_JSON = TypeAdapter(Variant)
# Some letters and symbols draw nothing.
_VISIBLE = regex.compile(r"(?![\p{DI}\u2800\U0001d159])[\p{L}\p{N}\p{P}\p{S}]")


def checked_name(typed: str) -> str:
    name = " ".join(typed.split())
    unprintable = any(unicodedata.category(char) in ("Cc", "Cs") for char in name)
    if unprintable or not _VISIBLE.search(name) or len(name) > LONGEST_VARIANT_NAME:
        raise Refused(
            "A variant's name is 1 to {longest_name} characters that can be seen.",
            longest_name=LONGEST_VARIANT_NAME,
        )
    return name


async def all_of(database: Database, guild_id: int) -> list[Variant]:
    """In order of name. One that is damaged is left out."""
    found = []
    for definition in (await queries.definitions(database, guild_id)).values():
        with suppress(ValueError):
            variant = _JSON.validate_json(VARIANTS.checked(definition))
            chosen = variant.house.chosen().items()
            offered = all(value in HOUSE_RULES[name].values for name, value in chosen)
            found += [variant] * (offered and playable(variant.mode, variant.house, MIN_SEATS))
    return found


async def named(database: Database, guild_id: int, name: str) -> Variant:
    if variant := _closest(await all_of(database, guild_id), name, _key, _caseless, _unaccented):
        return variant
    raise Refused(NO_VARIANT)


async def using_name(database: Database, guild_id: int, name: str) -> Variant | None:
    """The one that saving or deleting this name would touch. An accent makes another name."""
    return _closest(await all_of(database, guild_id), name, _key, _caseless)


async def with_code(
    database: Database, guild_id: int, code: str, otherwise: str = NO_VARIANT
) -> Variant:
    for variant in await all_of(database, guild_id):
        if variant.label.code == code:
            return variant
    raise Refused(otherwise)


async def matching(database: Database, guild_id: int, typed: str) -> list[str]:
    names = [variant.name for variant in await all_of(database, guild_id)]
    return [name for name in names if _unaccented(typed) in _unaccented(name)]


async def save(database: Database, guild_id: int, variant: Variant) -> None:
    key, definition = _key(variant.name), VARIANTS.stamped(_JSON.dump_json(variant).decode())
    if not await queries.save(database, guild_id, key, definition, MOST_VARIANTS):
        raise Refused(
            "A server keeps {most_variants} variants at most. "
            "Delete one with `/war-admin delete-variant` first.",
            most_variants=MOST_VARIANTS,
        )


async def remove(database: Database, guild_id: int, name: str) -> None:
    """By its key first, which is all that a damaged one has."""
    if not await queries.remove(database, guild_id, _key(name)):
        if (variant := await using_name(database, guild_id, name)) is None:
            raise Refused(NO_VARIANT)
        await queries.remove(database, guild_id, _key(variant.name))


def _closest(saved: list[Variant], name: str, *folds: Callable[[str], str]) -> Variant | None:
    """By the first fold, strictest first, under which the name fits exactly one."""
    for fold in folds:
        if len(fitting := [each for each in saved if fold(each.name) == fold(name)]) == 1:
            return fitting[0]
    return None


def _key(name: str) -> str:
    """Never change this: rows are stored under it, and each board's code is made from it."""
    folded = " ".join(unicodedata.normalize("NFKC", name).casefold().split())
    return "".join(char for char in folded if unicodedata.category(char) not in ("Cc", "Cs"))


def _caseless(name: str) -> str:
    """`casefold` keeps Turkish's dotted and dotless i apart from the plain one."""
    letters = unicodedata.normalize("NFD", _key(name)).replace("\u0131", "i")
    return str(regex.sub(r"\p{DI}|(?<=i)\u0307", "", letters))


def _unaccented(name: str) -> str:
    """Capitals are often typed without their accents, and phones curl an apostrophe."""
    return str(regex.sub(r"[\u0300-\u036f]", "", _caseless(name))).replace("\u2019", "'")
