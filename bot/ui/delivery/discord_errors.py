"""Discord's errors, sorted by what to do about them."""

from enum import StrEnum

import aiohttp
import discord

# discord.py lets a dropped connection through as aiohttp's or the system's own error.
DISCORD_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)


class Failure(StrEnum):
    MESSAGE_GONE = "message-gone"  # Post it anew.
    CHANNEL_GONE = "channel-gone"  # Close the match.
    DEAD_TOKEN = "dead-token"  # Take another route.
    ACKNOWLEDGED = "acknowledged"  # Carry on as if we had deferred.
    BLOCKED = "blocked"  # Wait for the next click; retried refusals get an address banned.
    AUTOMOD = "automod"  # Try once without names.
    NO_UPLOADS = "no-uploads"  # Send it again without its file.
    PASSING = "passing"  # Take another route, then try again later.


_BY_CODE = {
    10003: Failure.CHANNEL_GONE,
    10004: Failure.CHANNEL_GONE,
    10008: Failure.MESSAGE_GONE,
    30046: Failure.MESSAGE_GONE,
    10015: Failure.DEAD_TOKEN,
    10062: Failure.DEAD_TOKEN,
    50027: Failure.DEAD_TOKEN,
    40060: Failure.ACKNOWLEDGED,
    # Blocked in the text or in a title; a harmful link; a value refused, as a thread's name can be.
    **dict.fromkeys([200000, 200001, 240000, 50035], Failure.AUTOMOD),
    # Uploads are limited in this server; the file is too large, is invalid, or is filtered.
    **dict.fromkeys([400001, 40005, 50045, 50046, 20009], Failure.NO_UPLOADS),
}


def classify(error: BaseException) -> Failure:
    if not isinstance(error, discord.HTTPException) or error.status >= 500 or error.status == 429:
        return _BY_CODE.get(getattr(error, "code", 0), Failure.PASSING)
    return _BY_CODE.get(error.code, Failure.BLOCKED)


def describe(error: BaseException) -> str:
    """For the log. aiohttp's own messages can quote the URL, which holds a token."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__
