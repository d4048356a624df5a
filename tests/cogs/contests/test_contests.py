"""Contests, played through the bot."""

import json
import random
import re
from dataclasses import replace

import msgspec
import pytest

from bot.cli.simulated_chat import Kind
from cogs.contests import screens
from cogs.contests.contest import Attempt, Contest, Plan, Stage, ranked
from tests.support.chats import TOKENS_DIE, WITH_FRIENDS
from tests.support.club import labels, open_club, said, text_of
from tests.support.contests import eager, enter, never, play_deal, play_out, private, skipping

HOUR, DAY = 3_600, 86_400


async def opened(club, who=None, **options):
    return (await club.slash(who or club.alice, "war contest", **options)).response


def score(table):
    return tuple(map(int, re.search(r"Skill (\d+) · (\d+) card", text_of(table)).groups()))


def lines(message):
    found = re.findall(r"(\w+) · Skill (\d+) · (\d+) card", text_of(message))
    return [(name, int(skill), int(cards)) for name, skill, cards in found]


def results(club):
    return [m for m in club.public() if "The contest is over." in text_of(m)]


def seeds(club):
    return [
        s for (plan,) in club.sql("SELECT plan FROM contests") for s in json.loads(plan)["seeds"]
    ]


async def test_everyone_plays_the_same_deal_and_is_ranked_and_mentioned_once(
    either_database, monkeypatch
):
    async with open_club(monkeypatch, database=either_database, pictures=False) as club:
        card = await opened(club, hours=2)
        alices = await enter(club, club.alice, card, eager)
        await club.restart()
        bobs, carols = await enter(club, club.bob, card), await enter(club, club.carol, card)
        assert score(bobs) == score(carols) != score(alices)
        assert "Alice, Bob, Carol" in text_of(card)
        assert "Skill" not in text_of(card)
        assert not club.pinged()

        await club.restart(down_for=3 * HOUR)
        await club.restart()
        scores = {"Alice": score(alices), "Bob": score(bobs), "Carol": score(carols)}
        assert lines(card) == sorted(
            ((n, *s) for n, s in scores.items()), key=lambda s: (-s[1], -s[2])
        )
        assert sorted(club.pinged()) == [club.alice.id, club.bob.id, club.carol.id]
        assert len(results(club)) == 1
        assert "1 contest won" in text_of((await club.slash(club.alice, "stats")).response)
        assert "contest" not in text_of((await club.slash(club.bob, "stats")).response)


async def test_with_an_opponent_it_is_for_those_two_and_ends_when_both_have_played(pictured):
    club = pictured
    card = await opened(club, opponent=club.bob, deals=2)
    assert club.pinged() == [club.bob.id]
    assert "two other players" in said(await club.click(club.carol, "Play", card))
    table = private(await club.click(club.bob, "Play", card))
    await play_deal(club, club.bob, table, never)
    first = score(table)
    await club.click(club.bob, "Next deal", table)
    assert "deal 2 of 2" in text_of(table)
    await play_deal(club, club.bob, table, never)
    together = round((first[0] + score(table)[0]) / 2), first[1] + score(table)[1]
    assert "All deals together: Skill {} · {} cards".format(*together) in text_of(table)
    assert not results(club)

    await enter(club, club.alice, card, eager)
    assert ("Bob", *together) in lines(card)
    assert card.embeds[0].image.url
    assert len(results(club)) == 1


async def test_it_holds_no_channel_and_play_reopens_a_deal_where_it_was(club):
    card = await opened(club)
    table = private(await club.click(club.alice, "Play", card))
    await club.click(club.alice, "To next war", table)
    await club.duel()
    await club.both("Flip")
    await club.restart(down_for=HOUR)
    assert text_of(private(await club.click(club.alice, "Play", card))) == text_of(table)
    await play_out(club, club.alice, table, never)
    assert score(private(await club.click(club.alice, "Play", card))) == score(table)


async def test_no_seed_or_rivals_score_is_shown_too_soon(club):
    card = await opened(club, deals=2)
    alices = await enter(club, club.alice, card)
    bobs = private(await club.click(club.bob, "Play", card))
    await club.review(club.alice, alices)
    for (match_id,) in club.sql("SELECT match_id FROM contest_attempts"):
        for who in (club.alice, club.bob):
            answer = (await club.slash(who, "war verify", match=match_id)).response
            assert not answer.attachments
    assert len(seeds(club)) == 2
    assert not any(seed in club.sent() for seed in seeds(club))
    await play_deal(club, club.bob, bobs, never)
    assert "Ranking" not in labels(bobs)
    assert [name for name, *_ in lines(private(await club.click(club.alice, "Ranking", alices)))]
    assert "Bob" not in said(await club.click(club.alice, "Ranking", alices))
    await club.wait(DAY)
    assert seeds(club)[-1] in await club.review(club.alice, alices)


