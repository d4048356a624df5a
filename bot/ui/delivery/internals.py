"""Everything that touches discord.py's private parts. A test fails if any of them changes."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import discord
from discord.ext import commands
from discord.http import Route
from discord.webhook.async_ import async_context, interaction_message_response_params

_Json = dict[str, Any]


class Layout(discord.ui.View):
    """Components as Discord takes them, in place of a view, which is slow to build.

    It says that it has finished, because discord.py keeps a running view in memory for ever.
    """

    timeout = None

    def __init__(self, components: list[_Json]) -> None:
        self._components = components

    def to_components(self) -> list[_Json]:
        return self._components

    def has_components_v2(self) -> bool:
        return False

    def is_dispatchable(self) -> bool:
        return False

    def is_finished(self) -> bool:
        return True


class Socket:
    """One connection to the gateway."""

    def __init__(self, socket: Any) -> None:
        self._socket = socket

    async def send_heartbeat(self) -> None:
        """An extra one, for the sake of its answer."""
        if self._socket.open and (keep_alive := self._socket._keep_alive):
            await self._socket.send_as_json(keep_alive.beat())


def watch_gateway(client: discord.Client, on_frame: Callable[[int, Socket], None]) -> None:
    """Report each frame, with its shard. discord.py's own event does not say which shard it is."""
    state: Any = client._connection
    on_new_socket = state._update_references

    def watch(socket: Any) -> None:
        on_new_socket(socket)
        log_receive, shard, wrapped = socket.log_receive, socket.shard_id or 0, Socket(socket)

        def receive(frame: object) -> None:
            on_frame(shard, wrapped)
            log_receive(frame)

        socket.log_receive = receive

    state._update_references = watch


def wait_before_logging_in_again(
    shard: discord.ShardInfo, wait: Callable[[], Awaitable[None]]
) -> None:
    """discord.py's own hook runs on an open socket, and within a limit of 60 seconds."""
    parent: Any = shard._parent
    reidentify, reconnect = type(parent).reidentify, type(parent).reconnect

    async def reidentify_in_turn(request: Any) -> None:
        if not request.resume:
            parent._dispatch("shard_disconnect", shard.id)
            await wait()
        await reidentify(parent, request)

    async def reconnect_in_turn() -> None:
        await wait()
        await reconnect(parent)

    parent.reidentify, parent.reconnect = reidentify_in_turn, reconnect_in_turn


def skip_chatter(client: commands.Bot, on_message: Callable[[int, int], None]) -> None:
    """Build no Message that nobody listens for, and dispatch `embeds_stripped`.

    `on_message` gets the channel's and the message's id for all that is said in public.
    Hearing of deletions means hearing of all chatter, and of our own every edit.
    """
    parsers = client._connection.parsers
    parse_new, parse_edit = parsers["MESSAGE_CREATE"], parsers["MESSAGE_UPDATE"]

    def on_new(message: _Json) -> None:
        if not message.get("flags", 0) & discord.MessageFlags.ephemeral.flag:
            on_message(int(message["channel_id"]), int(message["id"]))
        if client.all_commands or _listens(client, "message"):
            parse_new(message)

    def on_edit(message: _Json) -> None:
        if message.get("flags", 0) & discord.MessageFlags.suppress_embeds.flag:
            client.dispatch("embeds_stripped", int(message["channel_id"]), int(message["id"]))
        if _listens(client, "raw_message_edit"):
            parse_edit(message)

    parsers["MESSAGE_CREATE"], parsers["MESSAGE_UPDATE"] = on_new, on_edit


def skip_clicked_content(client: commands.Bot, prefixes: tuple[str, ...]) -> None:
    """If only our router will hear of such a click, its message gets just an id and flags."""
    parsers = client._connection.parsers
    parse = parsers["INTERACTION_CREATE"]

    def on_interaction(event: _Json) -> None:
        ours = "message" in event and event["data"].get("custom_id", "").startswith(prefixes)
        if ours and not _listens(client, "interaction", beyond=1):
            whole = event["message"]
            bare = {"id": whole["id"], "flags": whole.get("flags", 0), "type": 0, "content": ""}
            event = event | {"message": bare}
        parse(event)

    parsers["INTERACTION_CREATE"] = on_interaction


def webhook_maker(interaction: discord.Interaction) -> Callable[[], discord.Webhook]:
    """For `followup` later on, without keeping the interaction. Few are ever needed."""
    data: Any = {"id": interaction.application_id, "type": 3, "token": interaction.token}
    return partial(discord.Webhook.from_state, data, interaction._state)


async def edit_without_echo(interaction: discord.Interaction, fields: dict[str, Any]) -> bool:
    """`response.edit_message`, with no file, and without asking for the message back.

    `response` is not told: it would tie the interaction in a cycle that only the collector frees.
    """
    kind, http = discord.InteractionResponseType.message_update, interaction._state.http
    path = "/interactions/{webhook_id}/{webhook_token}/callback"
    await async_context.get().request(
        Route("POST", path, webhook_id=interaction.id, webhook_token=interaction.token),
        session=interaction._session,
        proxy=http.proxy,
        proxy_auth=http.proxy_auth,
        payload=interaction_message_response_params(type=kind.value, **fields).payload,
    )
    return True


async def set_role(
    client: discord.Client, guild_id: int, user_id: int, role_id: int, held: bool
) -> None:
    """The public way needs a Member, which would cost a call of its own."""
    change = client.http.add_role if held else client.http.remove_role
    await change(guild_id, user_id, role_id)


def _listens(client: commands.Bot, event: str, beyond: int = 0) -> bool:
    """By `wait_for`, by `@bot.event`, or by more listeners than so many."""
    name = f"on_{event}"
    listeners = len(client.extra_events.get(name, ()))
    return listeners > beyond or event in client._listeners or name in vars(client)
