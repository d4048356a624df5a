"""The operator's settings: `config.toml`, overridden by the environment."""

import difflib
import os
import re
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import (
    BeforeValidator,
    Field,
    SecretStr,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_settings import (
    BaseSettings,
    EnvSettingsSource,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
)
from sqlalchemy import URL

from bot.config import database_address
from bot.config.toml_file import ConfigError, read_toml

_PREFIX = "WARBOT_"
_DEFAULT_FILE = Path("config.toml")


def _not_a_switch(value: object) -> object:
    # Python counts True as 1, which would make `monitor_port = true` mean port 1.
    if isinstance(value, bool):
        raise ValueError("must be a number, not true or false")
    return value


_Whole = Annotated[int, BeforeValidator(_not_a_switch)]


class Config(BaseSettings):
    """The settings in force. Built directly, it reads neither a file nor the environment."""

    model_config = SettingsConfigDict(
        frozen=True,
        extra="forbid",
        hide_input_in_errors=True,
        env_prefix=_PREFIX,
        enable_decoding=False,
    )

    # A description finishes the sentence "<name> must be ...".
    token: SecretStr | None = Field(default=None, description="text in quotes")
    database: str = Field(
        default="war.db", repr=False, description="a file's path or a postgresql:// URL, in quotes"
    )
    pictures: bool = Field(default=True, description="true or false")
    shard_count: _Whole | None = Field(default=None, ge=1, description="a whole number, 1 or more")
    shard_ids: tuple[_Whole, ...] | None = Field(
        default=None, min_length=1, description="a list of shard numbers, such as [0, 1]"
    )
    monitor_port: _Whole | None = Field(
        default=None, ge=1, le=65535, description="a port number from 1 to 65535"
    )
    monitor_host: str = Field(
        default="127.0.0.1",
        pattern=r"^([\w.-]+|[\w.%]*:[\w.%]*:[\w.%:]*)$",
        description='an address without a port, such as "127.0.0.1"',
    )
    keep_moves_days: _Whole = Field(
        default=30, ge=0, le=36500, description="a whole number of days, from 0 to 36500"
    )
    log_level: Literal["debug", "info", "warning", "error"] = Field(
        default="info", description='"debug", "info", "warning" or "error"'
    )

    @property
    def database_url(self) -> URL:
        """The database, as SQLAlchemy's async engine takes it."""
        return database_address.driver_url(self.database)

    def describe(self) -> list[tuple[str, str]]:
        """Each setting's name and value, safe to print."""
        shown = {name: _spell(value) for name, value in self}
        shown["token"] = "not set" if self.token is None else "********"
        shown["database"] = database_address.masked(self.database)
        return list(shown.items())

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        # Otherwise the demo's own Config would pick up the operator's shards and token.
        return (init_settings,)

    @field_validator("token", mode="before")
    @classmethod
    def _token_as_pasted(cls, value: object) -> object:
        if isinstance(value, SecretStr):
            value = value.get_secret_value()
        if not isinstance(value, str):
            return value
        # Docker's --env-file and cmd's `set` both keep the quotes around a value.
        token = re.sub(r"(?i)^bot(\s+|$)", "", value.strip().strip("\"'").strip())
        if not re.fullmatch(r"[!-~]*", token):
            raise ValueError("has a space or a stray character inside it; copy it again")
        return token or None

    @field_validator("database", mode="before")
    @classmethod
    def _database_form(cls, value: object) -> object:
        if not isinstance(value, str | Path):
            return value
        address = str(value).strip(" ")
        database_address.check_form(address)
        return address

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _shards_as_typed(cls, value: object) -> object:
        if isinstance(value, str):
            return re.findall(r"""[^\s,\[\]"']+""", value)
        return [value] if isinstance(value, int) else value

    @field_validator("pictures", "monitor_host", "log_level", mode="before")
    @classmethod
    def _any_case(cls, value: object) -> object:
        return value.strip().lower() if isinstance(value, str) else value

    @model_validator(mode="after")
    def _shards_fit(self) -> Self:
        if self.shard_ids is None:
            return self
        if self.shard_count is None:
            raise ValueError("shard_ids needs shard_count, the total over all processes")
        if not all(0 <= shard < self.shard_count for shard in self.shard_ids):
            raise ValueError(
                f"shard_ids must be from 0 to {self.shard_count - 1}, "
                f"as shard_count is {self.shard_count}"
            )
        if len(set(self.shard_ids)) < len(self.shard_ids):
            raise ValueError("shard_ids names a shard twice")
        return self


def load_config(path: str | Path | None = None) -> Config:
    """Reads `path` (or ./config.toml, if there is one) and the environment. Writes nothing."""
    file = _DEFAULT_FILE if path is None else Path(os.path.expanduser(path))  # noqa: PTH111
    saved = {} if path is None and not os.path.lexists(file) else read_toml(file)
    _refuse_unknown_keys(saved, file)
    overrides, variables = _read_environment()
    try:
        config = Config.model_validate(saved | overrides)
    except ValidationError as error:
        labels = {name: f"{file}: {name}" for name in saved} | variables
        raise ConfigError(_explain(error, labels)) from None
    database = database_address.anchored(config.database, file.parent)
    database_address.check_usable(database)
    return config.model_copy(update={"database": database})


def _read_environment() -> tuple[dict[str, object], dict[str, str]]:
    """The settings that variables give, and the variable that each came from."""
    _refuse_misspelt_variables()
    values = {name: value for name, value in EnvSettingsSource(Config)().items() if value.strip()}
    variables = {name: _PREFIX + name.upper() for name in values}
    if "token" not in values and (token := os.environ.get("DISCORD_TOKEN", "").strip()):
        values["token"], variables["token"] = token, "DISCORD_TOKEN"
    return values, variables


def _refuse_misspelt_variables() -> None:
    # Only near misses: Kubernetes, for one, sets WARBOT_PORT for a service of that name.
    for variable, value in os.environ.items():
        name = variable.removeprefix(_PREFIX).lower()
        if not variable.startswith(_PREFIX) or name in Config.model_fields or not value.strip():
            continue
        if near := difflib.get_close_matches(name, Config.model_fields, n=1, cutoff=0.85):
            raise ConfigError(
                f"{variable} is not a setting. Did you mean {_PREFIX}{near[0].upper()}?"
            )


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


def _spell(value: object) -> str:
    match value:
        case None:
            return "not set"
        case bool():
            return str(value).lower()
        case tuple():
            return ", ".join(map(str, value))
        case _:
            return str(value)
