"""Looking at a SQLite file without changing it, and saving the rows of a damaged one."""

import re
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from bot.storage.errors import Damaged, Unusable

# SQLite gives the third for a header that it cannot make sense of.
_DAMAGE = (
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_ERROR,
    sqlite3.SQLITE_CONSTRAINT,
)
# A value of the wrong type spoils one row, which is dealt with where it is read.
_HARMLESS = re.compile(r"ok$|[\w-]+ value in ")
_MAGIC = b"SQLite format 3\0"
_MODE_AT, _WITHOUT_A_LOG = 18, b"\1\1"  # In the header. Every backup is written so.
_ROOM_FOR_MOVES = 32 * 2**20  # What a copy must leave free, or it could stop every match.


def log_of(path: Path) -> Path:
    return Path(f"{path.resolve()}-wal")


def size_of(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0


def has_room(folder: Path, needed: int) -> bool:
    return needed + _ROOM_FOR_MOVES <= shutil.disk_usage(folder).free


def open_to_read(path: Path, without_log: bool = False) -> sqlite3.Connection:
    """On closing, `rw` would fold a log into the file, and `ro` would leave a new one behind."""
    mode = "ro" if log_of(path).exists() else "rw"
    spare_the_log = without_log or has_lost_its_file(path)
    options = f"mode={mode}&immutable={spare_the_log:d}"
    return sqlite3.connect(
        f"{path.resolve().as_uri()}?{options}", uri=True, check_same_thread=False
    )


def has_lost_its_file(path: Path) -> bool:
    """Whether only the log is left. SQLite would delete that on sight."""
    return size_of(log_of(path)) > 0 and size_of(path) < len(_MAGIC)


def refuse_stray_log(path: Path) -> None:
    """Only while this process has no connection to it: closing a file drops our locks on it."""
    if has_lost_its_file(path):
        raise Unusable(
            f"{path} is empty or missing, but its log {log_of(path).name} is not. Put a backup "
            "in its place with `warbot restore FILE`, or start with no data by running "
            "`warbot migrate --afresh`."
        )
    if size_of(log_of(path)):
        with path.open("rb") as file:
            header = file.read(_MODE_AT + len(_WITHOUT_A_LOG))
        if header.startswith(_MAGIC) and header.endswith(_WITHOUT_A_LOG):
            raise Unusable(
                f"{path} is a backup, but the log {log_of(path).name} belongs to the database "
                "that it was copied over, and would spoil it. Run `warbot restore FILE` with "
                "that backup, which sets the log aside."
            )


def refuse_misfit_log(path: Path) -> None:
    """For a file that reads as damaged. A plain copy of a database has no sign that it is one."""
    with suppress(Damaged), noticing_damage(path), closing(open_to_read(path, True)) as alone:
        if size_of(log_of(path)):
            check(alone, thorough=True)
            raise Unusable(
                f"{path} is sound by itself, but its log {log_of(path).name} does not fit it. "
                "Run `warbot restore FILE` with a backup, or with the copy that you put in its "
                "place, which sets the log aside."
            )


@contextmanager
def noticing_damage(path: Path) -> Iterator[None]:
    try:
        yield
    # The second is from SQLite's own message, which quotes the damage.
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF not in _DAMAGE:
            raise
        raise Damaged(
            f"{path} is damaged, or is not a database. Restore it from a backup."
        ) from None


def check(file: sqlite3.Connection, thorough: bool = False, table: str | None = None) -> None:
    """`thorough` also holds the indexes against their tables."""
    pragma = "integrity_check" if thorough else "quick_check"
    findings = file.execute(f"PRAGMA {pragma}({_quoted(table) if table else 1000})").fetchall()
    for (finding,) in findings:
        if not _HARMLESS.match(finding):
            raise sqlite3.DatabaseError(finding)


def rebuild(path: Path, target: Path) -> None:
    """Write every row into a new file, with new indexes. Raises Damaged if any row is in doubt."""
    with (
        noticing_damage(path),
        closing(open_to_read(path)) as old,
        closing(sqlite3.connect(target)) as new,
    ):
        old.executescript("PRAGMA cell_size_check=ON; BEGIN")
        parts = old.execute("SELECT type, name, sql FROM sqlite_master WHERE sql NOTNULL")
        for kind, name, sql in sorted(parts, key=lambda part: part[0] != "table"):
            if not name.startswith("sqlite_"):
                new.execute(sql)
                if kind == "table":
                    _copy_rows(old, new, name)
        if new.execute("PRAGMA foreign_key_check").fetchone():
            raise sqlite3.DatabaseError("a row that others refer to is lost")
        new.commit()


def _copy_rows(old: sqlite3.Connection, new: sqlite3.Connection, table: str) -> None:
    name = _quoted(table)
    with closing(old.execute(f"SELECT * FROM {name} NOT INDEXED")) as rows:
        holes = ", ".join("?" * len(rows.description))
        copied = new.executemany(f"INSERT INTO {name} VALUES ({holes})", rows).rowcount
    query = "SELECT name FROM sqlite_master WHERE type = 'index' AND tbl_name = ?"
    if not (indexes := old.execute(query, [table]).fetchall()):
        check(old, table=table)
    for (index,) in indexes:
        listed = 0
        with suppress(sqlite3.DatabaseError):  # This may be the damaged one.
            [(listed,)] = old.execute(f"SELECT count(1) FROM {name} INDEXED BY {_quoted(index)}")
        if listed > copied:
            raise sqlite3.DatabaseError("an index lists rows that its table has lost")


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
