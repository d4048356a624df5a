"""Reads a TOML file as people's editors save it."""

import codecs
import re
import tomllib
from pathlib import Path

# UTF-32 comes first because its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_UNDECODED = "\N{REPLACEMENT CHARACTER}"
_CURLY_QUOTES = re.compile("[\u2018\u2019\u201c\u201d\u201e]")

BACKSLASH_ADVICE = r"write a Windows path in single quotes, as in 'C:\warbot\war.db'"


class ConfigError(Exception):
    """The settings cannot be used. The message is one line, and never holds a secret."""


def read_toml(path: Path) -> dict[str, object]:
    try:
        text = _decode(path.read_bytes())
    except FileNotFoundError:
        raise ConfigError(f"{path}: there is no such settings file.") from None
    except OSError as error:
        raise ConfigError(f"{path}: cannot be read ({error.strerror}).") from None
    if "\0" in text:
        raise ConfigError(f"{path}: is not a text file; save it as plain UTF-8 text.")
    try:
        values = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise ConfigError(f"{path}, {_explain(str(error), text)}.") from None
    # A legacy code page is harmless in a comment, but a guess at a path opens the wrong database.
    if _UNDECODED in str(values):
        raise ConfigError(f"{path}: a value has letters that are not UTF-8; save it as UTF-8.")
    return values


def _decode(saved: bytes) -> str:
    text = saved.decode(_encoding(saved), errors="replace")
    # Joined files carry marks in the middle, and `copy` on Windows ends them with Ctrl-Z.
    text = text.replace("\ufeff", "").rstrip("\x1a")
    return re.sub(r"\r+\n|\r", "\n", text)


def _encoding(saved: bytes) -> str:
    for mark, encoding in _MARKS:
        if saved.startswith(mark):
            return encoding
    # Unmarked UTF-16 shows in its first character, which TOML keeps to ASCII.
    if saved[:1] == b"\0":
        return "utf-16-be"
    return "utf-16-le" if saved[1:2] == b"\0" else "utf-8"


def _explain(complaint: str, text: str) -> str:
    """Names the line and the likely slip, without quoting it: it may hold the token."""
    lines = text.rstrip("\n").split("\n")
    place = re.search(r"\(at line (\d+),", complaint)
    number = min(int(place[1]), len(lines)) if place else len(lines)
    line = lines[number - 1]
    if re.search(r'=\s*"[^"]*\\', line):
        advice = f"a backslash in double quotes starts an escape; {BACKSLASH_ADVICE}"
    elif line.startswith("```"):
        advice = "remove the ``` lines, which belong to the page this was copied from"
    elif _CURLY_QUOTES.search(line.partition("#")[0]):
        advice = 'use straight quotes ("), not curly ones'
    elif "\N{NO-BREAK SPACE}" in line:
        advice = "there is a no-break space, as pasted from a web page; type a plain space"
    elif complaint.startswith("Cannot overwrite"):
        advice = "this setting is given twice; keep one"
    elif re.search(r"=\s*(True|False|TRUE|FALSE)\b", line):
        advice = "write true or false in lower case"
    elif complaint.startswith("Invalid value"):
        advice = 'the value is missing, or is text that needs quotes, as in name = "text"'
    else:
        advice = 'this is not valid TOML; write name = "text", name = 1 or name = true'
    return f"line {number}: {advice}"
