"""The private parts of discord.py that the bot relies on, and a program that embeds the bot."""

import inspect
import re
from pathlib import Path

import discord
import pytest
from discord import gateway, shard

ROOT = Path(__file__).parents[3]


@pytest.mark.parametrize(
    ("where", "relied_on"),
    [
        (gateway.DiscordWebSocket.from_client, "client._connection._update_references(ws)"),
        (gateway.DiscordWebSocket.from_client, "ws.shard_id = shard_id"),
        (gateway.DiscordWebSocket.received_message, "self.log_receive(msg)"),
        (gateway.DiscordWebSocket.received_message, "beat = self._keep_alive.beat()"),
        (gateway.DiscordWebSocket.received_message, "await self.send_as_json(beat)"),
        (gateway.DiscordWebSocket.open.fget, "self.socket.closed"),
        (discord.Member.add_roles, "req = self._state.http.add_role"),
        (discord.Member.remove_roles, "await req(guild_id, user_id, role.id"),
        (
            discord.Interaction.followup.function,
            "Webhook.from_state(data=payload, state=self._state)",
        ),
        (discord.Interaction.followup.function, "'type': 3"),
        (discord.AppInfo.__init__, "self._integration_types_config:"),
        (shard.ShardInfo.__init__, "self._parent: Shard = parent"),
        (shard.Shard.__init__, "self._dispatch: Callable[..., None] = client.dispatch"),
        (shard.Shard.reidentify, "resume=exc.resume"),
        (discord.AutoShardedClient.connect, "await item.shard.reidentify(item.error)"),
        (discord.AutoShardedClient.connect, "await item.shard.reconnect()"),
        (discord.AutoShardedClient.launch_shards, "self.launch_shard(gateway, shard_id, initial="),
    ],
)
def test_discord_py_still_works_as_internals_py_expects(where, relied_on):
    assert relied_on in inspect.getsource(where), "see bot/ui/delivery/internals.py"


def test_no_other_module_that_knows_discord_py_touches_a_private_attribute():
    sources = {
        p: p.read_text("utf-8") for p in [*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/*.py")]
    }
    uses_discord = re.compile(r"^(import|from) discord", re.MULTILINE)
    foreign = re.compile(r"(?<!\bself)\._(?!_|replace\b)[a-z]")
    touching = {p.name for p, s in sources.items() if uses_discord.search(s) and foreign.search(s)}
    assert touching - {"live_preview.py"} == {"internals.py"}  # What the demo touches is SimCord's.


@pytest.mark.parametrize("how", ["listener", "event", "wait_for"])
async def test_a_program_that_embeds_the_bot_hears_messages_if_it_listens(club, how):
    bot, heard = club.env.bot, []

    async def on_message(message):
        heard.append(message.author.id)

    if how == "listener":
        bot.add_listener(on_message)
    elif how == "event":
        bot.event(on_message)
    else:
        waiting = bot.wait_for("message")
    await club.bob.send(club.channel, "hello")
    if how == "wait_for":
        await on_message(await waiting)

    assert heard == [club.bob.id]


async def test_a_program_that_embeds_the_bot_hears_edits_if_it_listens(club):
    edits = []

    async def on_raw_message_edit(event):
        edits.append(event.message_id)

    club.env.bot.add_listener(on_raw_message_edit)
    await club.duel()
    assert edits == [club.table.id]


async def test_a_program_that_embeds_the_bot_hears_clicks_with_their_whole_message(club):
    clicked = []

    async def on_interaction(interaction):
        clicked.append(interaction.message)

    club.env.bot.add_listener(on_interaction)
    await club.duel()
    await club.both("Flip")
    assert clicked[-1].embeds
    assert clicked[-1].components


async def test_it_is_the_oldest_events_that_are_no_longer_known_again(club, monkeypatch):
    monkeypatch.setattr("bot.ui.delivery.error_boundary._IDS_REMEMBERED", 2)
    heard = []

    async def on_interaction(interaction):
        heard.append(interaction)

    club.env.bot.add_listener(on_interaction)
    await club.duel()
    await club.both("Flip")
    is_new = club.env.bot.tree.boundary.is_new
    assert [is_new(each) for each in reversed(heard)] == [False, False, True, True]
