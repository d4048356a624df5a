"""A match needs no server or channel, so daily attempts become matches. Fixtures become terms."""

import json
import secrets
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_DAY, _FORMAT = 86_400, 4


def upgrade() -> None:
    with op.batch_alter_table("matches") as matches:
        for column in ("guild_id", "channel_id"):
            matches.alter_column(column, existing_type=sa.BigInteger, nullable=True)
    op.add_column("daily_attempts", sa.Column("match_id", sa.Text))
    _give_terms(op.get_bind())
    _move_attempts(op.get_bind())
    with op.batch_alter_table("daily_attempts") as attempts:
        for column in ("seq", "snapshot", "lines"):
            attempts.drop_column(column)
    op.create_index("daily_attempts_by_match", "daily_attempts", ["match_id"])


def _give_terms(connection: sa.Connection) -> None:
    fixtures = sa.text("SELECT id, snapshot FROM matches WHERE format = 3 AND snapshot LIKE :has")
    for id, text in connection.execute(fixtures, {"has": '%"fixture":[%'}).all():
        snapshot = _parsed(text)
        match snapshot.pop("fixture", None):
            case [str(subject), int(players_left), bool(replay)]:
                terms = {"owner": "tournament", "subject": subject, "summoned": True}
                terms |= {"details": [players_left, int(replay)], "closing_decides": True}
                connection.execute(
                    sa.text("UPDATE matches SET snapshot = :text, format = :format WHERE id = :id"),
                    {"id": id, "format": _FORMAT, "text": _written(snapshot | {"terms": terms})},
                )


def _move_attempts(connection: sa.Connection) -> None:
    """One that is too damaged to move keeps its score, as one that has been pruned does."""
    keys = sa.text("SELECT user_id, day FROM daily_attempts WHERE snapshot IS NOT NULL")
    this = "WHERE user_id = :user_id AND day = :day"
    for key in connection.execute(keys).mappings().all():
        stored = sa.text(f"SELECT snapshot, lines FROM daily_attempts {this}")
        text, lines = connection.execute(stored, dict(key)).one()
        snapshot, day = _parsed(text), key["day"]
        if not (isinstance(subject := snapshot.get("id"), str) and isinstance(day, int)):
            continue
        id, ends_at = f"{subject}-{secrets.token_hex(8)}", (day + 1) * _DAY
        terms = {"owner": "daily", "subject": subject, "seed_secret_until": ends_at}
        snapshot |= {"id": id, "venue": None, "pace": "unhurried", "terms": terms}
        row = {**key, "id": id, "text": _written(snapshot), "lines": lines or "", "at": day * _DAY}
        row |= {"live": snapshot.get("stage") != "finished", "format": _FORMAT}
        for statement in (
            "INSERT INTO matches (id, live, format, rules_version, snapshot, saved_at, run_id,"
            " downtime) VALUES (:id, :live, :format, 1, :text, :at, '', 0)",
            "INSERT INTO moves (match_id, seq, cause, lines) VALUES (:id, 0, 'open', :lines)",
            f"UPDATE daily_attempts SET match_id = :id {this}",
        ):
            connection.execute(sa.text(statement), row)


def _parsed(text: Any) -> dict[str, Any]:
    try:
        snapshot = json.loads(text)
    except (TypeError, ValueError):
        return {}
    return snapshot if isinstance(snapshot, dict) else {}


def _written(snapshot: dict[str, Any]) -> str:
    """With no spaces, since a user is looked for in it as text."""
    return json.dumps(snapshot, separators=(",", ":"))
