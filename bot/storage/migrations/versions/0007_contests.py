"""Scores for skill, the morning post, and contests."""

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    _daily_skill()
    _morning_posts()
    _contests()


def _daily_skill() -> None:
    pass


def _morning_posts() -> None:
    pass


def _contests() -> None:
    pass
