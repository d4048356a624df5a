"""DMs, groups and servers without the app, where only a click's token reaches the table."""

import asyncio

import pytest
from discord import Permissions

from bot.engine.modes import Mode
from bot.matches.slaps import FLIP_EVERY
from tests.process.chat_party import ChatParty
from tests.process.duel import PATIENCE, is_over, private_answer, round_of
from tests.process.ledger import Ledger
from tests.support.loopback import ChatKind, until

DAY = 86_400
AT_ONCE = 6  # So that a busy machine still answers each click within three seconds.


@pytest.fixture(scope="module")
def options():
    return {"user_install": True}


def assert_nothing_went_wrong(rig, *bots):
    assert not rig.failed
    assert not rig.chat_calls
    assert not [call.path for call in rig.requests if call.path.startswith("/channels")]
    assert not [call.path for call in rig.requests if call.code == 40094]
    for bot in bots:
        assert "Traceback" not in bot.output
        assert "another process" not in bot.output


async def a_day_later(rig, bot):
    await bot.kill()
    rig.skip_time(DAY)
    await bot.start()


async def tokens_die(rig, bot):
    """While the bot still has the match in memory, and believes in them."""
    rig.expire_tokens()


async def killed(rig, bot):
    await bot.restart()


async def test_every_mode_reaches_its_summary_in_every_chat_over_kills_and_days(rig, ledger):
    bot = await rig.start(pictures=False)
    parties = [
        ChatParty.gather(rig, ledger, kind, mode.value, alone=alone)
        for mode in Mode
        for kind in ChatKind
        for alone in (True, False)
        if alone or kind is not ChatKind.BOT_DM
    ]
    plays = {str(party): party.play(rounds=3) for party in parties}
    room = asyncio.Semaphore(AT_ONCE)

    async def click_once(party):
        async with room:
            await anext(plays[str(party)], None)

    async def finish(party):
        while not is_over(party.table):
            await click_once(party)
            if "Slap" in party.table.labels and "Flip" not in party.table.labels:
                await party.shows("Rematch")  # One click has woken it, and it needs no other.

    for gap in [a_day_later, a_day_later, tokens_die, a_day_later, killed, tokens_die] * 2:
        await asyncio.gather(*map(click_once, parties))
        await gap(rig, bot)
    await asyncio.gather(*map(finish, parties))

    for party in parties:
        saved = await party.saved()
        assert (saved.live, saved.guild_id) == (False, -party.chat.id), str(party)
        assert saved.results >= len(party.chat.people), str(party)
        assert round_of(party.table) == saved.replay()[-1], str(party)
        assert party.cards_played or party.mode != "hand" or len(party.chat.people) == 1
    assert any(party.cards_played for party in parties if party.mode == "wild")
    assert any(party.chat.notified for party in parties)
    assert_nothing_went_wrong(rig, bot)


async def test_speed_war_stands_still_from_its_tokens_death_until_a_click(rig, ledger):
    bot = await rig.start(pictures=False)
    party = ChatParty.gather(rig, ledger, ChatKind.DM, "speed")
    await party.deal()
    await party.everyone("Flip")
    await party.shows("Slap")

    rig.expire_tokens()
    await until(lambda: any(call.code == 50027 for call in rig.requests), PATIENCE)
    stopped = await party.saved()
    await asyncio.sleep(FLIP_EVERY + 0.5)

    assert (await party.saved()).lines == stopped.lines
    await party.click(party.chat.people[1], "Slap")
    await party.reaches_round(stopped.replay()[-1] + 1)
    assert not (await party.saved()).moves("slap")  # It was for a flip that is long gone.
    assert_nothing_went_wrong(rig, bot)


async def test_a_members_menu_challenges_them_wherever_they_can_see_it(rig):
    bot = await rig.start()
    ann, bob = rig.member("Ann", has_app=True), rig.member("Bob")
    for kind in (ChatKind.DM, ChatKind.GROUP, ChatKind.SERVER):
        chat = rig.chat(kind, ann, bob)
        rig.menu(ann, chat, "Challenge to War", bob)
        table = await rig.message_in(chat, lambda shown: "Accept" in shown.labels, PATIENCE)
        rig.click(bob, table, "Accept")
        await table.until(lambda shown: "Flip" in shown.labels and shown.picture, PATIENCE)

    hushed = rig.member("Cy", has_app=True, without=Permissions(use_external_apps=True).value)
    chat = rig.chat(ChatKind.SERVER, hushed)
    offer = await private_answer(rig.menu(hushed, chat, "Challenge to War", bob))
    assert offer.now.labels == ["Play the computer"]
    click = rig.click(hushed, offer, "Play the computer")
    answer = await click
    table = await until(
        lambda: next(
            (m for m in (answer.message, *click.follow_ups) if "Flip" in m.now.labels), None
        ),
        PATIENCE,
    )
    rig.click(hushed, table, "Play to the end")
    await table.until(is_over, PATIENCE)
    assert not chat.messages
    assert_nothing_went_wrong(rig, bot)


