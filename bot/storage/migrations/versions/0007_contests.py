"""Scores for skill, the morning post, and contests."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    _daily_skill()
    _morning_posts()
    _contests()


def _daily_skill() -> None:
    op.add_column("daily_attempts", sa.Column("skill", sa.Integer))


def _morning_posts() -> None:
    pass


def _contests() -> None:
    pass
