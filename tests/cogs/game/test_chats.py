"""A match in a chat that the bot is not in. The rig fails any test that makes a channel call."""

import discord
import pytest

from bot.cli.simulated_chat import Kind
from bot.engine.modes import Mode
from bot.ui.i18n import Languages
from tests.support.chats import DAY, MINUTE, TOKENS_DIE, WITH_FRIENDS
from tests.support.club import labels, said, text_of


@pytest.fixture
def dm(chats):
    return chats.open(Kind.DM)


async def away(chat, seconds, restart):
    await (chat.restart(down_for=seconds) if restart else chat.wait(seconds))


@pytest.mark.parametrize("kind", Kind)
async def test_the_rig_refuses_and_notices_a_channel_call(chats, kind):
    channel = chats.club.env.bot.get_partial_messageable(chats.open(kind).channel.id)
    with pytest.raises(discord.Forbidden):
        await channel.send("Hello")
    assert chats.refused.pop() == f"POST /channels/{channel.id}/messages"


async def test_in_a_dm_one_join_takes_the_challenge_and_deals(dm):
    await dm.slash(dm.alice, "war play", mode="classic")
    assert {"Join", "Start"} & {*labels(dm.table), *labels(dm.table, False)} == {"Join"}
    assert said(await dm.click(dm.alice, "Join"))
    await dm.click(dm.bob, "Join")
    await dm.both("Flip")
    assert (dm.round, len(dm.public())) == (1, 1)


async def test_in_the_bots_dm_a_bare_command_plays_the_computer(chats):
    chat = chats.open(Kind.BOT_DM)
    await chat.slash(chat.alice, "war play")
    await chat.click(chat.alice, "Play to the end")
    assert "Review" in labels(chat.table)


@pytest.mark.parametrize("kind", WITH_FRIENDS)
async def test_every_mode_reaches_its_summary(chats, kind):
    chat = chats.open(kind)
    for mode in Mode:
        await chat.duel(mode=mode.value, rounds=3)
        await chat.both("Play to the end")
        assert chat.over, mode


@pytest.mark.parametrize("kind", WITH_FRIENDS)
async def test_a_challenge_by_name_waits_for_days(chats, kind):
    chat = chats.open(kind)
    await chat.slash(chat.alice, "war play", opponent=chat.bob)
    await chat.wait(2 * DAY)
    await chat.click(chat.bob, "Accept")
    assert "Play to the end" in labels(chat.table)


async def test_a_challenge_that_nobody_took_gives_way_to_a_new_one(dm):
    await dm.slash(dm.alice, "war play", mode="wild")
    await dm.wait(TOKENS_DIE)
    await dm.duel(mode="classic")
    assert dm.sql("SELECT count(*) FROM matches WHERE live") == [(1,)]


@pytest.mark.parametrize("restart", [False, True])
async def test_it_waits_two_weeks_from_each_click_and_sits_nobody_in(dm, restart):
    await dm.duel(mode="classic")
    for played in (1, 2):
        await dm.click(dm.alice, "Flip")
        assert "Waiting for Bob" in dm.text
        mark = dm.mark
        await away(dm, 14 * DAY - MINUTE, restart)
        assert [call for call in dm.calls_since(mark) if "/webhooks" in call.path] == []
        await dm.click(dm.bob, "Flip")
        assert dm.round == played
    await away(dm, 14 * DAY + MINUTE, restart)
    await dm.wait(3_600)
    assert dm.sql("SELECT id FROM matches WHERE live") == []
    old = dm.table
    await dm.click(dm.bob, "Flip")
    assert "Flip" not in labels(next(m for m in dm.public() if m.id == old.id))
    await dm.duel()


@pytest.mark.parametrize("restart", [False, True])
async def test_a_click_mentions_once_whoever_has_been_away_ten_minutes(dm, restart):
    await dm.duel(mode="classic")
    await dm.wait(9 * MINUTE)
    await dm.both("Flip")
    await away(dm, 11 * MINUTE, restart)
    assert dm.pinged() == []
    await dm.click(dm.alice, "Flip")
    assert dm.pinged() == [dm.bob.id]
    assert "your move" in dm.public()[-1].content
    await away(dm, DAY, restart)
    await dm.click(dm.alice, "Flip")
    assert dm.pinged() == [dm.bob.id]
    await dm.click(dm.bob, "Flip")
    await away(dm, DAY, restart)
    await dm.click(dm.bob, "Flip")
    assert dm.pinged() == [dm.bob.id, dm.alice.id]


