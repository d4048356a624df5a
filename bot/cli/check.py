"""`warbot check`, and its look at this machine."""

import asyncio
from typing import Annotated

import typer

from bot.cli.opening import HOW_TO_GET_ONE, NO_TOKEN, ConfigFile, settings_from, with_database
from bot.config import Config, ConfigError
from bot.matches import damage_report
from bot.storage import migrate as migrations
from bot.storage import startup
from bot.storage.database import Database
from bot.storage.errors import Damaged
from bot.storage.matches import MatchStore

_FONT_PACKAGES = "fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji libfribidi0"


def check(
    config: ConfigFile = None,
    online: Annotated[
        bool,
        typer.Option(
            "--online", help="Also ask Discord about the token, the app, its commands and servers."
        ),
    ] = False,
) -> None:
    """Check the settings, database and fonts. It changes nothing."""
    settings = settings_from(config)
    for name, value in settings.describe():
        print(f"{name:<16} {value}")
    print("", *with_database(settings, lambda database: _inspect(database, settings)), sep="\n")
    if settings.pictures:
        print(_about_fonts())
    if online:
        _ask_discord(settings)
    elif settings.token is None:
        print(NO_TOKEN)


def _ask_discord(settings: Config) -> None:
    if settings.token is None:
        raise ConfigError(f"{NO_TOKEN} {HOW_TO_GET_ONE}")
    from bot.cli.online import report

    print()
    if not asyncio.run(report(settings.token.get_secret_value())):
        raise typer.Exit(1)


def _about_fonts() -> str:
    from bot.ui.pictures import fonts

    if not (missing := fonts.missing_scripts()):
        return "Pictures have the fonts for names in every script that is checked."
    lacking = "the Noto fonts" if fonts.can_shape() else "FriBiDi, and perhaps the Noto fonts"
    return (
        f"Pictures cannot write names in {', '.join(missing)}, because this machine lacks "
        f"{lacking}. On Debian or Ubuntu: sudo apt install {_FONT_PACKAGES}"
    )


async def _inspect(database: Database, settings: Config) -> list[str]:
    """What a start would do. Refuses whatever it would."""
    try:
        revision = await startup.inspect(database, settings)
    except Damaged:
        await startup.try_rebuilding(database)
        return [
            "The database is damaged, but every row can be read. "
            "The next start keeps a copy of it, and rebuilds its indexes."
        ]
    if revision is None:
        return ["The database will be created at the first start."]
    store = MatchStore(database, "check")
    async with startup.left_unchanged(database):
        await store.refuse_newer()
        damage = [line async for line in damage_report.damage(database, store)]
    if revision != migrations.revisions()[-1]:
        migration = "It will be backed up and migrated at the next start."
        return [f"The database is {'usable' if damage else 'sound'}. {migration}", *damage]
    return damage or ["The database is sound and up to date."]
