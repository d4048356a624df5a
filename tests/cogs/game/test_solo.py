"""A match against computers alone is in nobody's way, and waits a week."""

import gc

import pytest

from tests.support.club import buttons_of, labels, open_club, said, text_of
from tests.support.knockout import Knockout

DAY, AWAY = 86_400, 1_000


async def alone(club, who, **options):
    options = {"opponent": club.computer, "mode": "classic", **options}
    return (await club.slash(who, "war play", **options)).response


def in_memory(club):
    gc.collect()
    core = club.env.bot.core
    ids = [id for (id,) in club.sql("SELECT id FROM matches WHERE live")]
    return [id for id in ids if core.live.get(id) or core.presenter.is_painting(id)]


def is_live(table):
    return "Play to the end" in labels(table)


@pytest.mark.parametrize("duel_first", [False, True])
async def test_several_people_play_alone_beside_a_match_between_others(club, duel_first):
    if duel_first:
        await club.duel(mode="classic")
    tables = {who: await alone(club, who) for who in (club.alice, club.carol)}
    if not duel_first:
        await club.duel(mode="classic")
    await club.restart()
    for who, table in tables.items():
        await club.click(who, "Flip", table)
        assert "Round 1" in text_of(table)
    assert "not in this match" in said(await club.click(club.bob, "Flip", tables[club.carol]))
    assert len(club.match.people) == 2


async def test_a_lobby_that_starts_with_only_computers_frees_its_channel(club):
    await club.lobby([club.alice], computers=2)
    await club.lobby([club.bob], computers=1)
    await club.slash(club.alice, "war play")
    await club.click(club.alice, "Add computer")
    assert "already have a match" in said(await club.click(club.alice, "Start"))
    await club.click(club.carol, "Join")
    await club.click(club.alice, "Start")
    assert len(club.env.bot.core.live.matches) == 3


@pytest.mark.parametrize("away", [0, AWAY])
async def test_asking_again_offers_to_go_on(club, away):
    first = await alone(club, club.alice)
    for _ in range(3):
        await club.click(club.alice, "Flip", first)
    was = first.embeds[0].title
    await club.wait(away)
    offer = await alone(club, club.alice)
    assert (offer.ephemeral, labels(offer)) == (True, ["Go on", "Start over"])
    await club.click(club.alice, "Go on", offer)
    assert [message.embeds[0].title for message in club.public()] == [was]
    assert club.match.table_id == club.table.id != first.id


@pytest.mark.parametrize("by_rematch", [False, True])
async def test_starting_over_resigns_only_the_match_that_was_asked_about(club, by_rematch):
    finished = await alone(club, club.alice, rounds=10)
    await club.click(club.alice, "Play to the end", finished)
    old = await alone(club, club.alice)
    if by_rematch:
        offer = (await club.click(club.alice, "Rematch", finished)).response
    else:
        offer = await alone(club, club.alice, rounds=10)
    await club.click(club.alice, "Start over", offer)
    new = club.match
    assert ("resigned" in text_of(old), new.rules.rounds) == (True, 10)
    assert "Go on" in labels((await club.click(club.alice, "Start over", offer)).response)
    assert "is over" in said(await club.click(club.alice, "Go on", offer))
    assert club.match.id == new.id


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("mode", ["classic", "wild", "hand"])
@pytest.mark.slow
async def test_left_alone_it_leaves_memory_in_silence_and_a_click_wakes_it(club, mode, restart):
    table, mark = await alone(club, club.alice, mode=mode), club.mark
    await club.wait(AWAY)
    assert (club.calls_since(mark), in_memory(club)) == ([], [])
    await (club.restart(down_for=6 * DAY) if restart else club.wait(6 * DAY))
    assert "not in this match" in said(await club.click(club.bob, "Play to the end", table))
    assert in_memory(club) == []
    await club.alice.click(table, custom_id=buttons_of(table)[0].custom_id)
    assert club.match.game.rounds == 1
    await club.restart()
    await club.wait(6 * DAY)
    assert is_live(table)


@pytest.mark.parametrize("restart", [False, True])
async def test_each_closes_a_week_after_its_last_click(club, restart):
    first = await alone(club, club.alice)
    await club.wait(3_600)
    second = await alone(club, club.bob)
    await club.wait(AWAY)
    nearly = 7 * DAY - 3_600 - AWAY - 60
    await (club.restart(down_for=nearly) if restart else club.wait(nearly))
    assert [is_live(first), is_live(second)] == [True, True]
    await club.wait(120)
    assert ["Nobody was playing" in text_of(first), is_live(second)] == [True, True]
    await club.wait(3_600)
    assert club.sql("SELECT live, solo_id, snapshot FROM matches") == [(0, 0, None)] * 2


