"""The daily deal's board, rank and Share, which go by skill."""

import re

import pytest
from sqlalchemy import insert

from bot.storage import servers
from bot.storage.members import enrol
from bot.storage.schema import daily_attempts, daily_entries
from tests.cogs.daily.test_daily import DAY, finish, opened, play_out, score
from tests.support.club import labels, open_club, text_of

FIRST_OF_MARCH = 21_974  # 2030.


@pytest.fixture
async def club(either_database, monkeypatch):
    async with open_club(monkeypatch, database=either_database, pictures=False) as club:
        await club.skip_to(2030, 3, 29, 12)
        yield club


async def store(club, who, days, skill, cards):
    """Finished attempts on these days of March. With no skill, as older releases left them."""
    async with club.env.bot.database.write() as connection:
        await servers.ensure(connection, club.guild.id)
        await enrol(connection, club.guild.id, {who.id: who.name})
        for day in days:
            key = {"user_id": who.id, "day": FIRST_OF_MARCH + day - 1}
            await connection.execute(insert(daily_attempts), key | {"skill": skill, "score": cards})
            entry = key | {"guild_id": club.guild.id, "shared": False}
            await connection.execute(insert(daily_entries), entry)


async def lines(club, **options):
    return re.findall(r"^(?:[🥇🥈🥉]|#\d).*", await club.board(by="daily", **options), re.M)


async def test_skill_ranks_cards_break_ties_and_attempts_from_before_skill_come_last(club):
    dave, erin = club.member("Dave"), club.member("Erin")
    scores = [(club.alice, 80, 10), (club.bob, 80, 30), (club.carol, None, 52)]
    for who, skill, cards in [*scores, (dave, 0, 5), (erin, 80, 10)]:
        await store(club, who, [29], skill, cards)
    assert await lines(club) == [
        "🥇 Bob · Skill 80 · 30 cards",
        "🥈 Alice · Skill 80 · 10 cards",
        "🥈 Erin · Skill 80 · 10 cards",
        "#4 Dave · Skill 0 · 5 cards",
        "#5 Carol · 52 cards",
    ]


async def test_a_month_adds_up_the_best_20_days_and_other_periods_every_day(club):
    await store(club, club.alice, range(1, 5), None, 50)
    await store(club, club.alice, range(5, 15), 10, 2)
    await store(club, club.alice, range(15, 30), 50, 1)
    await store(club, club.bob, range(1, 11), 81, 1)
    month = ["🥇 Bob · Skill 810 · 10 cards", "🥈 Alice · Skill 800 · 25 cards"]
    assert await lines(club, period="month") == await lines(club, season="2030-03") == month
    assert "best 20 days" in await club.board(by="daily", period="month")
    assert (await lines(club, period="all"))[0] == "🥇 Alice · Skill 850 · 235 cards ▲1"
    assert await lines(club, period="week") == ["🥇 Alice · Skill 250 · 5 cards"]


async def test_the_result_gives_the_rank_and_the_skill_that_the_board_has(club):
    await store(club, club.bob, [29], 100, 52)
    await store(club, club.carol, [29], None, 52)
    table = await opened(club, club.alice)
    await club.click(club.alice, "Flip", table)
    await club.restart()
    await play_out(club, club.alice, table)
    assert "Your rank here so far: 2 of 3." in text_of(table)
    assert (await lines(club))[1].startswith(f"🥈 Alice · {score(table)}")
    await club.restart()
    assert text_of(await opened(club, club.alice)) == text_of(table)


async def test_an_attempt_that_the_computer_finished_counts_only_for_the_streak(club):
    table = await opened(club, club.alice)
    await club.click(club.alice, "Play to the end", table)
    assert all(words in text_of(table) for words in ("unranked", "streak: 1"))
    assert "Your rank" not in text_of(table)
    assert await lines(club) == await lines(club, period="month") == []


async def test_what_is_shared_is_the_strip_and_opens_the_deal_of_the_day_it_is_clicked(club):
    result = await finish(club, club.alice)
    await club.click(club.alice, "Share", result)
    (shared,) = club.public()
    before = text_of(shared)
    assert re.findall("[🟩🟨🟥]", before) == re.findall("[🟩🟨🟥]", text_of(result)) != []
    await club.restart(down_for=DAY)
    table = (await club.click(club.bob, "Play today's deal", shared)).response
    assert (table.ephemeral, "30 March" in text_of(table)) == (True, True)
    assert "To next war" in labels(table)
    assert [text_of(each) for each in club.public()] == [before]
