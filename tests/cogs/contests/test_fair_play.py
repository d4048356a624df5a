"""Nobody gains by a contest's last moments, by its seed, or by calling it off."""

import discord

from bot.cli.simulated_chat import Kind
from bot.runtime.calendar import DAY, HOUR
from tests.cogs.contests.test_contests import lines, opened, seeds
from tests.support.club import labels, said, text_of
from tests.support.contests import enter, never, play_out, private


async def test_a_deal_finished_after_the_time_is_late_though_no_timer_has_ended_the_contest(club):
    card = await opened(club, hours=1)
    table = private(await club.click(club.bob, "Play", card))
    with club.env._bot_scope():
        clock = club.env.bot.core.clock
        clock.hear(clock.on_discord() + HOUR + 1)
    await play_out(club, club.bob, table, never)
    assert "does not count" in text_of(table)
    await club.wait(HOUR + 1)
    assert lines(card) == []


async def test_a_seed_is_secret_for_as_long_as_its_contest_is_open(club):
    table = await enter(club, club.alice, await opened(club, hours=48))
    [seed] = seeds(club)
    await club.restart(down_for=2 * DAY - 60)
    await club.review(club.alice, table)
    assert seed not in club.sent()
    await club.wait(120)
    assert seed in await club.review(club.alice, table)


async def test_a_guest_may_decline_only_until_they_have_begun(club):
    declined, begun = [await opened(club, opponent=club.bob) for _ in range(2)]
    for card in (declined, begun):
        await club.click(club.alice, "Play", card)
    await club.click(club.bob, "Play", begun)
    assert "Manage Events" in said(await club.click(club.bob, "Cancel", begun))
    asked = private(await club.click(club.bob, "Cancel", declined))
    await club.click(club.bob, "Call it off", asked)
    assert "called off" in text_of(declined)


async def test_a_moderator_of_a_server_without_the_app_cannot_call_a_contest_off(chats):
    chat = chats.open(Kind.SERVER)
    everyone = chat.env.backend.get_guild(chat.guild.id).roles[chat.guild.id]
    everyone.permissions |= discord.Permissions.manage_messages.flag
    card = await opened(chat)
    assert "Call it off" not in labels(private(await chat.click(chat.bob, "Cancel", card)))
