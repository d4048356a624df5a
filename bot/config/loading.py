"""Lays the sources of settings over each other, and names the one that holds a mistake."""

import os
import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from pathlib import Path

from pydantic import ValidationError

from bot.config import database_address
from bot.config.files import ConfigError, read_env, read_toml
from bot.config.settings import Config

_SETTINGS = Config.model_fields
# The setting that each variable gives. Of two for one setting, the later wins.
_VARIABLES = {"DISCORD_TOKEN": "token"} | {f"WARBOT_{name.upper()}": name for name in _SETTINGS}


def load_config(path: str | Path | None = None) -> Config:
    """Reads `path` (or ./config.toml, if any), .env and the environment. Writes nothing."""
    file = Path("config.toml" if path is None else os.path.expanduser(path))  # noqa: PTH111
    saved = read_toml(file) if path is not None or os.path.lexists(file) else {}
    real = {name.upper(): value for name, value in os.environ.items()}
    if misspelt := next(_near_misses(real), None):
        raise ConfigError(misspelt)
    env_file, written, warnings = _find_env_file(file.parent)

    values, labels = dict(saved), {name: f"{file}: {name}" for name in saved}
    for source, variables in ((f"{env_file}: ", written), ("", real)):
        for variable, name in _VARIABLES.items():
            if variables.get(variable, "").strip():
                values[name], labels[name] = variables[variable], source + variable
    try:
        config = Config.model_validate(values)
    except ValidationError as error:
        raise ConfigError(_explain(error, file, labels)) from None
    database = database_address.usable(config.database, file.parent)
    config = config.model_copy(update={"database": database})
    config._folder, usual = file.parent.absolute(), file.with_name("war.db").absolute()

    for name in ("token", "database"):
        if not (label := labels.get(name, "")).startswith(f"{env_file}: "):
            continue
        if saved.get(name) and saved[name] != values[name]:
            warnings.append(f"{label} overrides the {name} in {file}. Keep only one.")
        elif name == "database" and name not in saved and database != str(usual) and usual.exists():
            warnings.append(f"{label} names another database, so what is in {usual} is not used.")
    if "database" not in values and (real.get("DATABASE_URL") or written.get("DATABASE_URL")):
        warnings.append(
            f"DATABASE_URL is set, but warbot does not use it and keeps its data in {database}. "
            "Set `database` or WARBOT_DATABASE to the one that you want."
        )
    if config.keep_backups and database_address.folder_problem(config.backups):
        warnings.append(f"Backups cannot be written to {config.backups}. Change backup_folder.")
    config._warnings = tuple(warnings)
    return config


def _find_env_file(folder: Path) -> tuple[Path, dict[str, str], list[str]]:
    """The file, its variables and any warnings. It may be another program's, so few are errors."""
    for path in (folder / ".env", Path(".env")):
        # A folder of that name is a virtual environment.
        if os.path.lexists(path) and not os.path.isdir(path):  # noqa: PTH112 (Path's can raise)
            try:
                variables = read_env(path, _VARIABLES)
            except OSError as error:
                return path, {}, [f"{path}: cannot be read ({error.strerror}), so it is not used."]
            return path, variables, [f"{path}: {miss}" for miss in _near_misses(variables)]
    return path, {}, []


def _near_misses(variables: Mapping[str, str]) -> Iterator[str]:
    # Only near misses: Kubernetes, for one, sets WARBOT_PORT for a service of that name.
    for name, value in variables.items():
        if name.startswith("WARBOT_") and name not in _VARIABLES and value.strip():
            for near in get_close_matches(name.removeprefix("WARBOT_").lower(), _SETTINGS, 1, 0.85):
                yield f"{name} is not a setting. Did you mean WARBOT_{near.upper()}?"


def _explain(error: ValidationError, file: Path, labels: dict[str, str]) -> str:
    first = error.errors()[0]
    reason = first["msg"].removeprefix("Value error, ")
    if not first["loc"]:
        return f"{reason}."
    if (name := str(first["loc"][0])) in _SETTINGS:
        usual = f"must be {_SETTINGS[name].description}"
        return f"{labels[name]} {reason if first['type'] == 'value_error' else usual}."
    if isinstance(first["input"], dict):
        advice = "Settings go at the top of the file, under no [section]."
    elif near := get_close_matches(name.lower(), _SETTINGS, n=1, cutoff=0.5):
        advice = f'Did you mean "{near[0]}"?'
    else:
        advice = f"The settings are {', '.join(_SETTINGS)}."
    # A token pasted in the wrong place parses as a name, so only short names are repeated.
    shown = f'"{name}"' if re.fullmatch(r"[\w -]{1,22}", name) else "a name in it"
    return f"{file}: {shown} is not a setting. {advice}"
