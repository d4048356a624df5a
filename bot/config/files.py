"""Reads config.toml and .env. No message quotes a line, as it may hold the token."""

import os
import re
import tomllib
from collections.abc import Collection
from io import StringIO
from pathlib import Path

import webencodings  # type: ignore[import-untyped]
from dotenv.parser import parse_stream

_MOST_BYTES = 256 * 1024
_REFERENCE = re.compile(r"\$\{(\w+)\}|^\$(\w+)$")
# By a pattern in the line, followed by tomllib's complaint. The first that fits is given.
_TOML_ADVICE = {
    r'=\s*"[^"]*\\': "a backslash starts an escape; write a Windows path in single quotes",
    "\r.*\r": "save the file with LF or CRLF line endings",
    "^```": "remove the ``` lines, which belong to the page this was copied from",
    "^[^#]*[\u2018-\u201e]": 'use straight quotes ("), not curly ones',
    "\xa0": "there is a no-break space, as pasted from a web page; type a plain space",
    "Cannot overwrite": "this setting is given twice; keep one",
    r"=\s*(True|False|TRUE|FALSE)\b": "write true or false in lower case",
    "Invalid value": 'the value is missing, or is text that needs quotes, as in name = "text"',
    "": 'this is not valid TOML; write name = "text", name = 1 or name = true',
}


class ConfigError(Exception):
    """The settings cannot be used. The message is one line, and never holds a secret."""


def _read(path: Path) -> str:
    with path.open("rb") as file:
        saved = file.read(_MOST_BYTES + 1)
    if len(saved) > _MOST_BYTES:
        raise ConfigError(f"{path}: is over 256 KiB, too long for a settings file.")
    text: str = webencodings.decode(saved, "utf-8")[0]  # It honours a byte order mark.
    if "\0" in text:
        raise ConfigError(f"{path}: is not plain text in one encoding; save it as UTF-8.")
    return text


def read_toml(path: Path) -> dict[str, object]:
    try:
        return tomllib.loads(text := _read(path))
    except FileNotFoundError:
        problem = ": there is no such settings file"
    except OSError as error:
        problem = f": cannot be read ({error.strerror})"
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"at line (\d+)", str(error))
        lines = text.rstrip("\n").split("\n")[: int(place[1]) if place else None]
        slip = next(each for each in _TOML_ADVICE if re.search(each, f"{lines[-1]} {error}"))
        problem = f", line {len(lines)}: {_TOML_ADVICE[slip]}"
    except (RecursionError, ValueError):
        problem = ": has too many brackets or digits for any setting"
    raise ConfigError(f"{path}{problem}.")


def read_env(path: Path, ours: Collection[str]) -> dict[str, str]:
    """Every variable, by its name in capitals. Only a mistake in one of `ours` is refused."""
    # Not dotenv_values, which drops a broken line and takes an unset ${NAME} as empty.
    bindings = list(parse_stream(StringIO(_read(path))))
    one_of_ours = re.compile(rf"[^\w#]*(?:SET |EXPORT |ENV:)?[ \"']*({'|'.join(ours)})\b")
    for key, _, (lines, first), _ in bindings:
        for number, line in enumerate(lines.upper().splitlines(), first):
            if (meant := one_of_ours.match(line)) and meant[1] != str(key).upper():
                advice = f"write {meant[1]}=value, and close any quotes on or above that line"
                raise ConfigError(f"{path}, line {number}: {advice}.")
    found = {key.upper(): value for key, value, *_ in bindings if key and value is not None}

    def look_up(reference: re.Match[str]) -> str:
        name = reference[1] or reference[2]
        return os.environ.get(name) or found.get(name.upper(), reference[0])

    filled = {name: _REFERENCE.sub(look_up, found[name]) for name in ours if name in found}
    for name, value in filled.items():
        if "${" in value or _REFERENCE.search(value):
            raise ConfigError(f"{path}: {name} refers to a variable that is not set.")
    return found | filled
