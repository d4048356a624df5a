"""The subcommands, and turning whatever an admin can put right into one line."""

import asyncio
import sys
from importlib.metadata import version as installed_version
from importlib.util import find_spec
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated

import typer

from bot.analysis import replay
from bot.analysis.plurals import counted
from bot.analysis.record import MAX_RECORD_BYTES, RecordError
from bot.cli.forget import forget
from bot.cli.opening import ConfigFile, settings_from, with_database
from bot.cli.restore import restore
from bot.cli.simulate import simulate
from bot.config import Config, ConfigError
from bot.matches import damage_report
from bot.runtime.workers import WorkFailed
from bot.storage import backup as backups
from bot.storage import migrate as migrations
from bot.storage import startup
from bot.storage.database import Database
from bot.storage.errors import Damaged, Unavailable, Unusable
from bot.storage.matches import MatchStore
from bot.ui.i18n import Languages

_NO_TOKEN = (
    "No token is set: put it in config.toml, or as DISCORD_TOKEN in .env or the environment."
)
_HOW_TO_GET_ONE = (
    "To get one, open https://discord.com/developers/applications and choose "
    "New Application, then Bot, then Reset Token."
)
_NO_DEMO = (
    'The demo needs the "demo" extra: install warbot again with it, '
    'or run: pip install "simcord[preview]~=3.2.1" "markdown-it-py[linkify]"'
)

_FONT_PACKAGES = "fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji libfribidi0"

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
for command in (simulate, restore, forget):
    app.command()(command)


@app.callback(invoke_without_command=True)
def _warbot(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """War, the card game, as a Discord bot. With no command: the bot, or with no token the demo."""
    if version:
        print(f"warbot {installed_version('warbot')}")
        raise typer.Exit
    if context.invoked_subcommand is not None:
        return
    if (settings := settings_from(None)).token:
        _run(settings)
    else:
        print(f"{_NO_TOKEN}\n{_HOW_TO_GET_ONE}\nUntil then, here is the demo.\n", flush=True)
        demo()


@app.command()
def run(config: ConfigFile = None) -> None:
    """Run the bot."""
    _run(settings_from(config))


def _run(settings: Config) -> None:
    if settings.token is None:
        raise ConfigError(f"{_NO_TOKEN} {_HOW_TO_GET_ONE}")
    from bot.cli.run import run_bot, start_logging

    start_logging(settings.log_level)
    run_bot(settings, settings.token.get_secret_value())


@app.command()
def demo(
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="The page's port.")] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
    language: Annotated[
        str, typer.Option(help="Discord's code for it, such as de or pt-BR.")
    ] = "en",
    chat: Annotated[
        bool, typer.Option("--chat", help="Play in a DM between two friends instead.")
    ] = False,
) -> None:
    """Play in a browser, in a simulated server. No token is needed."""
    if find_spec("simcord") is None:
        raise ConfigError(_NO_DEMO)
    known = {code.lower(): code for code in Languages().codes} | {"en": "en-US", "es-419": "es-419"}
    known |= {"en-us": "en-US", "en-gb": "en-GB"}
    if language.lower() not in known:
        raise ConfigError(f"--language must be one of {', '.join(Languages().codes)}.")
    from bot.cli.demo import run_demo
    from bot.cli.run import start_logging, until_stopped

    start_logging("warning")
    spoken = known[language.lower()]
    asyncio.run(until_stopped(run_demo(port or None, not no_browser, spoken, chat)))


@app.command()
def check(config: ConfigFile = None) -> None:
    """Check the settings, database and fonts. It connects to nothing else, and changes nothing."""
    settings = settings_from(config)
    for name, value in settings.describe():
        print(f"{name:<16} {value}")
    print("", *with_database(settings, lambda database: _inspect(database, settings)), sep="\n")
    if settings.pictures:
        print(_about_fonts())
    if settings.token is None:
        print(_NO_TOKEN)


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


@app.command()
def verify(file: Annotated[Path, typer.Argument(metavar="RECORD.json")]) -> None:
    """Replay a match's record, as /war verify attaches it, and say whether it holds."""
    try:
        with file.open("rb") as opened:
            held = replay.verify(opened.read(MAX_RECORD_BYTES + 1))
    except OSError as error:
        raise ConfigError(f"Cannot read {file}: {error.strerror}.") from None
    except RecordError as error:
        raise ConfigError(f"{file} is refused: {error}") from None
    print(f"The record holds: {counted(held.moves, 'move')} over {counted(held.rounds, 'round')}.")
    print(f"Seed       {held.seed}\nSeed hash  {held.seed_hash}")
    for seat, (place, count) in enumerate(zip(held.places, held.counts, strict=True), 1):
        print(f"Seat {seat}     place {place}, {counted(count, 'card')}")


@app.command()
def backup(
    destination: Annotated[Path, typer.Argument(metavar="DEST", help="A new file.")],
    config: ConfigFile = None,
) -> None:
    """Copy the database to a SQLite file. The bot may be running."""
    with_database(settings_from(config), lambda database: backups.back_up(database, destination))
    print(f"Backed up to {destination}.")


@app.command()
def migrate(
    source: Annotated[
        Path | None,
        typer.Option("--from", help="First copy this SQLite file into the database, and check it."),
    ] = None,
    afresh: Annotated[
        bool, typer.Option("--afresh", help="Make an empty database in place of a lost one.")
    ] = False,
    config: ConfigFile = None,
) -> None:
    """Bring the database up to date, as every start does. With --from, move one into it."""
    settings = settings_from(config)

    async def work(database: Database) -> None:
        if afresh:
            await startup.start_afresh(database)
        if source:
            counts = await backups.copy_into_empty(source, database)
            print(f"Copied and checked {counted(sum(counts.values()), 'row')} from {source}.")
            left = await startup.left_behind(source, settings)
            print("These still hold names. Delete them once you need no way back:")
            print(*(f"  {file}" for file in left), sep="\n")
        await startup.mend_and_migrate(database, settings)
        print(f"{database} is up to date.")

    with_database(settings, work)


def main() -> None:
    """Whatever an admin can put right is one line, with no traceback."""
    if isinstance(sys.stdout, TextIOWrapper):  # A setting may have letters that the locale lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        sys.exit(app(standalone_mode=False))
    except (ConfigError, Unusable) as error:
        message, code = str(error), 1
    except (Unavailable, WorkFailed) as error:
        message, code = f"Stopped, because {error}.", 1
    except typer.TyperException as error:
        message, code = error.format_message(), 2
    except typer.Abort:
        message, code = "Stopped.", 130
    print(" ".join(message.splitlines()), file=sys.stderr)
    sys.exit(code)
