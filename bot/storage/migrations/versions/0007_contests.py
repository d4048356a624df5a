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
    late = sa.Column("late", sa.Boolean, nullable=False, server_default=sa.false())
    op.add_column("daily_entries", late)
    op.execute(
        "UPDATE daily_entries SET late = true WHERE EXISTS (SELECT 1 FROM daily_attempts AS a "
        "WHERE a.user_id = daily_entries.user_id AND a.day = daily_entries.day AND a.late)"
    )
    op.drop_column("daily_attempts", "late")
    op.drop_column("daily_deals", "hard_score")
    op.add_column("daily_attempts", sa.Column("skill", sa.Integer))
    op.add_column("daily_attempts", sa.Column("begun_at", sa.Double))
    op.add_column("daily_attempts", sa.Column("day_ends_at", sa.Double))


def _morning_posts() -> None:
    pass


def _contests() -> None:
    pass
