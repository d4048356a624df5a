"""Finding a message of ours again, when we cannot tell whether it was posted."""

import discord

_SEARCHED = 100  # Messages.


async def find(client: discord.Client, channel_id: int, mark: str) -> int:
    """The id of our latest message with `mark` as its footer or in a button's id, or else 0."""
    async for message in client.get_partial_messageable(channel_id).history(limit=_SEARCHED):
        if message.author == client.user and _bears(message, mark):
            return message.id
    return 0


def _bears(message: discord.Message, mark: str) -> bool:
    rows = [row for row in message.components if isinstance(row, discord.ActionRow)]
    return (
        any(embed.footer.text == mark for embed in message.embeds)
        or f"-# {mark}" in message.content.replace("\\", "").splitlines()
        or any(mark in (button.custom_id or "") for row in rows for button in row.children)
    )
