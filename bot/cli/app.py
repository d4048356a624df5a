"""The subcommands, each of which is imported only when it is asked for."""

from pkgutil import resolve_name
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from bot.cli.version import print_version

# The module of bot.cli that has the function of each name.
COMMANDS = {
    "run": "start",
    "demo": "start",
    "check": "check",
    "simulate": "simulate",
    "verify": "verify",
    "backup": "copies",
    "restore": "restore",
    "migrate": "copies",
    "forget": "forget",
}


class _LazyGroup(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        # A name that is mistyped loads them all, so that the nearest can be suggested.
        for name in [cmd_name] if cmd_name in COMMANDS else COMMANDS:
            alone = typer.Typer(add_completion=False)
            alone.command()(resolve_name(f"bot.cli.{COMMANDS[name]}:{name}"))
            self.add_command(typer.main.get_command(alone))
        return super().get_command(ctx, cmd_name)


app = typer.Typer(cls=_LazyGroup, add_completion=False, pretty_exceptions_enable=False)


@app.callback(invoke_without_command=True)
def _warbot(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """War, the card game, as a Discord bot. With no command: the bot, or with no token the demo."""
    if version:
        print_version()
        raise typer.Exit
    if context.invoked_subcommand is None:
        from bot.cli.start import bot_or_demo

        bot_or_demo()