async def test_a_deal_that_is_skipped_or_finished_late_is_unranked(club):
    card = await opened(club, hours=1)
    await enter(club, club.alice, card)
    assert "unranked" in text_of(await enter(club, club.bob, card, skipping))
    late = private(await club.click(club.carol, "Play", card))
    await club.wait(HOUR + 1)
    await play_out(club, club.carol, late, eager)
    assert "does not count" in text_of(late)
    assert [name for name, *_ in lines(card)] == ["Alice"]
    assert sorted(club.pinged()) == [club.alice.id, club.bob.id]


async def test_playing_alone_wins_nothing(club):
    await enter(club, club.alice, await opened(club))
    await club.wait(DAY + 1)
    assert "contest" not in text_of((await club.slash(club.alice, "stats")).response)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"mode": "classic"}, "that game has none"),
        ({"mode": "speed"}, "that game has none"),
        *(({"deals": n}, "from 1 to 5") for n in (0, 6)),
        *(({"hours": n}, "from 1 to 168") for n in (0, 169)),
        ({"name": "Mine"}, "Manage Events"),
        ({"weekly": True}, "Manage Events"),
    ],
)
async def test_what_cannot_be_a_contest_is_refused_with_the_reason(club, options, words):
    assert words in said(await club.slash(club.alice, "war contest", **options))
    assert not club.sql("SELECT * FROM contests")


async def test_a_servers_usual_game_is_played_if_it_has_choices_and_never_against_a_clock(club):
    await club.slash(club.admin, "war-admin settings", mode="classic")
    assert "Wild" in (await opened(club)).embeds[0].footer.text
    await club.slash(club.admin, "war-admin settings", mode="hand", minutes=1)
    table = private(await club.click(club.bob, "Play", await opened(club)))
    await club.wait(600)
    await play_out(club, club.bob, table, eager)
    assert 0 <= score(table)[0] <= 100


async def test_a_members_open_contests_are_limited_until_one_is_cancelled(club):
    cards = [await opened(club) for _ in range(5)]
    assert "5 contests open" in said(await club.slash(club.alice, "war contest"))
    await club.click(club.bob, "Play", cards[0])
    assert "Manage Events" in said(await club.click(club.alice, "Cancel", cards[0]))
    assert "Manage Events" in said(await club.click(club.bob, "Cancel", cards[1]))
    for who, card in ((club.admin, cards[0]), (club.alice, cards[1])):
        await club.click(who, "Call it off", private(await club.click(who, "Cancel", card)))
        assert "called off" in text_of(card)
    assert "Play" in labels(await opened(club))


@pytest.mark.parametrize("mode", ["hand", "classic"])
async def test_a_lapsed_challenge_offers_its_two_players_one_contest(club, mode):
    await club.slash(club.alice, "war play", opponent=club.bob, mode=mode)
    await club.wait(301)
    await club.restart()
    lapsed = club.table
    assert "two other players" in said(await club.click(club.carol, "Play at any hour", lapsed))
    card = (await club.click(club.bob, "Play at any hour", lapsed)).response
    assert ("Wild" in card.embeds[0].footer.text) == (mode == "classic")
    table = private(await club.click(club.alice, "Play at any hour", lapsed))
    await play_out(club, club.alice, table, eager)
    await enter(club, club.bob, card, eager)
    assert len(lines(card)) == 2


async def test_a_weekly_one_keeps_its_local_hour_adds_up_a_league_and_falls_silent(club):
    await club.skip_to(2027, 3, 26, 19)
    await club.slash(club.admin, "war-admin settings", time_zone="Europe/Berlin")
    card = await opened(club, club.admin, name="*Friday* @everyone", weekly=True, hours=3)
    first = score(await enter(club, club.bob, card))[0]
    await club.skip_to(2027, 4, 2, 17, 59)
    assert "week 2" not in text_of(club.public()[-1])
    await club.wait(120)  # The clocks have gone forward.
    await club.restart()
    [card] = [m for m in club.public() if "week 2" in text_of(m)]
    assert "@everyone" not in text_of(card)
    second = score(await enter(club, club.bob, card))[0]
    await club.wait(3 * HOUR)
    assert f"Bob · {first + second} point" in text_of(club.public()[-2])
    assert len(set(seeds(club))) == 3
    await club.wait(40 * DAY)
    weeks = {int(week) for m in club.public() for week in re.findall(r"week (\d+)", text_of(m))}
    assert weeks == {1, 2, 3, 4, 5}


async def test_an_organiser_stops_a_weekly_one_from_its_last_card(club):
    card = await opened(club, club.admin, weekly=True, hours=1)
    await club.wait(HOUR + 1)
    assert "Manage Events" in said(await club.click(club.bob, "Stop repeating", card))
    asked = private(await club.click(club.admin, "Stop repeating", card))
    await club.click(club.admin, "Stop repeating", asked)
    await club.wait(8 * DAY)
    assert not labels(card)
    assert not any("week 2" in text_of(m) for m in club.public())


async def test_it_ends_though_discord_refuses_every_call_and_the_next_click_tells_it(club):
    card = await opened(club, hours=1)
    await enter(club, club.bob, card)
    with club.lagging():
        await club.wait(2 * HOUR)
    assert club.sql("SELECT stage FROM contests") == [("ended",)]
    await club.click(club.carol, "Play", card)
    await club.click(club.carol, "Ranking", card)
    assert [name for name, *_ in lines(card)] == ["Bob"]
    assert len(results(club)) == 1