async def test_a_repeated_click_mentions_someone_who_has_since_gone(dm):
    await dm.duel(mode="classic")
    await dm.click(dm.alice, "Flip")
    await dm.wait(9 * MINUTE)
    await dm.click(dm.alice, "Flip")
    assert dm.pinged() == []
    await dm.wait(2 * MINUTE)
    for _ in range(2):
        await dm.click(dm.alice, "Flip")
    assert dm.pinged() == [dm.bob.id]


@pytest.mark.parametrize("gap", [0, TOKENS_DIE])
@pytest.mark.parametrize("kind", Kind)
async def test_a_lost_table_comes_back_with_war_table(chats, kind, gap):
    chat = chats.open(kind)
    await (chat.duel if chat.bob else chat.solo)(mode="classic")
    chat.env.backend.delete_message(chat.channel.id, chat.table.id)
    await chat.wait(gap)
    await chat.slash(chat.alice, "war table")
    for who in chat.people[:2]:
        await chat.click(who, "Flip")
    assert chat.round == 1


async def test_a_click_on_a_table_that_could_not_be_taken_down_makes_no_move(dm):
    await dm.duel(mode="classic")
    old = dm.table
    await dm.wait(TOKENS_DIE)
    await dm.slash(dm.alice, "war table")
    await dm.both("Flip", times=2)
    clicked = await dm.click(dm.alice, "Flip", old)
    assert "has moved" in text_of(clicked.response)
    await dm.click(dm.bob, "Flip")
    assert (dm.round, "Waiting for Alice" in dm.text) == (2, True)


@pytest.mark.parametrize("restart", [False, True])
async def test_a_card_from_a_panel_shows_on_a_table_after_the_tokens_have_died(dm, restart):
    await dm.duel(mode="hand")
    opener = labels(dm.table)[0]
    panels = [(who, await dm.panel(who, opener)) for who in dm.people]
    for who, panel in panels:
        await away(dm, TOKENS_DIE, restart)
        await dm.click(who, labels(panel)[0], panel)
    assert dm.match.game.rounds == 1
    assert dm.match.table_id == dm.table.id
    assert dm.table.id > panels[-1][1].id


@pytest.mark.parametrize("restart", [False, True])
async def test_resigning_shows_the_summary_after_the_tokens_have_died(dm, restart):
    await dm.duel(mode="classic")
    await dm.both("Flip")
    await away(dm, DAY, restart)
    await dm.resign(dm.bob)
    assert dm.over
    assert "Bob · resigned" in dm.text


@pytest.mark.parametrize("restart", [False, True])
async def test_speed_war_pauses_without_a_token_and_a_click_resumes_it(dm, restart):
    def moves():
        return dm.sql("SELECT count(*) FROM moves")[0][0]

    await dm.duel(mode="speed", rounds=10_000)
    await dm.both("Flip")
    await dm.wait(10)
    assert dm.round > 1
    await (dm.restart() if restart else dm.wait(TOKENS_DIE))
    assert restart or "Paused" in dm.text
    paused, shown = moves(), dm.round
    await dm.wait(DAY)
    assert moves() == paused
    await dm.click(dm.alice, "Slap")
    await dm.wait(10)
    assert dm.round > shown + 1


@pytest.mark.parametrize("restart", [False, True])
async def test_a_time_limit_ends_the_match_at_the_next_click(dm, restart):
    await dm.duel(mode="classic", minutes=20)
    await dm.both("Flip")
    await away(dm, DAY, restart)
    await dm.click(dm.bob, "Flip")
    assert dm.over


async def test_where_replies_are_forced_private_it_says_why_and_offers_the_computer(chats):
    chat = chats.open(Kind.SERVER)
    chat.keep_apps_private()
    for options in ({"opponent": chat.bob}, {}):
        asked = await chat.slash(chat.alice, "war play", **options)
        assert "Use External Apps" in said(asked)
    assert chat.sql("SELECT id FROM matches WHERE live") == []
    await chat.click(chat.alice, "Play the computer", asked.response)
    table = chat.channel.history(viewer=chat.alice)[-1]
    await chat.wait(TOKENS_DIE)
    summary = (await chat.click(chat.alice, "Play to the end", table)).response
    assert ("Review" in labels(summary), chat.public()) == (True, [])


@pytest.mark.parametrize("kind", WITH_FRIENDS)
async def test_the_table_keeps_the_language_of_whoever_opened_it(chats, kind):
    chat = chats.open(kind)
    chat.speak("fr", alice="de")
    chat.t = Languages().of("de")
    await chat.duel(mode="classic")
    await chat.restart(down_for=DAY)
    await chat.slash(chat.bob, "war table")
    await chat.click(chat.bob, "Flip")
    assert chat.t("Play to the end") in labels(chat.table)


