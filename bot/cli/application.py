"""What the bot asks of its Discord application, and what to do when Discord refuses it."""

from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.cli.opening import OutOfReach
from bot.config import ConfigError

PORTAL = "https://discord.com/developers/applications"
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
)
_SHARDING_REQUIRED = 4011


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)


@contextmanager
def reaching_discord() -> Iterator[None]:
    """The library's own words are left out, because they may quote a request and its token."""
    try:
        yield
    except discord.LoginFailure:
        raise ConfigError(
            "Discord rejected the token. Get a new one with Reset Token, on the Bot page of "
            + PORTAL
        ) from None
    except discord.ConnectionClosed as closed:
        advice = " Set `shard_count`." if closed.code == _SHARDING_REQUIRED else ""
        raise ConfigError(f"Discord closed the gateway with code {closed.code}.{advice}") from None
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        raise OutOfReach(f"Could not reach Discord ({type(error).__name__}).") from None
