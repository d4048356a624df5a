"""/stats through its menu: what each page tells, and to whom."""

import random
import re
from collections import Counter
from statistics import mean

import pytest
from sqlalchemy import insert

from bot.cli.simulated_chat import Kind
from bot.storage import schema
from cogs.profile.screens import Page
from cogs.standings.queries import careers
from tests.support.chats import open_chats
from tests.support.club import buttons_of, open_club, said, text_of
from tests.support.profiles import profile_page, whole_profile
from tests.support.rule_pages import turn_to

DAY = 86_400
MODES = {"classic": "Classic War", "wild": "Wild Card War"}

pytestmark = pytest.mark.usefixtures("any_length_is_rated")


def records(text):
    found = re.findall(r"(.+) · (\d+) wins?, (\d+) loss", text)
    return {name: (int(wins), int(losses)) for name, wins, losses in found}


def reviews(message):
    return [each.label for each in buttons_of(message) if ":review:" in each.custom_id]


async def test_every_page_equals_a_separate_tally(either_database, monkeypatch):
    monkeypatch.setattr(careers, "SAVED_AFTER", 3)
    async with open_club(monkeypatch, database=either_database, pictures=False) as club:
        chance, played = random.Random(5), []
        people = {"Alice": club.alice, "Bob": club.bob, "Carol": club.carol}
        for _ in range(10):
            played.append((*chance.sample(list(people), 2), chance.choice(list(MODES))))
            await club.beat(people[played[-1][0]], people[played[-1][1]], played[-1][2])
        wins = Counter(winner for winner, _, _ in played)
        for name, who in people.items():
            own = [(w == name, b if w == name else w, m) for w, b, m in played if name in (w, b)]
            count, runs = Counter(own), "".join("LW"[won] for won, _, _ in own).split("L")

            def tally(part, key, count=count):
                return tuple(
                    sum(n for each, n in count.items() if each[0] == won and each[part] == key)
                    for won in (True, False)
                )

            overview = text_of((await club.slash(who, "stats")).response)
            assert re.search(rf"\n{wins[name]} wins?, {len(own) - wins[name]} loss", overview)
            assert f"#{1 + sum(n > wins[name] for n in wins.values())} on the" in overview
            assert f"is {len(runs[-1])}, and your best is {max(map(len, runs))}." in overview
            rated = sum(mode == "wild" for _, _, mode in own)
            assert ("Provisional" in overview) == (0 < rated < 5)
            modes, rivals, recent = [
                text_of(await profile_page(club, who, page))
                for page in ("modes", "rivals", "recent")
            ]
            assert records(modes) == {MODES[mode]: tally(2, mode) for _, _, mode in own}
            assert records(rivals) == {rival: tally(1, rival) for _, rival, _ in own}
            assert re.findall(r"(Won|Lost) · (.+)\n(\w+) · ", recent) == [
                ("Won" if won else "Lost", MODES[mode], rival) for won, rival, mode in own[::-1][:5]
            ]


