"""Nobody is left waiting: pings, calls back to the table, and lobbies that go on."""

import discord
import pytest

from bot.engine.chance import fingerprint
from tests.support import phases
from tests.support.club import labels, said, text_of


def beside_the_table(club):
    ours = [message for message in club.public() if message.author.id == club.computer.id]
    return [text_of(message) for message in ours if not message.embeds]


async def bury(club, messages=5):
    for _ in range(messages):
        await club.carol.send(club.channel, "chatter")


async def test_laying_a_wild_starts_the_clock_of_whoever_may_answer(club):
    await club.duel("2S 3S 4S", "9H 4H 5H", holding=("QS", "KH"))
    await club.both("Flip")
    await club.play_card(club.alice, "Q♠")
    await club.wait(61)
    assert club.pinged()[1:] == [club.bob.id]
    await club.wait(60)
    assert "The computer plays for Bob" in club.text


@pytest.mark.parametrize("phase", phases.WAITING)
async def test_whoever_stayed_is_called_back_until_they_come(club, phase):
    await phase(club)
    await club.wait(121)
    (call,) = beside_the_table(club)
    assert call.startswith(f"{club.alice.mention} The computer has sat in for Bob")
    if phase is phases.pick:
        panel = await club.panel(club.alice, "My hand")
        await club.click(club.alice, labels(panel)[0], panel)
    else:
        await club.click(club.alice, "Flip")
    assert beside_the_table(club) == []


async def test_a_match_that_the_computer_finishes_for_an_absentee_tells_whoever_stayed(club):
    await club.duel()
    await club.click(club.bob, "Flip")
    await club.click(club.alice, "Play to the end")
    await club.wait(121)
    (call,) = beside_the_table(club)
    assert f"The result is at {club.table.jump_url}" in call
    assert club.pinged()[1:] == [club.bob.id, club.alice.id]


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("how", ["Flip", "Wild cards", "Play to the end", "resign", "end"])
async def test_the_idle_ping_comes_down_however_it_is_answered(club, how, restart):
    await club.duel()
    await club.click(club.alice, "Play to the end")
    await club.wait(61)
    assert len(beside_the_table(club)) == 1
    if restart:
        await club.restart()
    if how == "end":
        await club.slash(club.admin, "war-admin end")
    else:
        await (club.resign(club.bob) if how == "resign" else club.click(club.bob, how))
    assert beside_the_table(club) == []


async def test_a_rematch_straight_after_a_match_notifies_the_other_player(club):
    await club.beat(club.alice, club.bob)
    await club.click(club.alice, "Rematch")
    assert club.pinged() == [club.bob.id, club.bob.id]


@pytest.mark.parametrize(("chatter", "told"), [(0, False), (2, False), (5, True)])
async def test_a_match_that_ends_on_a_buried_table_says_so_below(club, chatter, told):
    await club.duel()
    await bury(club, chatter)
    await club.both("Play to the end")
    assert [club.table.jump_url in call for call in beside_the_table(club)] == [True] * told
    assert club.pinged()[1:] == [club.alice.id] * told
    assert club.table.jump_url in said(await club.slash(club.carol, "war table"))


async def test_a_buried_table_that_closes_says_so_and_pings_nobody(club):
    await club.duel()
    await bury(club)
    await club.wait(901)
    (call,) = beside_the_table(club)
    assert "closed with no result" in call
    assert club.pinged()[1:] == []


async def test_verify_during_a_match_gives_that_matchs_hash(club):
    await club.beat(club.alice, club.bob)
    await club.duel()
    answer, seed = said(await club.slash(club.carol, "war verify")), club.match.game.chance.seed
    assert (club.match.id in answer, fingerprint(seed) in answer) == (True, True)
    assert seed not in answer


@pytest.mark.parametrize("mode", ["wild", "classic", "hand", "speed"])
async def test_the_button_that_the_table_names_takes_a_seat_back_and_costs_nothing(club, mode):
    await club.duel("2S 3S 4S 5S", "9H 8H 7H 6H", mode=mode)
    if mode == "speed":
        await club.both("Flip")
    await club.click(club.bob, "Play to the end")
    label = club.text.split("until they click ")[1].split(".")[0]
    held = club.match.view().seats
    await club.click(club.bob, label)
    assert "The computer plays" not in club.text
    assert club.match.view().seats == held


async def test_the_others_can_start_a_lobby_whose_host_is_away(club):
    await club.slash(club.alice, "war play")
    await club.wait(30)
    await club.click(club.bob, "Join")
    assert "away for a minute" in said(await club.click(club.bob, "Start"))
    await club.wait(31)
    assert "Only the first player" in said(await club.click(club.carol, "Start"))
    assert "Only the first player" in said(await club.click(club.bob, "Cancel"))
    await club.click(club.bob, "Start")
    assert "The cards are dealt" in club.text


