"""Exclusions, and what boards, profiles and reports read."""

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    _exclusions()
    _boards()
    _profiles()


def _exclusions() -> None:
    pass


def _boards() -> None:
    pass


def _profiles() -> None:
    pass
