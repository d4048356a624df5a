"""Each setting, its default, and the values that it takes."""

import os
import re
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BaseModel, BeforeValidator, Field, SecretStr, field_validator, model_validator
from sqlalchemy import URL

from bot.config import database_address


def _not_a_switch(value: object) -> object:
    # Python counts True as 1, which would make `monitor_port = true` mean port 1.
    if isinstance(value, bool):
        raise ValueError("must be a number, not true or false")
    return value


_Whole = Annotated[int, BeforeValidator(_not_a_switch)]


class Config(BaseModel):
    """The settings in force. Built directly, it reads neither a file nor the environment."""

    model_config = {"frozen": True, "extra": "forbid", "hide_input_in_errors": True}

    # A description finishes the sentence "<name> must be ...".
    token: SecretStr | None = Field(default=None, description="text in quotes")
    database: Annotated[str, BeforeValidator(database_address.checked)] = Field(
        default="war.db", repr=False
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
        pattern=r"^[^`\x00-\x1f]{1,200}$",
        description="one line of text, of up to 200 characters and with no backtick",
    )

    _warnings: tuple[str, ...] = ()
    _folder: Path = Path()

    @property
    def warnings(self) -> tuple[str, ...]:
        """What the operator should know about these settings: one line each, with no secret."""
        return (*self._warnings, *database_address.warnings(self.database))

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
        if self.backup_folder or database_address.is_postgres(self.database):
            return self._folder / os.path.expanduser(self.backup_folder or "backups")  # noqa: PTH111
        return Path(str(self.database_url.database)).with_name("backups")

    def describe(self) -> list[tuple[str, str]]:
        """Each setting's name and value, safe to print."""
        shown = dict(self) | {
            "token": self.token and "********",
            "database": database_address.masked(self.database),
            "pictures": str(self.pictures).lower(),
            "shard_ids": self.shard_ids and ", ".join(map(str, self.shard_ids)),
            "backup_folder": self.backups if self.keep_backups else self.backup_folder,
        }
        return [(name, "not set" if value is None else str(value)) for name, value in shown.items()]

    @field_validator("token", mode="before")
    @classmethod
    def _token_as_pasted(cls, value: object) -> object:
        value = value.get_secret_value() if isinstance(value, SecretStr) else value
        if not isinstance(value, str):
            return value
        # Docker's --env-file and cmd's `set` both keep the quotes around a value.
        token = re.sub(r"(?i)^bot(\s+|$)", "", value.strip().strip("\"'").strip())
        if not re.fullmatch(r"[!-~]*", token):
            raise ValueError("has a space or a stray character inside it; copy it again")
        return token or None

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _shards_as_typed(cls, value: object) -> object:
        typed = isinstance(value, str | int)
        return re.findall(r"""[^\s,\[\]"']+""", str(value)) if typed else value

    @field_validator("pictures", "monitor_host", "log_level", mode="before")
    @classmethod
    def _any_case(cls, value: object) -> object:
        return value.strip().lower() if isinstance(value, str) else value

    @field_validator("database", "contact", "backup_folder", mode="before")
    @classmethod
    def _wholly_decoded(cls, value: object) -> object:
        # A legacy code page is harmless in a comment, but in a path it opens the wrong database.
        if isinstance(value, str) and re.search("[\N{REPLACEMENT CHARACTER}\N{BOM}]", value):
            raise ValueError("has letters that are not UTF-8; save it as UTF-8")
        return value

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
        shards, count = self.shard_ids or (), self.shard_count or 0
        if shards and not count:
            raise ValueError("shard_ids needs shard_count, the total over all processes")
        if not all(0 <= shard < count for shard in shards):
            raise ValueError(f"shard_ids must be from 0 to {count - 1}, as shard_count is {count}")
        if len(set(shards)) < len(shards):
            raise ValueError("shard_ids names a shard twice")
        return self
