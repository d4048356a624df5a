"""`warbot check --online`: what Discord says of the application. It makes only GET requests."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator
from typing import Any, NamedTuple

import aiohttp
import discord
from discord import app_commands
from discord.http import Route

from bot.analysis.plurals import counted
from bot.cli.application import PERMISSIONS, PORTAL, invite_link, reaching_discord
from bot.cli.opening import OutOfReach
from bot.client import FEATURES
from bot.runtime.clock import Clock
from bot.runtime.metrics import Metrics
from bot.ui.delivery.commands import add_commands
from bot.ui.delivery.error_boundary import ErrorBoundary
from bot.ui.i18n import Languages

_Json = dict[str, Any]
_SERVER_INSTALL, _USER_INSTALL = "0", "1"
_PAGE = 200  # The most servers that Discord lists at once.
_PAUSE = 0.2  # A running bot shares the token's 50 calls a second.
_TRIES, _MOST_SECONDS = 5, 60
_AGENT = f"DiscordBot (https://github.com/Rapptz/discord.py, {discord.__version__})"
_COMPARED = (
    *("name", "type", "description", "required", "autocomplete", "value", "channel_types"),
    *("min_value", "max_value", "min_length", "max_length"),
    *("default_member_permissions", "contexts", "integration_types"),
)


class _Finding(NamedTuple):
    words: str
    remedy: str = ""  # None is needed for what is in order.


async def report(token: str) -> bool:
    """Prints each finding as it is made. True if there is nothing to mend."""
    sound = True
    with reaching_discord():
        async for words, remedy in _findings(token):
            print(f"MEND  {words}\n      {remedy}" if remedy else f"ok    {words}", flush=True)
            sound &= not remedy
    return sound


async def _findings(token: str) -> AsyncIterator[_Finding]:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        await asyncio.wait_for(client.login(token), _MOST_SECONDS)
        yield _Finding(f"The token works. It belongs to {_printable(str(client.user))}.")
        ours = _our_commands(client)
    # discord.py's models leave out some of what is asked, such as a listed server's permissions.
    async with aiohttp.ClientSession(
        headers={"Authorization": f"Bot {token}", "User-Agent": _AGENT},
        timeout=aiohttp.ClientTimeout(_MOST_SECONDS),
    ) as session:
        application = await _get(session, "/applications/@me")
        for finding in (*_installs(application), *_general(application)):
            yield finding
        yield _commands(ours, await _get(session, f"/applications/{application['id']}/commands"))
        servers = [server async for server in _servers(session)]
    for finding in _permissions(servers, invite_link(application["id"])):
        yield finding


async def _get(session: aiohttp.ClientSession, path: str, **query: int) -> Any:
    for _ in range(_TRIES):
        async with session.get(Route.BASE + path, params=query, allow_redirects=False) as answer:
            if answer.status != 429:
                answer.raise_for_status()
                spent = answer.headers.get("X-RateLimit-Remaining") == "0"
                found = await answer.json()
                if spent:
                    await asyncio.sleep(float(answer.headers["X-RateLimit-Reset-After"]))
                return found or []  # An empty list may come as null.
            wait = float((await answer.json())["retry_after"])
        if wait > _MOST_SECONDS:
            break
        await asyncio.sleep(wait)
    raise OutOfReach("Discord is limiting this token's calls. Try again in a few minutes.")


async def _servers(session: aiohttp.ClientSession) -> AsyncIterator[_Json]:
    after = 0
    while True:
        page = await _get(session, "/users/@me/guilds", limit=_PAGE, after=after)
        for server in page:
            yield server
        if len(page) < _PAGE:
            return
        after = max(int(server["id"]) for server in page)
        await asyncio.sleep(_PAUSE)


def _installs(application: _Json) -> Iterator[_Finding]:
    page = f"{PORTAL}/{application['id']}"
    kinds = application.get("integration_types_config") or {_SERVER_INSTALL: {}}
    if _SERVER_INSTALL not in kinds:
        yield _Finding("No server can add it.", f"Tick Guild Install on {page}/installation")
    elif application.get("bot_require_code_grant"):
        yield _Finding(
            "Its invite link cannot work.", f"Switch off Requires OAuth2 Code Grant on {page}/bot"
        )
    elif application.get("bot_public"):
        yield _Finding("Anyone can add it to a server.")
    else:
        yield _Finding(f"Only you can add it to a server. Public Bot, on {page}/bot, lets anyone.")

    server = kinds.get(_SERVER_INSTALL) or {}
    defaults = server.get("oauth2_install_params") or application.get("install_params")
    if defaults and _SERVER_INSTALL in kinds and not application.get("custom_install_url"):
        # The scope `bot` brings `applications.commands` with it.
        lacking = [] if "bot" in defaults["scopes"] else ["the scope bot"]
        if lacking := lacking + _missing(defaults["permissions"]):
            yield _Finding(
                f"Discord's own Add App button does not ask for {', '.join(lacking)}.",
                f"Add that under Default Install Settings, Guild Install, on {page}/installation",
            )
        else:
            yield _Finding("Discord's own Add App button asks for all that the bot needs.")

    if _USER_INSTALL in kinds:
        yield _Finding("People can add it to their accounts, and play in DMs.")
    else:
        yield _Finding(
            f"It plays in servers only. For DMs, tick User Install on {page}/installation "
            "and restart the bot."
        )


def _general(application: _Json) -> Iterator[_Finding]:
    page = f"{PORTAL}/{application['id']}/information"
    if application.get("privacy_policy_url"):
        yield _Finding("Its privacy link is set.")
    else:
        yield _Finding(
            "It has no privacy link, which Discord's developer terms ask for.",
            f"Publish your copy of docs/privacy.md, and set Privacy Policy URL on {page}",
        )
    if application.get("interactions_endpoint_url"):
        yield _Finding(
            "Discord sends its commands and clicks to a web address, so the bot gets none.",
            f"Clear Interactions Endpoint URL on {page}",
        )


def _our_commands(client: discord.Client) -> list[_Json]:
    """As a start would register them. They are never run, so the features are not set up."""
    tree, languages = app_commands.CommandTree(client), Languages()
    boundary = ErrorBoundary(Metrics(), Clock(0), languages)
    for kind in FEATURES:
        add_commands(tree, object.__new__(kind), boundary, languages.english)
    return [command.to_dict(tree) for command in tree.get_commands()]


def _commands(ours: list[_Json], theirs: list[_Json]) -> _Finding:
    wanted, found = ({each["name"]: _shape(each) for each in side} for side in (ours, theirs))
    faults = {
        "missing": wanted.keys() - found.keys(),
        "out of date": {name for name in wanted.keys() & found if wanted[name] != found[name]},
        "left by another program": found.keys() - wanted.keys(),
    }
    listed = [f"{fault}: {', '.join(sorted(names))}" for fault, names in faults.items() if names]
    if not listed:
        return _Finding("Its commands are current.")
    return _Finding(
        f"Its commands are not current ({_printable('; '.join(listed))}).",
        "Stop any other program that uses this token, and start or restart this release of the "
        "bot, which registers them.",
    )


def _shape(part: _Json) -> _Json:
    """Without translations, and without the ids and defaults that Discord adds or leaves out."""
    given = {key: part.get(key) for key in _COMPARED}
    shape: _Json = {
        key: sorted(value) if isinstance(value, list) else str(value)
        for key, value in given.items()
        if value is not False and value not in (None, "", [])
    }
    return shape | {key: list(map(_shape, part.get(key) or [])) for key in ("options", "choices")}


def _permissions(servers: list[_Json], invite: str) -> Iterator[_Finding]:
    by_lack = defaultdict(list)
    for server in servers:
        if lacking := ", ".join(_missing(server["permissions"])):
            by_lack[lacking].append(f"\n        {_printable(server['name'])} ({server['id']})")
    for lacking, names in by_lack.items():
        yield _Finding(
            f"It lacks {lacking} in {counted(len(names), 'server')}:{''.join(names)}",
            "An admin there can give that to the bot's role, under Server Settings, Roles, "
            f"or open {invite}",
        )
    if not servers:
        yield _Finding(f"It is in no server yet. Invite it with {invite}")
    elif sound := len(servers) - sum(map(len, by_lack.values())):
        yield _Finding(
            f"Its roles have every permission that it needs in {counted(sound, 'server')}. "
            "A channel's own settings can still deny one."
        )


def _missing(granted: str) -> list[str]:
    """By the names that Discord's settings show."""
    has = discord.Permissions(int(granted))
    return [
        name.replace("read_messages", "view_channels")
        .replace("_", " ")
        .title()
        .replace(" In ", " in ")
        for name, lacking in PERMISSIONS & ~has
        if lacking and not has.administrator
    ]


def _printable(name: str) -> str:
    """Strangers name their servers, and a terminal obeys control characters."""
    return "".join(each if each.isprintable() else " " for each in name)