async def test_a_speed_war_stops_turning_cards_while_it_rests(club):
    table = await alone(club, club.alice, mode="speed", rounds=10_000, level="easy")
    await club.click(club.alice, "Flip", table)
    club.sql("UPDATE matches SET snapshot = json_set(snapshot, '$.last_click', ?)", club.now - 890)
    await club.restart()
    await club.wait(30)
    stopped_at, mark = table.embeds[0].title, club.mark
    await club.wait(60)
    assert (club.calls_since(mark), in_memory(club)) == ([], [])
    await club.click(club.alice, "Slap", table)
    await club.wait(10)
    assert table.embeds[0].title != stopped_at


async def test_a_time_limit_still_ends_it(club):
    table = await alone(club, club.alice, minutes=30)
    await club.click(club.alice, "Flip", table)
    await club.wait(30 * 60 + 5)
    assert "Rematch" in labels(table)


@pytest.mark.parametrize("away", [0, AWAY])
async def test_table_resign_and_verify_mean_your_own_match_first(club, away):
    await alone(club, club.carol, rounds=20)
    await alone(club, club.alice, rounds=30)
    carols = club.env.bot.core.live.of_member(club.carol.id)[0]
    await club.wait(away)
    await club.duel(rounds=40)
    for who, limit in [(club.carol, 20), (club.alice, 40), (club.admin, 40)]:
        await club.slash(who, "war table")
        assert club.table.embeds[0].title.endswith(f"of {limit}")
    assert carols.view().seed_hash[:32] in said(await club.slash(club.carol, "war verify"))
    await club.resign(club.bob)
    await club.resign(club.carol)
    await club.resign(club.alice)
    assert carols.id in said(await club.slash(club.carol, "war verify"))
    assert carols.id not in said(await club.slash(club.bob, "war verify"))


async def test_a_moderator_clears_the_channel_and_first_the_match_that_holds_it(club):
    resting = await alone(club, club.alice)
    await club.wait(AWAY)
    awake = await alone(club, club.carol)
    await club.duel()
    assert "go on" in said(await club.slash(club.admin, "war-admin end"))
    assert [is_live(resting), is_live(awake)] == [True, True]
    asked = (await club.slash(club.admin, "war-admin end")).response  # One has been put aside.
    assert [is_live(resting), is_live(awake)] == [True, True]
    await club.click(club.admin, "End match", asked)
    assert "2 matches" in text_of(asked)
    assert all("A moderator ended" in text_of(table) for table in (resting, awake))
    assert "no match" in said(await club.slash(club.admin, "war-admin end"))


async def test_beside_a_tournament_a_moderator_is_asked_which_to_end(club):
    knockout = await Knockout(club, 3).sign_up()
    table = await alone(club, club.alice)
    asked = await club.slash(club.admin, "war-admin end")
    assert is_live(table)
    await club.click(club.admin, "End match", asked.followups[-1])
    assert not is_live(table)
    assert "Join" in labels(knockout.message)


async def test_each_deleted_table_comes_back(club):
    tables = [await alone(club, who) for who in (club.alice, club.bob)]
    for table in tables:
        await club.admin.delete(table)
    assert len([message for message in club.public() if is_live(message)]) == 2


async def test_a_player_is_forgotten_from_a_match_that_rests(club):
    table = await alone(club, club.alice)
    await club.wait(AWAY)
    await club.confirm(club.alice, "forget-me")
    assert (club.traces_of(club.alice), "Alice" in text_of(table)) == ([], False)


async def test_it_rests_wakes_and_closes_on_either_database(either_database, monkeypatch):
    async with open_club(monkeypatch, database=either_database, pictures=False) as club:
        await alone(club, club.alice)
        await club.wait(AWAY)
        await club.click(club.alice, "Go on", await alone(club, club.alice))
        await club.wait(AWAY)
        await club.restart(down_for=8 * DAY)
        await club.wait(5)
        assert "Table closed" in club.text
        assert "no match" in said(await club.slash(club.alice, "war table"))


async def test_someone_with_no_match_of_their_own_means_the_one_that_they_are_watching(club):
    await club.click(club.bob, "Play to the end", await alone(club, club.bob, rounds=10))
    await alone(club, club.alice, rounds=30)
    assert "The last result" in said(await club.slash(club.bob, "war table"))
    assert "of 30" in text_of((await club.slash(club.carol, "war table")).response)
    assert club.match.view().seed_hash in said(await club.slash(club.carol, "war verify"))
    await club.slash(club.admin, "war-admin save-variant", name="Thirty")
    assert "of 30" in text_of(await alone(club, club.bob, variant="Thirty"))


async def test_someone_who_is_out_of_the_channels_match_means_their_own(club):
    table = await alone(club, club.alice)
    await club.lobby([club.alice, club.bob, club.carol])
    await club.resign(club.alice)
    assert is_live(table)
    await club.resign(club.alice)
    assert (is_live(table), len(club.match.people)) == (False, 3)


async def test_a_variant_is_saved_from_the_channels_latest_match_whoever_played_it(club):
    await club.rated(club.bob, club.carol)
    await club.wait(1)
    await club.click(club.alice, "Play to the end", await alone(club, club.alice, rounds=30))
    await club.slash(club.admin, "war-admin save-variant", name="Thirty")
    assert "of 30" in text_of(await alone(club, club.bob, variant="Thirty"))
