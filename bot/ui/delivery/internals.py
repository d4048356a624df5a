"""Everything that touches discord.py's private parts. A test fails if any of them changes."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import discord


class Socket:
    """One connection to the gateway."""

    def __init__(self, socket: Any) -> None:
        self._socket = socket

    async def send_heartbeat(self) -> None:
        """An extra one, for the sake of its answer."""
        if self._socket.open and (keep_alive := self._socket._keep_alive):
            await self._socket.send_as_json(keep_alive.beat())


def only_a_user_installed(interaction: discord.Interaction) -> bool:
    """`is_user_integration` is false for the click of anyone but the installer."""
    owners = interaction._integration_owners
    return bool(owners) and 0 not in owners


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


def webhook_maker(interaction: discord.Interaction) -> Callable[[], discord.Webhook]:
    """For `followup` later on, without keeping the interaction. Few are ever needed."""
    data: Any = {"id": interaction.application_id, "type": 3, "token": interaction.token}
    return partial(discord.Webhook.from_state, data, interaction._state)


async def set_role(
    client: discord.Client, guild_id: int, user_id: int, role_id: int, held: bool
) -> None:
    """The public way needs a Member, which would cost a call of its own."""
    change = client.http.add_role if held else client.http.remove_role
    await change(guild_id, user_id, role_id)


def allows_user_installs(application: discord.AppInfo) -> bool:
    """`user_integration_config` raises if the install's default settings are null."""
    return "1" in (application._integration_types_config or {})
