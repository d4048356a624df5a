"""Reads a small text file as people's editors save it."""

import codecs
import re
from concurrent.futures import Future, wait
from pathlib import Path
from threading import Thread

from bot.config.errors import ConfigError

UNDECODED = "\N{REPLACEMENT CHARACTER}"

_MOST_KIB = 256
_MOST_SECONDS = 3
# UTF-32 comes first because its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_text(path: Path) -> str:
    """Raises OSError, or ConfigError for a file that is too long or never ends."""
    saved: Future[bytes] = Future()

    def read() -> None:
        try:
            with path.open("rb") as file:
                saved.set_result(file.read(_MOST_KIB * 1024 + 1))
        except Exception as error:
            saved.set_exception(error)

    # A pipe can block for ever, and only a daemon thread can be abandoned at exit.
    Thread(target=read, daemon=True).start()
    if wait([saved], _MOST_SECONDS).not_done:
        raise ConfigError(f"{path}: did not end within {_MOST_SECONDS} seconds; use a plain file.")
    if len(saved.result()) > _MOST_KIB * 1024:
        raise ConfigError(f"{path}: is over {_MOST_KIB} KiB, too long for a settings file.")
    return _decode(saved.result())


def _decode(saved: bytes) -> str:
    text = saved.decode(_encoding(saved), errors="replace")
    # Joined files carry marks in the middle, and `copy` on Windows ends them with Ctrl-Z.
    text = text.replace("\ufeff", "").rstrip("\x1a")
    return re.sub(r"\r+\n|\r", "\n", text)


def _encoding(saved: bytes) -> str:
    for mark, encoding in _MARKS:
        if saved.startswith(mark):
            return encoding
    # Unmarked UTF-16 shows in its first character, which is ASCII in any settings file.
    if saved[:1] == b"\0":
        return "utf-16-be"
    return "utf-16-le" if saved[1:2] == b"\0" else "utf-8"