async def test_skill_is_of_this_servers_last_30_days_and_of_no_open_contest(
    either_database, monkeypatch
):
    async with open_club(monkeypatch, database=either_database) as club:
        chance, today, who = random.Random(9), int(club.now // DAY), {"user_id": club.alice.id}
        here, there, counted = club.guild.id, 5, {"Daily deal": [], "Contest": []}
        async with club.env.bot.database.write() as connection:

            async def add(table, **row):
                await connection.execute(insert(table), row)

            for guild_id in (here, there):
                await add(schema.servers, guild_id=guild_id)
            for ago in range(40):
                day, skill = today - ago, chance.choice([None, *range(0, 101, 20)])
                place, late = chance.choice([here, here, there]), ago % 7 == 3
                stage = chance.choice(["ended", "ended", "open", "cancelled"])
                await add(schema.daily_attempts, **who, day=day, score=30, skill=skill)
                entry = {"guild_id": place, "day": day, "shared": False, "late": late}
                await add(schema.daily_entries, **who, **entry)
                contest = {"guild_id": place, "series": "", "plan": "", "stage": stage, "seq": 0}
                contest |= {"ends_at": club.now + DAY, "told": 0, "settled": True, "spent": ""}
                await add(schema.contests, id=str(ago), **contest)
                attempt = {"deal": 0, "name": "Alice", "skill": skill, "ended_at": day * DAY}
                await add(schema.contest_attempts, **who, contest_id=str(ago), **attempt)
                if ago < 30 and place == here and skill is not None:
                    counted["Daily deal"] += [skill] * (not late)
                    counted["Contest"] += [skill] * (stage == "ended")
        page = await profile_page(club, club.bob, "skill", player=club.alice)
        for kind, skills in counted.items():
            summed_up = f"{len(skills)} deals, average {round(mean(skills))}, best {max(skills)}"
            assert f"{kind}\n{summed_up}" in text_of(page)
        assert "Alice" in text_of(page)
        assert page.embeds[0].image.url


async def test_the_menu_works_after_a_restart_and_the_picture_goes_with_its_page(
    either_database, monkeypatch
):
    async with open_club(monkeypatch, database=either_database) as club:
        await club.beat(club.alice, club.bob, "wild")
        profile = (await club.slash(club.carol, "stats", player=club.alice)).response
        before = text_of(profile)
        assert profile.embeds[0].image.url
        await club.restart()
        await turn_to(club.carol, profile, "rivals")
        assert "### Alice\n" in text_of(profile)
        assert not profile.embeds[0].image.url
        await turn_to(club.carol, profile, "overview")
        assert (text_of(profile), bool(profile.embeds[0].image.url)) == (before, True)


async def test_someone_elses_menu_gives_a_private_copy_which_turns_in_place(club):
    await club.beat(club.alice, club.bob)
    profile = (await club.slash(club.alice, "stats")).response
    before = text_of(profile)
    copy = await turn_to(club.bob, profile, "rivals")
    assert copy.ephemeral
    assert records(text_of(copy)) == {"Bob": (1, 0)}
    await turn_to(club.bob, copy, "overview")
    assert "Their streak is 1" in text_of(copy)
    assert text_of(profile) == before


async def test_a_recent_match_has_its_review_for_as_long_as_its_moves_are_kept(club):
    await club.beat(club.alice, club.bob)
    await club.wait(31 * DAY)
    await club.beat(club.carol, club.alice)
    page = await profile_page(club, club.alice, "recent")
    assert "2 🏆 Won · Classic War\nBob" in text_of(page)
    assert reviews(page) == ["Review 1"]
    ((latest,),) = club.sql("SELECT match_id FROM results ORDER BY id DESC LIMIT 1")
    assert f"Review of match {latest}" in said(await club.click(club.bob, "Review 1", page))


async def test_an_excluded_member_has_no_rank_and_holds_nobody_down(club):
    for winner in (club.alice, club.alice, club.bob):
        await club.beat(winner, club.carol)
    assert "#2 on the leaderboard" in await whole_profile(club, club.bob)
    await club.confirm(club.admin, "war-admin exclude", player=club.alice)
    assert "on the leaderboard" not in await whole_profile(club, club.bob, player=club.alice)
    assert "#1 on the leaderboard" in await whole_profile(club, club.bob)


async def test_a_newcomer_is_told_on_every_page_how_to_fill_it(club):
    for page in Page:
        text = text_of(await profile_page(club, club.alice, page.value))
        assert re.search("/war (play|daily)|Try next", text), page


async def test_a_profile_that_is_still_in_the_channel_does_not_name_someone_forgotten(club):
    await club.beat(club.alice, club.bob)
    profile = (await club.slash(club.carol, "stats", player=club.alice)).response
    await club.confirm(club.alice, "forget-me")
    for page in Page:
        await turn_to(club.carol, profile, page.value)
        assert "Alice" not in text_of(profile)
    assert "Alice" not in await whole_profile(club, club.bob)


async def test_a_chat_has_every_page(either_database, monkeypatch):
    async with open_chats(monkeypatch, database=either_database) as chats:
        dm = chats.open(Kind.DM)
        await dm.beat(dm.alice, dm.bob)
        assert records(await whole_profile(dm, dm.alice)) == {"Classic War": (1, 0), "Bob": (1, 0)}
