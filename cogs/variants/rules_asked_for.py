"""From a command's `mode`, `variant` and house rules to the rules that will be played."""

from dataclasses import replace

from bot.engine.house_rules import HouseRules
from bot.engine.modes import Mode
from bot.matches.match import Label
from bot.matches.settings import ServerSettings
from bot.runtime.refusals import Refused
from bot.storage.database import Database
from cogs.variants import variants
from cogs.variants.variants import VARIANT_AND_MODE

_NO_HOUSE_RULES = HouseRules()


async def rules_asked_for(
    database: Database,
    guild_id: int,
    settings: ServerSettings,
    mode: str | None,
    variant: str | None,
    house: HouseRules = _NO_HOUSE_RULES,
) -> tuple[Mode, HouseRules, Label | None]:
    """A variant takes none of the server's defaults. With a rule changed, it loses its name."""
    if variant is None:
        chosen = Mode(mode or settings.mode)
        return chosen, settings.house_for(chosen, house), None
    saved = await variants.named(database, guild_id, variant)
    if mode not in (None, saved.mode):
        raise Refused(VARIANT_AND_MODE)
    changed = replace(saved.house, **house.chosen())
    return saved.mode, changed, saved.label if changed == saved.house else None
