"""`warbot`, `warbot run` and `warbot demo`, up to where discord.py is needed."""

import asyncio
from importlib.util import find_spec
from typing import Annotated

import typer

from bot.cli.opening import HOW_TO_GET_ONE, NO_TOKEN, ConfigFile, OutOfReach, settings_from
from bot.config import Config, ConfigError
from bot.ui.i18n import Languages

_NO_DEMO = (
    'The demo needs the "demo" extra: install warbot again with it, '
    'or run: pip install "simcord[preview]~=3.2.1" "markdown-it-py[linkify]"'
)


class _NeedsAnAdmin(typer.TyperException):
    exit_code = 78  # EX_CONFIG, after which deploy/warbot.service stays stopped.


def bot_or_demo() -> None:
    if (settings := settings_from(None)).token:
        _run(settings)
    else:
        print(f"{NO_TOKEN}\n{HOW_TO_GET_ONE}\nUntil then, here is the demo.\n", flush=True)
        demo()


def run(
    config: ConfigFile = None,
    service: Annotated[
        bool,
        typer.Option("--service", help="Exit with 78, not 1, if the token or a setting is wrong."),
    ] = False,
) -> None:
    """Run the bot."""
    try:
        _run(settings_from(config))
    except ConfigError as error:
        if service and not isinstance(error, OutOfReach):
            raise _NeedsAnAdmin(str(error)) from None
        raise


def _run(settings: Config) -> None:
    if settings.token is None:
        raise ConfigError(f"{NO_TOKEN} {HOW_TO_GET_ONE}")
    from bot.cli.run import run_bot, start_logging

    start_logging(settings.log_level)
    run_bot(settings, settings.token.get_secret_value())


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
