"""Reads a .env file, which other programs may share."""

import os
import re
from collections.abc import Collection, Iterator
from io import StringIO
from pathlib import Path

from dotenv.parser import Binding, parse_stream

from bot.config.errors import ConfigError
from bot.config.text_file import UNDECODED, read_text

_REFERENCE = re.compile(r"\$\{(\w+)\}|^\$(\w+)$")
_MOST_REFERENCES = 20


def read_env(path: Path, ours: Collection[str]) -> dict[str, str]:
    """Every variable, by its name in capitals. Only a mistake in one of `ours` is refused."""
    # PowerShell's >> adds UTF-16 to a file that may be UTF-8.
    text = read_text(path).replace("\0", "")
    # python-dotenv takes quadratic time over a run of spaces.
    text = re.sub(r"[^\S\n]{100,}", " ", text)
    one_of_ours = re.compile(rf"""(?i)\W*(?:set |export |env:)?\W*({"|".join(ours)})\b""")
    variables = {}
    for number, binding in _bindings(text):
        name, line = (binding.key or "").upper(), binding.original.string.strip()
        if binding.value is not None and re.fullmatch(r"\w+", name):
            variables[name] = binding.value
        elif name not in ours and line[:1] != "#" and (meant := one_of_ours.match(line[:100])):
            raise ConfigError(
                f"{path}, line {number}: write {meant[1].upper()}=value, and close any quotes."
            )
    return variables | {
        name: _filled_in(variables[name], variables, f"{path}: {name}")
        for name in ours
        if name in variables
    }


def _bindings(text: str) -> Iterator[tuple[int, Binding]]:
    for binding in parse_stream(StringIO(text)):
        if binding.value is not None:
            yield binding.original.line, binding
            continue
        # A quote that was left open swallows the lines after it, so each is read again alone.
        for number, line in enumerate(binding.original.string.split("\n"), binding.original.line):
            yield from ((number, alone) for alone in parse_stream(StringIO(line)))


def _filled_in(value: str, variables: dict[str, str], label: str) -> str:
    """Replaces each ${NAME}, one level deep, so that no file can make a value grow without end."""

    def look_up(reference: re.Match[str]) -> str:
        name = reference[1] or reference[2]
        return os.environ.get(name) or variables.get(name.upper(), reference[0])

    value = _REFERENCE.sub(look_up, value, count=_MOST_REFERENCES)
    if "${" in value or _REFERENCE.search(value):
        raise ConfigError(f"{label} refers to a variable that is not set; write the value itself.")
    if UNDECODED in value:
        raise ConfigError(f"{label} has letters that are not UTF-8; save it as UTF-8.")
    return value
