"""The home card that nobody asked for by a command: the welcome, and the answer to a mention."""

import discord
import pytest
from simcord.backend import serializers
from simcord.backend.models import Overwrite

from bot.cli.demo import add_the_bot
from cogs.help.greeter import NEW_FOR, QUIET_FOR
from tests.support.club import is_home, labels


def cards(club, channel=None):
    return [message for message in club.public(channel) if is_home(message)]


def deny(club, channel, who, permission):
    denied = discord.Permissions(**{permission: True}).value
    kind = int(who is not club.guild)  # A server's id is that of its @everyone.
    club.env.backend.set_overwrite(channel.id, Overwrite(who.id, kind, allow=0, deny=denied))


async def announce(club, **fields):
    """Discord's event for the server, which may or may not say `unavailable`."""
    backend = club.env.backend
    payload = serializers.guild_create_payload(backend, backend.get_guild(club.guild.id))
    del payload["unavailable"]
    backend.emit("GUILD_CREATE", payload | fields)
    await club.env.settle()


async def test_a_server_that_adds_the_bot_gets_one_card_in_its_language(pictured):
    pictured.speak("de")
    await add_the_bot(pictured.env, pictured.guild.id)
    (card,) = pictured.public()
    assert card.embeds[0].image.url
    assert pictured.t("Daily deal") in labels(card)
    assert "Daily deal" not in labels(card)
    assert pictured.pinged() == []


async def test_a_new_server_is_welcomed_though_discord_calls_it_available(club):
    await club.wait(5)
    backend = club.env.backend
    backend.get_member(club.guild.id, club.computer.id).joined_at = backend.now_iso()
    await announce(club, unavailable=False)
    assert len(cards(club)) == 1


@pytest.mark.parametrize("fields", [{}, {"unavailable": False}])
@pytest.mark.parametrize("after", [5, NEW_FOR - 5, 3 * NEW_FOR])
async def test_no_outage_or_restart_brings_a_second_welcome(club, fields, after):
    await add_the_bot(club.env, club.guild.id)
    mark = club.mark
    await club.wait(after)
    club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id), "unavailable": True})
    await announce(club, **fields)
    await club.restart()
    await announce(club, **fields)
    assert len(cards(club)) == 1
    assert ":home:" not in club.sent(mark)


async def test_added_again_it_welcomes_again_and_keeps_to_the_allowed_channels(club):
    games = club.guild.create_text_channel("games")
    await add_the_bot(club.env, club.guild.id)
    await club.slash(club.admin, "war-admin settings", allow_channel=games)
    await add_the_bot(club.env, club.guild.id)
    assert (len(cards(club)), len(cards(club, games))) == (1, 1)


@pytest.mark.parametrize(
    ("obstacle", "chosen"),
    [(None, "system"), ("view_channel", "chat"), ("send_messages", "chat"), ("read-only", "chat")],
)
async def test_the_welcome_goes_where_the_bot_and_everyone_can_write(club, obstacle, chosen):
    club.guild.create_news_channel("news")
    made = {name: club.guild.create_text_channel(name) for name in ("staff", "chat", "system")}
    settings = {"system_channel_id": made["system"].id, "rules_channel_id": club.channel.id}
    club.env.backend.edit_guild(club.guild.id, settings)
    deny(club, made["staff"], club.guild, "view_channel")
    if obstacle == "read-only":
        deny(club, made["system"], club.guild, "send_messages")
    elif obstacle:
        deny(club, made["system"], club.computer, obstacle)
    mark = club.mark
    await add_the_bot(club.env, club.guild.id)
    assert len(club.calls_since(mark)) == len(cards(club, made[chosen])) == 1


async def test_where_it_may_not_post_it_does_not_try(club):
    deny(club, club.channel, club.computer, "send_messages")
    mark = club.mark
    await add_the_bot(club.env, club.guild.id)
    await club.alice.send(club.channel, club.computer.mention)
    assert club.calls_since(mark) == []


@pytest.mark.parametrize("text", ["<@{user}>", "hey <@!{user}> help", "<@&{role}> help"])
async def test_a_mention_of_the_bot_or_its_role_is_answered_with_the_card(club, text):
    (role,) = club.env.backend.get_member(club.guild.id, club.computer.id).role_ids
    await club.alice.send(club.channel, text.format(user=club.computer.id, role=role))
    assert len(cards(club)) == 1
    assert not club.env.bot.intents.message_content


async def test_a_mention_is_answered_only_where_war_may_be_played(club):
    elsewhere = club.guild.create_text_channel("general")
    await club.slash(club.admin, "war-admin settings", allow_channel=club.channel)
    await club.alice.send(elsewhere, club.computer.mention)
    await club.bob.send(club.channel, club.computer.mention)
    assert (len(cards(club, elsewhere)), len(cards(club))) == (0, 1)


async def test_a_mention_in_a_thread_is_answered_there(club):
    await club.duel()
    offer = (await club.slash(club.carol, "war play")).response
    await club.click(club.carol, "Play in a thread", offer)
    (thread,) = club.threads()
    deny(club, club.channel, club.computer, "send_messages")
    await club.carol.send(thread, club.computer.mention)
    assert len(cards(club, thread)) == 1


async def test_other_chatter_costs_no_call_and_no_query(club, monkeypatch):
    await club.solo()
    shared = club.guild.roles["Ada"]
    club.env.backend.add_member_role(club.guild.id, club.computer.id, shared.id)
    robot = club.guild.add_member(club.env.create_user("Robot", bot=True))
    mark = club.mark
    with monkeypatch.context() as meanwhile:
        meanwhile.setattr("cogs.help.greeter.load_settings", None)
        for text in ("war", "@everyone", "@here", club.bob.mention, f"<@&{shared.id}>"):
            await club.alice.send(club.channel, text)
        await club.alice.send(club.channel, "good game", reply_to=club.table)
        await robot.send(club.channel, club.computer.mention)
        deny(club, club.channel, club.guild, "use_application_commands")
        await club.alice.send(club.channel, club.computer.mention)
    assert club.calls_since(mark) == []


async def test_a_member_and_a_channel_each_get_one_answer_a_minute(club):
    other, mention = club.guild.create_text_channel("other"), club.computer.mention
    for who, where in [(club.alice, club.channel), (club.bob, club.channel), (club.alice, other)]:
        await who.send(where, mention)
    assert (len(cards(club)), len(cards(club, other))) == (1, 0)
    await club.bob.send(other, mention)  # Being ignored used up nothing.
    await club.wait(QUIET_FOR + 1)
    await club.alice.send(club.channel, mention)
    assert (len(cards(club)), len(cards(club, other))) == (2, 1)
