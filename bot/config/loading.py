"""Lays the sources of settings over each other, and names the one that holds a mistake."""

import difflib
import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from pydantic import ValidationError

from bot.config import database_address
from bot.config.env_file import read_env
from bot.config.errors import ConfigError
from bot.config.settings import Config
from bot.config.toml_file import read_toml

_PREFIX = "WARBOT_"
_DEFAULT_FILE = Path("config.toml")
_ENV_FILE = Path(".env")
# The setting that each variable gives. Of two for one setting, the later wins.
_VARIABLES = {"DISCORD_TOKEN": "token"} | {
    _PREFIX + name.upper(): name for name in Config.model_fields
}


def load_config(path: str | Path | None = None) -> Config:
    """Reads `path` (or ./config.toml, if any), .env and the environment. Writes nothing."""
    file = _DEFAULT_FILE if path is None else Path(os.path.expanduser(path))  # noqa: PTH111
    saved = {} if path is None and not os.path.lexists(file) else read_toml(file)
    _refuse_unknown_keys(saved, file)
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
        raise ConfigError(_explain(error, labels)) from None
    database = database_address.anchored(config.database, file.parent)
    database_address.check_usable(database)

    from_env_file = {name for name, label in labels.items() if label.startswith(f"{env_file}: ")}
    for name in ("token", "database"):
        if name in from_env_file and saved.get(name) and saved[name] != values[name]:
            warnings.append(f"{labels[name]} overrides the {name} in {file}. Keep only one.")
    usual = database_address.anchored(Config().database, file.parent)
    if "database" in from_env_file - saved.keys() and database != usual and Path(usual).exists():
        warnings.append(
            f"{labels['database']} names another database, so what is in {usual} is not used."
        )
    if "database" not in values and (real.get("DATABASE_URL") or written.get("DATABASE_URL")):
        warnings.append(
            f"DATABASE_URL is set, but warbot does not use it and keeps its data in {database}. "
            "Set `database` or WARBOT_DATABASE to the one that you want."
        )
    loaded = config.as_loaded(database, warnings, file.parent)
    if loaded.keep_backups and not _can_be_written(loaded.backups):
        warnings.append(f"Backups cannot be written to {loaded.backups}. Change backup_folder.")
    return loaded.as_loaded(database, warnings, file.parent)


def _can_be_written(folder: Path) -> bool:
    nearest = next((each for each in (folder, *folder.parents) if os.path.lexists(each)), folder)
    return os.path.isdir(nearest) and os.access(nearest, os.W_OK | os.X_OK)  # noqa: PTH112


def _find_env_file(folder: Path) -> tuple[Path, dict[str, str], list[str]]:
    """The file, its variables and any warnings. It may be another program's, so few are errors."""
    for path in (folder / _ENV_FILE, _ENV_FILE):
        if os.path.isdir(path):  # noqa: PTH112 (Path's own raises where it may not look)
            continue  # A usual name for a virtual environment.
        try:
            variables = read_env(path, _VARIABLES)
        except FileNotFoundError:
            continue
        except OSError as error:
            return path, {}, [f"{path}: cannot be read ({error.strerror}), so it is not used."]
        return path, variables, [f"{path}: {miss}" for miss in _near_misses(variables)]
    return _ENV_FILE, {}, []


def _near_misses(variables: Mapping[str, str]) -> Iterator[str]:
    # Only near misses: Kubernetes, for one, sets WARBOT_PORT for a service of that name.
    for variable, value in variables.items():
        if not variable.startswith(_PREFIX) or variable in _VARIABLES or not value.strip():
            continue
        name = variable.removeprefix(_PREFIX).lower()
        if near := difflib.get_close_matches(name, Config.model_fields, n=1, cutoff=0.85):
            yield f"{variable} is not a setting. Did you mean {_PREFIX}{near[0].upper()}?"


def _refuse_unknown_keys(saved: dict[str, object], file: Path) -> None:
    for key, value in saved.items():
        if key in Config.model_fields:
            continue
        # A token pasted in the wrong place parses as a key, so only short names are repeated.
        name = f'"{key}"' if re.fullmatch(r"[\w -]{1,22}", key) else "a name in it"
        if isinstance(value, dict):
            advice = "Settings go at the top of the file, under no [section]."
        elif near := difflib.get_close_matches(key.lower(), Config.model_fields, n=1, cutoff=0.5):
            advice = f'Did you mean "{near[0]}"?'
        else:
            advice = f"The settings are {', '.join(Config.model_fields)}."
        raise ConfigError(f"{file}: {name} is not a setting. {advice}")


def _explain(error: ValidationError, labels: dict[str, str]) -> str:
    first = error.errors()[0]
    reason = first["msg"].removeprefix("Value error, ")
    if not first["loc"]:
        return f"{reason}."
    name = str(first["loc"][0])
    if first["type"] != "value_error":
        reason = f"must be {Config.model_fields[name].description}"
    return f"{labels[name]} {reason}."
