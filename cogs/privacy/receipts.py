"""Keeping the forgotten forgotten, whichever backup is restored.

Each erasure leaves a receipt, in the database and in files that outlive it. A database that lacks
a receipt is from before that erasure, so it is done again. No clock comes into it.

A receipt is the database's key, a hash of the user's id under that key, and a random number that
tells one erasure of a user from the next.
"""

import hmac
import logging
import os
import re
import secrets
import shutil
import sqlite3
from collections import defaultdict
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path

from bot.config import Config
from bot.storage import migrate, runs, sqlite_file
from cogs.privacy import requests
from cogs.privacy.queries import Erasure
from cogs.privacy.requests import AVATAR, Request

_log = logging.getLogger(__name__)
_KEY_NOTE = "receipt_key"
_KEY = re.compile("[0-9a-f]{32}")
_RECEIPT = re.compile("forgotten [0-9a-f]{32} [0-9a-f]{32} [0-9a-f]{16}")


class Receipts:
    def __init__(self, erasure: Erasure, config: Config) -> None:
        self._erasure, self._database = erasure, erasure.database
        home = Path(str(self._database)).parent if self._database.is_sqlite else config.folder
        name = f"{Path(self._database.url.database or 'warbot').stem[:80]}.forgotten"
        self._files = [home / name, config.backups / name]

    async def forget(self, user_id: int, now: float) -> None:
        """Erase a user for good, and ask the running bot for the rest."""
        key = await self._ensure_key()
        receipt = f"forgotten {key} {_hash(key, user_id)} {secrets.token_hex(8)}"
        servers = await self._erasure.erase(user_id, now, [receipt])
        await self.copy_to_files()
        avatars = [Request(user_id, id, AVATAR) for id in servers]
        await self._database.commit(lambda connection: requests.add(connection, avatars))

    async def catch_up(self, now: float) -> None:
        """For each start, because a backup may have been put in place by hand."""
        await self._erase_again(await self._lacking(), now)
        await self._ensure_key()
        await self.copy_to_files()

    async def after_restore(self, backup: Path, replaced: Path | None, now: float) -> int:
        """Returns how many were forgotten again. With no receipt lacking, nothing is changed."""
        lacking = await self._lacking(backup.parent, also=_in_database_file(replaced))
        if lacking:
            await migrate.upgrade(self._database)  # The backup is its own copy from before.
        erased = await self._erase_again(lacking, now)
        await self.copy_to_files()
        return erased

    async def copy_to_files(self) -> None:
        receipts = await self._stored()
        for file in self._files:
            if (new := receipts - _in_files([file])) and os.path.isdir(file.parent):  # noqa: PTH112
                try:
                    _append(file, new)
                except OSError as error:
                    _log.warning("Cannot note who was forgotten in %s: %s", file, error.strerror)

    async def _lacking(self, *folders: Path, also: Iterable[str] = ()) -> set[str]:
        """A file under another name may be this database's from before, or another bot's.

        Its key tells which. Only a restore, which gives `folders`, takes it for want of a key.
        """
        key, nearby = await self._key(), set[str]()
        for folder in {*folders, *(file.parent for file in self._files)}:
            with suppress(OSError):
                nearby |= _in_files(folder.glob("*.forgotten"))
        ours = {receipt for receipt in nearby if receipt.split()[1] == key}
        if folders and key is None:
            ours = nearby
        return ours.union(_in_files(self._files), also) - await self._stored()

    async def _erase_again(self, receipts: set[str], now: float) -> int:
        if not receipts:
            return 0
        by_hash = defaultdict[str, list[str]](list)
        for receipt in receipts:
            by_hash[receipt.split()[2]].append(receipt)
        keys, erased = {receipt.split()[1] for receipt in receipts}, 0
        for user_id in await self._erasure.everyone():
            if theirs := [each for key in keys for each in by_hash.pop(_hash(key, user_id), ())]:
                await self._erasure.erase(user_id, now, theirs)
                erased += 1
        await self._erasure.note(receipts)  # Or they would lose what they play next.
        if erased:
            _log.info("Users who came back with a backup are forgotten again: %s", erased)
            await self._database.erase_deleted()
        return erased

    async def _stored(self) -> set[str]:
        return set(filter(_RECEIPT.fullmatch, await self._erasure.receipts()))

    async def _key(self) -> str | None:
        key = str(await runs.note(self._database, _KEY_NOTE))
        return key if _KEY.fullmatch(key) else None

    async def _ensure_key(self) -> str:
        """A backup from before there was one carries on with the key in its files."""
        if (key := await self._key()) is None:
            earlier = (receipt.split()[1] for receipt in _in_files(self._files))
            key = min(earlier, default=secrets.token_hex(16))
            await runs.save_note(self._database, _KEY_NOTE, key)
        return key


def _hash(key: str, user_id: int) -> str:
    return hmac.new(key.encode(), str(user_id).encode(), "sha256").hexdigest()[:32]


def _in_files(files: Iterable[Path]) -> set[str]:
    found: set[str] = set()
    for file in files:
        try:
            found.update(_RECEIPT.findall(file.read_text("ascii", "replace")))
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError as error:
            _log.warning("Cannot read who was forgotten from %s: %s", file, error.strerror)
    return found


def _in_database_file(file: Path | None) -> list[str]:
    """It may be damaged, which is why it was replaced."""
    if file:
        with suppress(sqlite3.Error, UnicodeError), closing(sqlite_file.open_to_read(file)) as old:
            return _RECEIPT.findall(str(old.execute("SELECT key FROM notes").fetchall()))
    return []


def _append(file: Path, receipts: Iterable[str]) -> None:
    """Several processes may add to it at once, so it is never rewritten."""
    with open(file, "ab", opener=lambda path, flags: os.open(path, flags, 0o600)) as opened:
        opened.write("".join(f"{receipt}\n" for receipt in sorted(receipts)).encode())
        opened.flush()
        os.fsync(opened.fileno())
    if (owner := file.parent.stat().st_uid) != file.stat().st_uid:
        with suppress(PermissionError):  # So that the bot can still use it after a command by root.
            shutil.chown(file, owner)
