"""The entry point, which turns whatever an admin can put right into one line."""

import sys
from io import TextIOWrapper

from bot.cli.version import print_version


def main() -> None:
    """Whatever an admin can put right is one line, with no traceback."""
    if sys.argv[1:] == ["--version"]:  # Importing Typer would take longer than all the rest.
        print_version()
        sys.exit(0)
    import typer

    from bot.cli.app import app

    if isinstance(sys.stdout, TextIOWrapper):  # A setting may have letters that the locale lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        sys.exit(app(standalone_mode=False))
    except typer.TyperException as error:
        message, code = error.format_message(), error.exit_code
    except typer.Abort:
        message, code = "Stopped.", 130
    except Exception as error:
        message, code = _in_words(error), 1
    print(" ".join(message.splitlines()), file=sys.stderr)
    sys.exit(code)


def _in_words(error: Exception) -> str:
    """A bug is raised again."""
    from bot.config import ConfigError
    from bot.runtime.workers import WorkFailed
    from bot.storage.errors import Unavailable, Unusable

    if isinstance(error, ConfigError | Unusable):
        return str(error)
    if isinstance(error, Unavailable | WorkFailed):
        return f"Stopped, because {error}."
    raise error
