"""A thread of a server that has not added the app."""

import discord
import pytest
import simcord

from bot.cli.simulated_chat import Kind


@pytest.mark.parametrize(
    ("lacking", "public"), [("send_messages", True), ("send_messages_in_threads", False)]
)
async def test_a_lobby_needs_the_right_to_send_in_threads_and_no_other(chats, lacking, public):
    chat = chats.open(Kind.SERVER)
    backend = chat.env.backend
    made = backend.create_thread(chat.channel.id, "cards", chat.alice.id)
    everyone = backend.get_guild(chat.guild.id).roles[chat.guild.id]
    everyone.permissions &= ~discord.Permissions(**{lacking: True}).value
    thread = simcord.ChannelHandle(chat.env, chat.guild, made)
    answer = (await chat.slash(chat.alice, "war play", thread)).response
    assert answer.ephemeral != public