async def test_a_deleted_card_comes_back_and_a_deleted_channel_ends_a_league(club):
    card = await opened(club, club.admin, weekly=True)
    table = private(await club.click(club.bob, "Play", card))
    club.env.backend.delete_message(club.channel.id, card.id)
    await play_out(club, club.bob, table, never)
    assert "Bob" in text_of(club.public()[-1])
    club.env.backend.delete_channel(club.channel.id)
    await club.wait(9 * DAY)
    assert not club.sql("SELECT id FROM contests WHERE stage IN ('open', 'waiting')")


@pytest.mark.parametrize("kind", WITH_FRIENDS)
async def test_in_a_chat_the_next_click_brings_the_card_up_to_date(chats, kind):
    chat = chats.open(kind)
    card = await opened(chat, hours=1)
    await enter(chat, chat.alice, card)
    assert "Alice" in text_of(card)
    table = private(await chat.click(chat.bob, "Play", card))
    await chat.wait(TOKENS_DIE)
    await play_out(chat, chat.bob, table, eager)
    await chat.restart(down_for=0 if kind is Kind.DM else HOUR)
    assert not lines(card)
    await chat.click(chat.alice, "Play", card)
    await chat.click(chat.bob, "Ranking", table)
    assert len(lines(card)) == 2
    assert sorted(chat.pinged()) == sorted([chat.alice.id, chat.bob.id])


async def test_a_forgotten_player_leaves_no_trace_and_gets_no_second_attempt(club):
    won = await opened(club, club.bob, opponent=club.alice)
    await enter(club, club.bob, won, eager)
    await enter(club, club.alice, won)
    card = await opened(club, club.bob)
    await enter(club, club.bob, card)
    await club.click(club.bob, "Play", await opened(club, opponent=club.bob))
    await club.confirm(club.bob, "forget-me")
    assert club.traces_of(club.bob) == []
    assert "Bob" not in text_of(card)
    assert "had your attempt" in said(await club.click(club.bob, "Play", card))
    assert club.traces_of(club.bob) == []


@pytest.mark.parametrize("command", ["reset-leaderboard", "remove-player"])
async def test_taking_a_member_off_the_boards_takes_their_wins(club, command):
    card = await opened(club, opponent=club.bob)
    await enter(club, club.alice, card, eager)
    await enter(club, club.bob, card)
    [(winner,)] = club.sql("SELECT winner_id FROM contests")
    who = club.alice if winner == club.alice.id else club.bob
    await club.confirm(
        club.admin, f"war-admin {command}", **{"player": who} if "player" in command else {}
    )
    assert "contest" not in text_of((await club.slash(who, "stats")).response)


async def test_old_attempts_are_pruned_and_their_scores_stay(club):
    card = await opened(club)
    await enter(club, club.alice, card)
    await club.click(club.bob, "Play", card)
    await opened(club)
    await club.restart(down_for=3 * DAY)
    assert club.traces_of(club.bob) == []
    await club.restart(down_for=(club.config.keep_moves_days + 9) * DAY)
    assert club.sql("SELECT count(*) FROM matches") == [(0,)]
    assert club.sql("SELECT count(*) FROM contests") == [(1,)]
    assert len(lines(private(await club.click(club.bob, "Ranking", card)))) == 1


@pytest.mark.parametrize("plan", ["", "{", "[]", '{"venue":1}'])
async def test_a_damaged_contest_is_over(club, faulty, plan):
    card = await opened(club)
    club.sql("UPDATE contests SET plan = ?", plan)
    assert "is over" in said(await club.click(club.bob, "Play", card))


def test_places_follow_skill_then_cards_and_equals_share_one():
    chance = random.Random(1)
    attempts = [
        Attempt(n, 0, "", None, chance.randrange(4), chance.randrange(3)) for n in range(60)
    ]
    for each in (ranking := ranked(attempts, 1)):
        assert each.place == 1 + sum(other[3:] > each[3:] for other in ranking)


async def test_its_messages_fit_discords_limits_with_hundreds_of_the_longest_names(club):
    await opened(club)
    [(stored,)] = club.sql("SELECT plan FROM contests")
    plan = msgspec.json.decode(stored, type=Plan)
    attempts = [Attempt(10**18 + n, 0, "_" * 29 + f"{n:03}", None, n % 101, 52) for n in range(250)]
    ended = Contest("C", "C", plan, 1, stage=Stage.ENDED, attempts=attempts)
    t, league = club.t, ended.ranking
    told = [screens.result(t, ended, part) for part in range(screens.results_to_tell(ended))]
    assert [user for frame in told for user in frame.pings] == [a.user_id for a in attempts]
    cards = [
        screens.card(t, each, league, None) for each in (ended, replace(ended, stage=Stage.OPEN))
    ]
    for frame in [*told, *cards, screens.ranking(t, ended, league, 10**18, 0)]:
        [embed] = frame.embeds
        assert len(frame.content) <= 2_000
        assert len(embed.description) <= 4_096
        assert all(len(field.value) <= 1_024 for field in embed.fields)
