"""Who is kept off a server's boards, titles and prizes."""

from sqlalchemy import ColumnElement, select

from bot.storage.schema import exclusions


def not_excluded(guild_id: int, user_id: ColumnElement[int]) -> ColumnElement[bool]:
    """A condition for any query of a board. The list is read once, not for each row."""
    known = exclusions.c.user_id.is_not(None)  # One null would make NOT IN true of nobody.
    return user_id.not_in(
        select(exclusions.c.user_id).where(exclusions.c.guild_id == guild_id, known)
    )
