"""A match against computers alone is its player's, and not its channel's."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column(
        "matches", sa.Column("solo_id", sa.BigInteger, nullable=False, server_default="0")
    )
    op.add_column("matches", sa.Column("rests_until", sa.Double))
    op.drop_index("one_live_match_a_channel", "matches")
    op.create_index(
        "one_live_match_a_channel",
        "matches",
        ["channel_id", "solo_id"],
        unique=True,
        sqlite_where=sa.text("live = 1"),
        postgresql_where=sa.text("live"),
    )
    resting = sa.text("rests_until IS NOT NULL")
    op.create_index(
        "resting_matches",
        "matches",
        ["rests_until"],
        sqlite_where=resting,
        postgresql_where=resting,
    )
