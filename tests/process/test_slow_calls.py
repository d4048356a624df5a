"""A call that Discord keeps waiting delays only what needs it, and people are told."""

import asyncio

import pytest

from tests.process.duel import PATIENCE, Duel, is_over, private_answer, round_of
from tests.support.loopback import CHANNEL_MESSAGE, CHANNEL_POST, COMMANDS, THREAD, THREADS, until

MORE_THAN_A_SECONDS_WORTH = 60
MORE_THAN_THE_CLICKS_HANDLED_AT_ONCE = 180


async def turned_away(rig, channel, member=None):
    """The private answer that offers a thread."""
    await rig.slash(rig.member("Host"), channel, "war play")
    await rig.message_in(channel, lambda shown: "Join" in shown.labels, PATIENCE)
    return await private_answer(rig.slash(member or rig.member("Ann"), channel, "war play"))


def ask_for_thread(rig, answer):
    return rig.click(answer.owner, answer, "Play in a thread")


async def table_in_a_thread(rig, guild):
    (thread,) = await until(lambda: guild.threads, PATIENCE, "a thread")
    return await rig.message_in(thread, lambda shown: "Join" in shown.labels, PATIENCE)


async def busy_channels(rig, count=MORE_THAN_A_SECONDS_WORTH):
    guild = rig.guild()
    return [await turned_away(rig, rig.channel(guild)) for _ in range(count)]


@pytest.mark.parametrize("how", ["429", "no answer"])
async def test_however_many_threads_wait_another_server_gets_its_own(rig, how):
    await rig.start(pictures=False)
    waiting = await busy_channels(rig, MORE_THAN_THE_CLICKS_HANDLED_AT_ONCE)
    elsewhere = await turned_away(rig, rig.channel())
    paths = [f"/channels/{answer.channel.id}/threads" for answer in waiting]
    faults = [
        rig.faults.rate_limit("POST", path, 600) if how == "429" else rig.faults.hold("POST", path)
        for path in paths
    ]
    for answer in waiting:
        ask_for_thread(rig, answer)
    await until(lambda: all(fault.hits for fault in faults), PATIENCE, "the waits")

    ask_for_thread(rig, elsewhere)

    assert await table_in_a_thread(rig, elsewhere.channel.guild)
    assert not waiting[0].channel.guild.threads


@pytest.mark.parametrize("options", [{"limits": True}], ids=[""])
async def test_calls_whose_wait_ends_at_once_stay_under_the_global_limit(rig):
    await rig.start(pictures=False)
    waiting = await busy_channels(rig)
    fault = rig.faults.rate_limit("POST", THREADS, 4)
    for answer in waiting:
        ask_for_thread(rig, answer)

    def tables():
        return sum(bool(thread.messages) for thread in waiting[0].channel.guild.threads)

    await until(lambda: tables() == len(waiting), PATIENCE, "every table")
    assert rig.rate_limited == fault.hits


async def test_however_many_tables_wait_to_be_posted_another_server_gets_its_own(rig):
    await rig.start(pictures=False)
    waiting, elsewhere = await busy_channels(rig), await turned_away(rig, rig.channel())
    fault = rig.faults.rate_limit("POST", CHANNEL_POST, 600)
    for answer in waiting:
        ask_for_thread(rig, answer)
    await fault.hit(len(waiting), PATIENCE)
    fault.release()

    ask_for_thread(rig, elsewhere)

    assert await table_in_a_thread(rig, elsewhere.channel.guild)


async def test_a_click_does_not_wait_for_a_timers_edit_of_its_table(rig, ledger):
    await rig.start(pictures=False)
    duel = await Duel.deal(rig, ledger, mode="speed", computer=True)
    await duel.start_speed()
    held = rig.faults.hold("PATCH", CHANNEL_MESSAGE)
    rig.expire_tokens()
    await held.hit(timeout=PATIENCE)
    for _ in range(3):
        await duel.click(duel.ann, "Slap")

    duel.click(duel.ann, "Play to the end")

    await duel.table.until(is_over, 15)  # With no click, the edit is given up after 20.
    assert held.hits == 1
    held.release()
    ended = duel.table.now.number
    await duel.table.until(lambda shown: shown.number > ended and is_over(shown), PATIENCE)


@pytest.mark.parametrize("token_dies", [False, True])
async def test_whoever_waits_for_a_thread_is_told_and_then_pinged_in_it(rig, token_dies):
    bot = await rig.start(pictures=False)
    answer = await turned_away(rig, rig.channel())
    held = rig.faults.hold("POST", THREADS)

    click = ask_for_thread(rig, answer)
    (notice,) = await until(lambda: click.follow_ups, PATIENCE, "a notice")
    assert notice.ephemeral
    assert "Discord is slow" in notice.now.text
    if token_dies:
        rig.expire_tokens()
    held.release()

    thread = (await table_in_a_thread(rig, answer.channel.guild)).channel
    assert await until(lambda: thread.notified, PATIENCE, "a ping") == [answer.owner.id]
    if not token_dies:
        await answer.until(lambda shown: f"<#{thread.id}>" in shown.text, PATIENCE)
        await until(lambda: notice.deleted, PATIENCE, "the notice to go")
    assert await bot.terminate() == 0
    assert (thread.auto_archive_minutes, thread.archived) == (60, False)
    assert " ERROR " not in bot.output


async def test_a_thread_that_gets_no_table_is_archived_even_before_its_event_arrives(rig):
    bot = await rig.start(pictures=False)
    answer = await turned_away(rig, rig.channel())
    making, archiving = rig.faults.hold("POST", THREADS), rig.faults.hold("PATCH", THREAD)
    click = ask_for_thread(rig, answer)
    await asyncio.gather(click, making.hit(timeout=PATIENCE))
    rig.deny(answer.channel, "send_messages_in_threads")
    bot.silence_gateway()
    making.release()

    def refused():
        return any("would not let me post" in each.now.text for each in click.follow_ups)

    await until(refused, PATIENCE, "the refusal")
    archiving.release()
    (thread,) = answer.channel.guild.threads
    await until(lambda: thread.archived, PATIENCE, "the thread to be archived")
    assert "Play in a thread" in answer.now.labels


async def test_a_start_plays_on_while_its_commands_wait_and_says_so(rig, ledger):
    held = rig.faults.hold("PUT", COMMANDS)
    bot = await rig.process(pictures=False).spawn().ready(commands=False)

    duel = await Duel.deal(rig, ledger, mode="speed", computer=True)
    await duel.reaches_round(round_of(await duel.start_speed()) + 1)
    await until(lambda: "waiting to sync" in bot.output, PATIENCE, "the log to say so")
    assert not rig.commands.registered

    held.release()
    await until(lambda: "Synced the slash commands" in bot.output, PATIENCE, "the sync")


async def test_leftovers_that_wait_hold_up_neither_play_nor_a_stop(rig, ledger):
    bot, guild = await rig.start(pictures=False), rig.guild()
    rig.commands.leave_behind(guild, "ping")
    fault = rig.faults.rate_limit("PUT", COMMANDS, 600)
    await private_answer(rig.slash(rig.member("Ann"), rig.channel(guild), "ping"))
    await fault.hit(timeout=PATIENCE)

    await asyncio.gather(
        (await Duel.deal(rig, ledger, guild)).flip(),
        until(lambda: "waiting to sync" in bot.output, PATIENCE, "the log to say so"),
    )
    assert await bot.terminate() == 0
    assert "Traceback" not in bot.output
