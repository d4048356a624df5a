"""Each setting, its default, and the values that it takes."""

import os
import re
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import (
    BeforeValidator,
    Field,
    PrivateAttr,
    SecretStr,
    field_validator,
    model_validator,
)
from pydantic_settings import (
    BaseSettings,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
)
from sqlalchemy import URL

from bot.config import database_address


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
    )

    # A description finishes the sentence "<name> must be ...".
    token: SecretStr | None = Field(default=None, description="text in quotes")
    database: str = Field(
        default="war.db", repr=False, description="a file's path or a postgresql:// URL, in quotes"
    )
    pictures: bool = Field(default=True, description="true or false")
    shard_count: _Whole | None = Field(
        default=None, ge=1, le=100_000, description="a whole number, 1 or more, up to 100000"
    )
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
    keep_backups: _Whole = Field(
        default=7, ge=0, le=3650, description="a whole number of daily backups, from 0 to 3650"
    )
    backup_folder: str | None = Field(
        default=None, pattern=r"^[^\x00-\x1f]+$", description="a folder's path, in quotes"
    )
    log_level: Literal["debug", "info", "warning", "error"] = Field(
        default="info", description='"debug", "info", "warning" or "error"'
    )
    contact: str | None = Field(
        default=None,
        max_length=200,
        pattern=r"^[^`\x00-\x1f]+$",
        description="one line of text, of up to 200 characters and with no backtick",
    )

    _warnings: tuple[str, ...] = PrivateAttr(default=())
    _folder: Path = PrivateAttr(default=Path())

    @property
    def warnings(self) -> tuple[str, ...]:
        """What the operator should know about these settings: one line each, with no secret."""
        return (*self._warnings, *database_address.warnings(self.database))

    def as_loaded(self, database: str, warnings: list[str], folder: Path = Path()) -> Self:
        """`folder` is where the settings were found."""
        loaded = self.model_copy(update={"database": database})
        loaded._folder = folder.absolute()
        loaded._warnings = tuple(warnings)
        return loaded

    @property
    def database_url(self) -> URL:
        """The database, as SQLAlchemy's async engine takes it."""
        return database_address.driver_url(self.database)

    @property
    def folder(self) -> Path:
        """Where the settings were found."""
        return self._folder

    @property
    def backups(self) -> Path:
        """The folder of the daily backups."""
        if self.backup_folder:
            return self._folder / os.path.expanduser(self.backup_folder)  # noqa: PTH111
        url = self.database_url
        is_a_file = url.get_backend_name() == "sqlite"
        return (Path(str(url.database)).parent if is_a_file else self._folder) / "backups"

    def describe(self) -> list[tuple[str, str]]:
        """Each setting's name and value, safe to print."""
        shown = {name: _spell(value) for name, value in self}
        shown["token"] = "not set" if self.token is None else "********"
        shown["database"] = database_address.masked(self.database)
        if self.keep_backups:
            shown["backup_folder"] = str(self.backups)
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

    @field_validator("contact", "backup_folder", mode="before")
    @classmethod
    def _blank_is_unset(cls, value: object) -> object:
        return value.strip() or None if isinstance(value, str) else value

    @model_validator(mode="before")
    @classmethod
    def _a_server_has_its_own_backups(cls, values: dict[str, object]) -> dict[str, object]:
        on_a_server = database_address.is_postgres(str(values.get("database")).strip(" "))
        return {"keep_backups": 0, **values} if on_a_server else values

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
