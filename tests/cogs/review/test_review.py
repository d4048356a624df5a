"""The odds and the choices in Review."""

import re

from bot.matches import reviewer
from bot.runtime.workers import Workers
from tests.support.club import labels, text_of


async def test_nothing_is_worked_out_until_it_is_asked_for_and_then_only_once(club, monkeypatch):
    asked, submit = [], Workers.submit
    monkeypatch.setattr(Workers, "submit", lambda *job: asked.append(job) or submit(*job))
    await club.duel(mode="short")
    await club.both("Play to the end")
    assert not asked
    assert await club.review() == await club.review()
    assert len(asked) == 1


async def test_each_player_gets_their_own_odds_and_an_onlooker_the_winners(pictured, monkeypatch):
    club = pictured
    monkeypatch.setattr(reviewer, "EFFORT", 0.25)
    await club.duel(rounds=12)
    await club.both("Play to the end")
    winner, loser = (club.alice, club.bob)[:: 1 if "Alice wins" in club.text else -1]
    review = (await club.click(winner, "Review")).response
    won = re.search(r"You won a deal that wins \D*(\d+)% of the time", text_of(review))
    lost = re.search(r"You lost a deal that wins \D*(\d+)%", await club.review(loser))
    assert abs(int(won[1]) + int(lost[1]) - 100) <= 15
    assert review.ephemeral
    assert [bool(embed.image.url) for embed in review.embeds] == [True]
    assert review.attachments[0].description.startswith("A chart of the chance to win")
    assert "You made no choice" in text_of(review)
    onlookers = await club.review(club.carol)
    assert f"{winner.name} won a deal that wins" in onlookers
    assert "Your choices" not in onlookers


async def test_passing_on_the_wild_that_would_have_won_is_named(club, monkeypatch):
    monkeypatch.setattr(reviewer, "EFFORT", 0.2)
    for seed in range(40):
        club.seed(seed)
        await club.solo(rounds=1)
        await club.click(club.alice, "Flip")
        first, *wilds, _, _ = labels(club.table) if not club.over else "...."
        if first == "Pass" and wilds and wilds[-1][0] == "A":
            break
        await club.slash(club.admin, "war-admin end")
    await club.click(club.alice, "Pass")
    told = re.search(
        r"🔻 Round 1, against \S+\nYou passed, and (\S+) was best: −(\d+)", await club.review()
    )
    assert (told[1] in wilds, told[2]) == (True, "100")


async def test_speed_war_has_no_odds(club):
    await club.duel(mode="speed", rounds=30)
    await club.both("Play to the end")
    assert "odds" not in await club.review()


async def test_a_busy_bot_says_so_and_still_gives_the_details(club, monkeypatch):
    monkeypatch.setattr(reviewer, "_LONGEST_QUEUE", 0)
    await club.duel(rounds=3)
    await club.both("Play to the end")
    review = await club.review()
    assert "too busy" in review
    assert "Seed" in review
    assert "Working it out" not in review


async def test_one_member_cannot_keep_the_reviewer_busy(club):
    await club.beat(club.alice, club.bob)
    answers = [await club.review() for _ in range(11)]
    assert "very often" in answers[-1]
    assert "very often" not in answers[-2]


async def test_a_pick_is_the_players_own_even_if_the_computer_then_fights_its_war(club):
    club.seed(10)  # The computer opens with an eight.
    await club.solo(mode="hand")
    await club.click(club.alice, "8♣")
    await club.click(club.alice, "Play to the end")
    assert "You made no choice" not in await club.review()


async def test_choices_are_not_judged_by_the_round_in_which_time_happened_to_end(club):
    await club.solo(minutes=1)
    await club.click(club.alice, "Flip")
    await club.wait(61)
    review = await club.review()
    assert ("The odds" in review, "Your choices" in review) == (True, False)


async def test_choices_are_not_judged_if_nobody_noted_which_were_the_computers(club):
    await club.solo(rounds=5)
    club.sql("UPDATE matches SET snapshot = json_remove(snapshot, '$.stand_ins')")
    await club.restart()
    await club.click(club.alice, "Play to the end")
    assert "Your choices" not in await club.review()