def on_either_side(rig, ledger, kind, mode):
    """Two chats whose ids, if taken for a server's, would put them on different shards."""
    guild = rig.guilds[1] if kind is ChatKind.SERVER else None
    found = {}
    while len(found) < 2:
        people = rig.member("Ann", has_app=True), rig.member("Bob")
        chat = rig.chat(kind, *people, guild=guild)
        found[(-chat.id >> 22) % 2] = ChatParty(rig, ledger, chat, mode)
    return list(found.values())


async def test_one_process_runs_a_chats_match_and_forget_me_reaches_it_from_another(rig, postgres):
    ledger, odd_server = Ledger(postgres), rig.guild(has_bot=False)
    settings = {"database": postgres, "shard_count": 2}
    even, odd = await asyncio.gather(*(rig.start(**settings, shard_ids=[n]) for n in (0, 1)))
    racing, waiting = (
        [
            party
            for kind in (ChatKind.DM, ChatKind.SERVER)
            for party in on_either_side(rig, ledger, kind, mode)
        ]
        for mode in ("speed", "classic")
    )
    for party in racing + waiting:
        await party.deal()
        await party.everyone("Flip")
    for party in racing:
        await party.reaches_round(2)

    # A start is when a process takes up matches. It must leave the other's alone.
    for restarted, other, kind in ((odd, even, ChatKind.SERVER), (even, odd, ChatKind.DM)):
        await restarted.restart()
        paused = {str(each): each.table for each in racing if each.chat.kind is kind}
        running = [each for each in racing if each.chat.kind is not kind]
        for party, number in [(each, round_of(each.table)) for each in running]:
            await party.reaches_round(number + 1)
            assert party.callers == {other.name}
        for party in (each for each in racing if each.chat.kind is kind):
            assert party.table is paused[str(party)]
            await party.click(party.chat.people[1], "Slap")
        for party in (each for each in racing if each.chat.kind is kind):
            await party.reaches_round(round_of(paused[str(party)]) + 2)

    in_hand = racing + waiting[::2]
    for party in waiting[::2]:
        await party.everyone("Flip")

    async def forget_from_the_other_process(party):
        ann = party.chat.people[0]
        if party.chat.kind is ChatKind.DM:
            elsewhere = rig.chat(ChatKind.SERVER, ann, guild=odd_server)
        else:
            elsewhere = rig.chat(ChatKind.BOT_DM, ann)
        asking = await private_answer(rig.slash(ann, elsewhere, "forget-me"))
        rig.click(ann, asking, "Forget me")
        return (await asking.until(lambda shown: not shown.labels, PATIENCE)).text

    answers = await asyncio.gather(*map(forget_from_the_other_process, racing + waiting))

    assert all(answer.startswith("Done.") for answer in answers), answers
    for party in racing + waiting:
        ann, bob = party.chat.people
        assert not (await party.saved()).live
        for table in ("members", "results", "matches"):
            assert str(ann.id) not in repr(await ledger.rows(f"SELECT * FROM {table}"))
        if party not in in_hand:  # Its process has had no token since it started.
            await party.click(bob, party.table.labels[0])
        await party.shows("Review")
        assert "Ann" not in party.table.text
        assert party.callers == {(even if party.chat.kind is ChatKind.DM else odd).name}
    assert_nothing_went_wrong(rig, even, odd)


async def test_simultaneous_clicks_move_a_waiting_match_or_a_daily_deal_once(rig, either_database):
    ledger = Ledger(either_database)
    bot = await rig.start(database=either_database, pictures=False)
    party = ChatParty.gather(rig, ledger, ChatKind.DM, "classic")
    await party.deal()
    ann, its_id = party.chat.people[0], (await party.saved()).id
    attempt = await private_answer(rig.slash(ann, party.chat, "war daily"))
    await bot.restart()  # Neither is in memory, so every click sets out to load it.
    rig.expire_tokens()
    before = party.table, attempt.now

    await asyncio.gather(
        *(party.click(person, "Flip") for person in party.chat.people * 8),
        *(rig.click(ann, attempt, "Flip") for _ in range(16)),
    )

    for message, was in zip((party.table.message, attempt), before, strict=True):
        flip = was.custom_id("Flip")
        await until(lambda m=message, f=flip: m.now.buttons[0]["custom_id"] != f, PATIENCE)
    assert await bot.terminate() == 0
    duel, daily = sorted(await ledger.matches(), key=lambda saved: saved.id != its_id)
    assert (duel.orders, len(duel.moves("flip")), daily.orders) == (2, 1, 1)
    assert (round_of(party.table), round_of(attempt.now)) == (duel.replay()[-1], daily.replay()[-1])
    assert_nothing_went_wrong(rig, bot)
