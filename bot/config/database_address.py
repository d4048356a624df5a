"""Understands the `database` setting: a SQLite file's path, or a PostgreSQL URL."""

import importlib.util
import os
import re
from pathlib import Path
from typing import Any

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from bot.config.files import ConfigError

_SCHEMES = ("postgresql://", "postgres://", "postgresql+asyncpg://")
# asyncpg would refuse any other with a TypeError, and only once it connects.
_URL_OPTIONS = (
    *("sslmode", "ssl", "sslrootcert", "sslcert", "sslkey", "channel_binding"),
    *("host", "port", "user", "password", "target_session_attrs", "application_name", "options"),
)
# Providers add these for other clients. They bear on neither security nor where the data goes.
_IGNORED_OPTIONS = ("connect_timeout", "connection_limit", "pool_timeout", "supa")
_SSL_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")
_SSL_SWITCH = {"true": "require", "1": "require", "false": "disable", "0": "disable"}


def is_postgres(address: str) -> bool:
    return address.lower().startswith(_SCHEMES)


def checked(value: object) -> str:
    """Raises ValueError with the rest of a sentence that starts with the setting's name."""
    address = str(value).strip(" ") if isinstance(value, str | Path) else ""
    if re.search(r"[\x00-\x1f]", address):
        raise ValueError(r"holds an escape such as \n; write a Windows path in single quotes")
    if "\N{NO-BREAK SPACE}" in address:
        raise ValueError("holds a no-break space, as pasted from a web page; type a plain space")
    if is_postgres(address):
        _postgres_url(address)
    elif address in ("", ":memory:") or re.search(r"\w\w:/|:.*@|password\s*=", address):
        raise ValueError("must be a file's path or a postgresql:// URL")
    elif os.name != "nt" and re.match(r"[A-Za-z]:[\\/]", address):
        raise ValueError("is a Windows path, but this system is not Windows")
    elif address.endswith(("/", "\\")):
        raise ValueError("names a folder; add a file name, such as war.db")
    return address


def usable(address: str, folder: Path) -> str:
    """The address, with a path taken from `folder`. Creates and contacts nothing."""
    if is_postgres(address):
        driver_url(address)
        return address
    file, problem = Path(address), None
    try:
        os.fsencode(file := (folder / file.expanduser()).absolute())
        if file.is_dir():
            problem = "is a folder; add a file name, such as war.db"
        elif file.exists() and not os.access(file, os.R_OK | os.W_OK):
            problem = "cannot be written to; check its owner and permissions"
    except RuntimeError:
        problem = "starts with ~, but that home folder is unknown"
    except UnicodeEncodeError:
        problem = "has letters that this system's locale lacks; set PYTHONUTF8=1"
    except OSError as error:
        problem = f"cannot be reached ({error.strerror})"
    if problem := problem or folder_problem(file.parent):
        raise ConfigError(f"The database {file} {problem}.")
    return str(file)


def folder_problem(folder: Path) -> str | None:
    # Missing folders are created later, so the nearest one that exists decides.
    nearest = next(filter(os.path.lexists, (folder, *folder.parents)), folder)
    if not os.path.isdir(nearest):  # noqa: PTH112 (Path's can raise)
        return f"cannot be created, because {nearest} is not a folder"
    writable = os.access(nearest, os.W_OK | os.X_OK)
    return None if writable else f"is in a folder that cannot be written to ({nearest})"


def driver_url(address: str) -> URL:
    if not is_postgres(address):
        # Built from parts, so that ?, # and % in a path are never parsed.
        return URL.create("sqlite+aiosqlite", database=str(Path(address).expanduser().absolute()))
    if importlib.util.find_spec("asyncpg") is None:
        raise ConfigError(
            'PostgreSQL needs the "postgres" extra: install warbot again with it, '
            "or run: pip install asyncpg"
        )
    url = _postgres_url(address)
    options = _options(url)
    binding = options.pop("channel_binding", None)
    if binding == "require" and not options.get("ssl", "").startswith("verify"):
        options["ssl"] = "require"
    return url.set(drivername="postgresql+asyncpg", query=options)


def warnings(address: str) -> list[str]:
    options = _options(_postgres_url(address)) if is_postgres(address) else {}
    if options.get("channel_binding") != "require":
        return []
    if options.get("ssl") == "verify-full" or options.get("sslrootcert") == "system":
        instead = "The server's certificate is checked instead, so remove the option."
    else:
        instead = (
            "The connection is encrypted, but the server may not be who it claims. To check that, "
            "end the URL with ?sslmode=verify-full&sslrootcert=system instead."
        )
    return [f"The PostgreSQL driver cannot honour channel_binding=require. {instead}"]


def masked(address: str) -> str:
    if not is_postgres(address):
        return address
    shown = _postgres_url(address).render_as_string(hide_password=True)
    return re.sub(r"(?<=[?&]password=)[^&]*", "***", shown)


def _postgres_url(address: str) -> URL:
    # A second @ would put the end of the password in the host's name, and so in the logs.
    if address.count("@") > 1:
        raise ValueError("has more than one @; write one in a user name or password as %40")
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        raise ValueError("must look like postgresql://user:password@host:5432/name") from None
    if url.password == "[YOUR-PASSWORD]":
        raise ValueError("still has [YOUR-PASSWORD] in it; put the real password there")
    _options(url)
    return url


def _options(url: URL) -> dict[str, Any]:
    """What follows the URL's ?, with `sslmode` under the driver's name for it."""
    options = {}
    for name, value in url.query.items():
        if name in _IGNORED_OPTIONS or (name, value) == ("schema", "public"):
            continue
        if name == "pgbouncer":
            raise ValueError('needs a direct or session-mode address, without "pgbouncer"')
        if name not in _URL_OPTIONS:
            # Part of a password with a ? in it parses as an option, so only plain names are shown.
            shown = f'"{name}"' if re.fullmatch(r"[A-Za-z_]{1,30}", name) else "it"
            raise ValueError(f"has an option after its ? that warbot cannot use; remove {shown}")
        key = "ssl" if name == "sslmode" else name
        if key in options or (not isinstance(value, str) and name not in ("host", "port")):
            raise ValueError(f"gives {name} twice; keep one")
        options[key] = _SSL_SWITCH.get(str(value), value) if key == "ssl" else value
    if options.get("ssl", "prefer") not in _SSL_MODES:
        raise ValueError(f"needs its sslmode to be one of {', '.join(_SSL_MODES)}")
    if options.get("sslrootcert") == "system" and "sslcert" in options:
        raise ValueError("has an sslcert, so its sslrootcert must be a file")
    if options.get("channel_binding", "prefer") not in ("disable", "prefer", "require"):
        raise ValueError("needs its channel_binding to be disable, prefer or require")
    return options
