"""Exclusions, and what boards, profiles and reports read."""

import json
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    _live_matches()
    _exclusions()
    _badge_days()
    _boards()
    _profiles()
    _lengths_and_margins()


def _live_matches() -> None:
    op.create_index(
        "live_matches",
        "matches",
        ["rests_until", "channel_id", "format", "rules_version"],
        sqlite_where=sa.text("live = 1"),
        postgresql_where=sa.text("live"),
    )


def _exclusions() -> None:
    server = sa.ForeignKey("servers.guild_id", ondelete="CASCADE")
    op.create_table(
        "exclusions",
        sa.Column("guild_id", sa.BigInteger, server, primary_key=True, autoincrement=False),
        sa.Column("token", sa.Text, primary_key=True),
        sa.Column("user_id", sa.BigInteger),
        sa.Column("told", sa.Boolean, nullable=False),
        sa.Index("exclusions_by_user", "user_id", "guild_id"),
    )


def _badge_days() -> None:
    op.add_column("badges", sa.Column("begun_at", sa.Double))
    op.add_column("badges", sa.Column("day_ends_at", sa.Double))
    op.create_index("badges_by_day", "badges", ["guild_id", "user_id", "feat", "day"])


def _boards() -> None:
    """The totals begin empty: each board counts its own when it is first read."""
    member = ["guild_id", "user_id"]
    figures = ["played", "win", "loss", "draw", "wars", "pot", "streak", "run", "points", "cards"]
    op.create_table(
        "totals",
        *(sa.Column(name, sa.BigInteger, primary_key=True, autoincrement=False) for name in member),
        sa.Column("scope", sa.Text, primary_key=True),
        sa.Column("since", sa.Double, primary_key=True),
        sa.Column("until", sa.Double, primary_key=True),
        *(sa.Column(name, sa.Integer) for name in figures),
        sa.Index("totals_by_wins", "guild_id", "scope", "since", "until", "win", "user_id"),
        sa.ForeignKeyConstraint(member, [f"members.{name}" for name in member], ondelete="CASCADE"),
    )
    op.create_index("results_by_time", "results", ["guild_id", "ended_at"])


def _profiles() -> None:
    server = sa.ForeignKey("servers.guild_id", ondelete="CASCADE")
    op.create_table(
        "careers",
        sa.Column("guild_id", sa.BigInteger, server, primary_key=True, autoincrement=False),
        sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("totals", sa.Text, nullable=False),
    )


def _lengths_and_margins() -> None:
    """Filled in for the matches that still have a snapshot, a few at a time."""
    for name, kind in (("rounds", sa.Integer), ("cards", sa.Integer), ("resigned", sa.Boolean)):
        op.add_column("results", sa.Column(name, kind))
    some = sa.text(
        "SELECT id, snapshot FROM matches WHERE id > :after AND id = CAST(id AS TEXT) "
        "AND snapshot IS NOT NULL AND NOT live ORDER BY id LIMIT 500"
    )
    fill = sa.text(
        "UPDATE results SET rounds = :rounds, cards = :cards, resigned = :resigned "
        "WHERE match_id = :id AND seat = :seat"
    )
    connection, after = op.get_bind(), ""
    while (found := connection.execute(some, {"after": after}).all()) and found[-1].id != after:
        if seats := [seat for id, snapshot in found for seat in _final_seats(id, snapshot)]:
            connection.execute(fill, seats)
        after = found[-1].id


def _final_seats(id: str, snapshot: str) -> list[dict[str, object]]:
    """Empty if the snapshot is damaged."""
    with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
        game = json.loads(snapshot)["game"]
        if type(rounds := game["rounds"]) is int and 0 <= rounds < 2**31:
            return [
                {"id": id, "seat": number, "rounds": rounds, "resigned": seat["resigned"] is True}
                | {"cards": sum(len(seat[pile]) for pile in ("pile", "won", "hand", "wilds"))}
                for number, seat in enumerate(game["seats"])
            ]
    return []