async def test_a_match_goes_on_when_its_server_adds_the_bot(chats):
    chat = chats.open(Kind.SERVER)
    await chat.duel(mode="classic", rounds=10)
    await chat.both("Flip")
    table = chat.table
    await chat.add_the_bot()
    await chat.restart(down_for=DAY)
    for who in chat.people[:2]:
        summary = (await chat.click(who, "Play to the end", table)).response
    assert "Review" in labels(summary)
    assert "Seed" in await chat.review(summary=summary)
    assert "Bob" not in await chat.board()
    match_id = text_of(summary).split()[-1]
    assert "holds" in said(await chat.slash(chat.bob, "war verify", match=match_id))
    await chat.click(chat.alice, "Rematch", summary)
    await chat.click(chat.bob, "Accept")
    await chat.both("Play to the end")
    assert "Bob" in await chat.board()


async def test_a_moderator_can_end_a_match_from_before_the_bot_was_added(chats):
    chat = chats.open(Kind.SERVER)
    await chat.duel(mode="classic")
    await chat.add_the_bot()
    moderator = chat.member("Mo", manage_guild=True, manage_messages=True)
    await chat.slash(moderator, "war-admin end")
    assert chat.sql("SELECT id FROM matches WHERE live") == []


@pytest.mark.parametrize("kind", Kind)
async def test_help_rules_the_daily_deal_and_customise_work(chats, kind):
    chat = chats.open(kind)
    home = (await chat.slash(chat.alice, "war help")).response
    await chat.wait(TOKENS_DIE)
    who = chat.people[-1]
    rules = said(await chat.slash(chat.alice, "war rules"))
    assert said(await chat.click(who, "Rules", home)) == rules
    deal = (await chat.click(who, "Daily deal", home)).response
    await chat.wait(TOKENS_DIE)
    await chat.click(who, "Play to the end", deal)
    assert "Play to the end" not in labels(deal)
    assert said(await chat.slash(chat.alice, "war daily"))
    panel = (await chat.click(who, "Customise", home)).response
    await chat.click(who, "Start", panel)
    assert chat.match.venue.is_chat
    assert chat.match.table_id == chat.table.id


@pytest.mark.parametrize("kind", Kind)
async def test_review_and_verify_work_days_later(chats, kind):
    chat = chats.open(kind)
    await chat.solo(rounds=10)
    await chat.click(chat.alice, "Play to the end")
    await chat.restart(down_for=2 * DAY)
    assert "Seed" in await chat.review()
    verdict = await chat.slash(chat.alice, "war verify")
    assert "holds" in text_of((verdict.followups or [verdict.response])[-1])


@pytest.mark.parametrize("kind", Kind)
async def test_what_needs_a_server_stays_there(chats, kind):
    chat = chats.open(kind)
    assert {"war", "leaderboard", "stats", "forget-me"} <= chat.offered()
    assert "war-admin" not in chat.offered()
    assert "server" in said(await chat.slash(chat.alice, "war tournament"))
    assert chat.sql("SELECT id FROM tournaments") == []


@pytest.mark.parametrize("gap", [0, TOKENS_DIE])
async def test_a_member_whose_replies_are_private_cannot_take_the_table_away(chats, gap):
    chat = chats.open(Kind.SERVER)
    await chat.duel(mode="hand")
    table, panel = chat.table, await chat.panel(chat.bob, "My hand")
    chat.keep_apps_private()
    await chat.wait(gap)
    assert "would not let me post" in said(await chat.slash(chat.carol, "war table"))
    await chat.click(chat.bob, labels(panel)[0], panel)
    await chat.click(chat.alice, "Play to the end", table)
    assert (chat.table.id, "The computer plays for Alice" in chat.text) == (table.id, True)


@pytest.mark.parametrize("by", ["card", "Resign"])
async def test_a_time_limit_that_a_private_click_finds_is_shown_to_everyone(dm, by):
    await dm.duel(mode="hand", minutes=20)
    for who in (dm.alice, dm.bob):
        panel = await dm.panel(who, "My hand")
        await dm.click(who, labels(panel)[0], panel)
    asked = (await dm.slash(dm.bob, "war resign")).response if by == "Resign" else panel
    await dm.wait(60 * MINUTE)
    await dm.click(dm.bob, labels(asked)[0], asked)
    assert dm.over


async def test_a_match_from_before_the_bot_was_removed_is_not_the_chats(chats):
    chat, server = chats.open(Kind.SERVER), chats.club.guild.id
    await chat.solo()
    await chats.club.solo()
    await chat.wait(TOKENS_DIE)
    as_a_servers = "json_set(snapshot, '$.place', ?1, '$.venue[0]', ?1)"
    chat.sql(f"UPDATE matches SET guild_id = ?1, snapshot = {as_a_servers}", server)
    table = (await chat.solo()).response
    await chat.click(chat.alice, "Play to the end", table)
    assert "Review" in labels(table)