async def test_a_computer_can_be_removed_from_a_lobby(club):
    await club.slash(club.alice, "war play")
    for label in ("Add computer", "Add computer", "Remove computer"):
        await club.click(club.alice, label)
    assert "Ⓐ Alice\nⒷ Otto 🤖 (normal)\n\n" in club.text
    await club.click(club.alice, "Remove computer")
    assert "Remove computer" not in labels(club.table)


@pytest.mark.parametrize(("options", "seats"), [({}, 8), ({"decks": 1}, 5)])
async def test_a_lobby_seats_as_many_as_it_says(club, options, seats):
    await club.slash(club.alice, "war play", **options)
    assert f"Up to {seats} can join" in club.text
    for _ in range(seats - 1):
        await club.click(club.alice, "Add computer")
    assert "Add computer" in labels(club.table, enabled=False)
    assert "All the seats are taken" in said(await club.click(club.bob, "Join"))


@pytest.mark.parametrize("leaver", [0, 1, 3])
@pytest.mark.parametrize("last", [False, True])
async def test_one_decline_does_not_cancel_a_rematch_for_the_others(club, leaver, last):
    people = [club.alice, club.bob, club.carol, club.admin]
    await club.lobby(people)
    for player in people:
        await club.click(player, "Play to the end")
    await club.click(club.alice, "Rematch")
    gone = people.pop(leaver)
    clicks = [(player, "Accept") for player in people if player is not club.alice]
    clicks.insert(len(clicks) if last and leaver else 1, (gone, "Decline"))
    for player, label in clicks:
        await club.click(player, label)
    assert "The cards are dealt" in club.text
    assert club.match.user_ids == {player.id for player in people}


async def test_a_challenge_to_someone_who_cannot_see_the_channel_is_refused(club):
    hidden = club.guild.create_text_channel(
        "staff", overwrites={club.bob: discord.PermissionOverwrite(view_channel=False)}
    )
    answer = await club.slash(club.alice, "war play", hidden, opponent=club.bob)
    assert "cannot see this channel" in said(answer)
    assert club.public(hidden) == []


async def test_deleting_the_only_allowed_channel_does_not_stop_play(club):
    await club.beat(club.alice, club.bob)
    games = club.guild.create_text_channel("games")
    await club.slash(club.admin, "war-admin settings", allow_channel=games)
    assert "is played in" in said(await club.click(club.alice, "Rematch"))
    club.env.backend.delete_channel(games.id)
    await club.wait(0)
    await club.click(club.alice, "Rematch")
    await club.click(club.bob, "Decline")
    await club.duel()
    assert "The cards are dealt" in club.text


@pytest.mark.parametrize("command", ["war resign", "forget-me", "war-admin reset-leaderboard"])
async def test_every_confirmation_can_be_cancelled(club, command):
    await club.beat(club.admin, club.bob)
    await club.slash(club.admin, "war play", opponent=club.computer)
    before = (club.match, await club.board())
    question = (await club.slash(club.admin, command)).response
    await club.click(club.admin, "Cancel", question)
    assert (question.content, labels(question)) == ("Nothing was changed.", [])
    assert (club.match, await club.board()) == before


@pytest.mark.parametrize("mode", ["wild", "hand", "speed"])
async def test_a_time_limit_with_no_card_turned_gives_no_result(club, mode):
    await club.duel(mode=mode, minutes=1)
    await club.wait(61)
    assert "Time ran out before the first card" in club.text
    assert (club.match, club.sql("SELECT * FROM results")) == (None, [])


async def pinged_bob(club):
    await club.duel()
    await club.click(club.alice, "Flip")
    await club.wait(61)
    assert len(beside_the_table(club)) == 1


async def test_a_ping_comes_down_even_if_the_click_that_answers_it_cannot_be_answered(club):
    await pinged_bob(club)
    club.env.inject_error("POST", "*/callback", status=404, code=10062)
    await club.bob.click(club.table, label="Wild cards")
    assert beside_the_table(club) == []


@pytest.mark.parametrize("moves", [1, 2])
async def test_a_table_that_moves_takes_its_warning_along_and_pings_nobody_again(club, moves):
    await pinged_bob(club)
    old, pinged = club.table, club.pinged()
    (warning,) = beside_the_table(club)
    for _ in range(moves):
        await club.slash(club.carol, "war table")
    assert beside_the_table(club) == [warning.replace(old.jump_url, club.table.jump_url)]
    assert club.pinged() == pinged
    await club.click(club.bob, "Flip")
    assert beside_the_table(club) == []


async def test_our_own_deleted_ping_does_not_bury_a_table(club):
    await pinged_bob(club)
    await club.restart()
    await club.click(club.bob, "Flip")
    await club.both("Play to the end")
    assert beside_the_table(club) == []
