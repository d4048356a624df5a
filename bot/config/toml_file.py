"""Reads a TOML file as people's editors save it."""

import re
import tomllib
from pathlib import Path

from bot.config.errors import BACKSLASH_ADVICE, ConfigError
from bot.config.text_file import UNDECODED, read_text

_CURLY_QUOTES = re.compile("[\u2018\u2019\u201c\u201d\u201e]")
# Far beyond these, tomllib overflows the stack, takes minutes, or fails to convert a number.
_LIMITS = (
    ("over 100 brackets", r"[\[{]", 100),
    ("over 100 dots between names", r"""\.[ \t]*[\w"'-]""", 100),
    ("a number of over 1,000 digits", r"(?i)(?<![\da-f_])[\da-f_]{1001}", 0),
)


def read_toml(path: Path) -> dict[str, object]:
    try:
        text = read_text(path)
    except FileNotFoundError:
        raise ConfigError(f"{path}: there is no such settings file.") from None
    except OSError as error:
        raise ConfigError(f"{path}: cannot be read ({error.strerror}).") from None
    if "\0" in text:
        raise ConfigError(f"{path}: is not a text file; save it as plain UTF-8 text.")
    _refuse_excess(text, path)
    try:
        values = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise ConfigError(f"{path}, {_explain(str(error), text)}.") from None
    # A legacy code page is harmless in a comment, but a guess at a path opens the wrong database.
    if UNDECODED in str(values):
        raise ConfigError(f"{path}: a value has letters that are not UTF-8; save it as UTF-8.")
    return values


def _refuse_excess(text: str, path: Path) -> None:
    settings = re.sub(r"(?m)^[ \t]*#.*", "", text)
    for excess, pattern, most in _LIMITS:
        if len(re.findall(pattern, settings)) > most:
            raise ConfigError(f"{path}: has {excess}, which no setting needs.")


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
