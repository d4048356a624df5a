"""The bot's SQLite engine, without the two costs that each new bot in SimCord would pay again.

tests/storage and tests/process use the engine as it ships.
"""

from sqlalchemy import event

from bot.storage.database import _sqlite_engine


class _Statements(dict):
    """Compiled once for all engines. SQLAlchemy begins each key with the engine's own dialect."""

    def get(self, key):
        return super().get(key[1:])

    def __setitem__(self, key, compiled):
        super().__setitem__(key[1:], compiled)


_STATEMENTS = _Statements()


def quick_engine(*args, **options):
    engine = _sqlite_engine(*args, **options)
    engine.update_execution_options(compiled_cache=_STATEMENTS)

    @event.listens_for(engine.sync_engine, "connect")
    def never_wait_for_the_disk(connection, _):
        connection.execute("PRAGMA synchronous=OFF")

    return engine
