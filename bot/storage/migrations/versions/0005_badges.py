"""Badges."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    server = sa.ForeignKey("servers.guild_id", ondelete="CASCADE")
    op.create_table(
        "badges",
        sa.Column("guild_id", sa.BigInteger, server, primary_key=True, nullable=False),
        sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("feat", sa.Text, primary_key=True),
        sa.Column("match_id", sa.Text, primary_key=True),
        sa.Column("day", sa.Integer, nullable=False),
        sa.Column("is_new", sa.Boolean, nullable=False),
    )
    op.create_index("badges_by_user", "badges", ["user_id"])
    op.create_index("badges_by_match", "badges", ["match_id"])
