"""A scored match: its table, its score, and what Review and /war verify tell of it."""

import re

import pytest
from discord import ButtonStyle

from bot.analysis.skill import Grade, Skill
from bot.engine.modes import Mode
from bot.matches import snapshot
from bot.matches.steps import MatchSteps
from cogs.contests.attempt_screens import strip
from tests.support.club import buttons_of, labels, said, text_of
from tests.support.scored import always, open_scored


def stored(club, id):
    return snapshot.decode(club.sql("SELECT snapshot FROM matches WHERE id = ?", id)[0][0])


def cards(club):
    return [label for label in labels(club.table) if label[-1] in "♠♥♦♣"]


@pytest.mark.parametrize("seed", range(4))
async def test_the_same_choices_score_alike_by_any_button_and_across_a_kill(club, seed):
    flipped = await open_scored(club, seed, rounds=20)
    await club.click(club.alice, "Flip")
    await club.click(club.alice, "Flip")
    await club.restart()
    await always(club, "Flip")
    skipped = await open_scored(club, seed, rounds=20)
    await always(club, "To next war")
    one, other = stored(club, flipped), stored(club, skipped)
    assert (one.skill, one.marks) == (other.skill, other.marks)
    assert one.skill.score < 100


async def test_a_features_last_step_sees_the_score(club):
    seen = []

    class Step(MatchSteps):
        def at_end(self, match, now):
            seen.append(match.skill)
            return []

    club.env.bot.core.live.steps.append(Step())
    id = await open_scored(club, 3, Mode.HAND, rounds=4)
    await always(club)
    assert seen == [stored(club, id).skill] != [None]


@pytest.mark.parametrize("mode", [Mode.WILD, Mode.HAND])
@pytest.mark.parametrize("resigns", [False, True])
async def test_whoever_does_not_make_every_choice_is_unranked(club, mode, resigns):
    id = await open_scored(club, 3, mode)
    assert "Play to the end leaves you unranked" in club.text
    await club.click(club.alice, labels(club.table)[0])
    await (club.resign(club.alice) if resigns else club.click(club.alice, "Play to the end"))
    assert stored(club, id).skill is None
    assert "Skill" not in await club.review()


async def test_skipping_the_luck_after_the_last_wild_stays_ranked(club):
    id = await open_scored(club, 3)
    assert "even a pass under To next war" in club.text
    while "no wilds left" not in club.text:
        await club.click(club.alice, [*cards(club), "Flip"][0])
    assert "unranked" not in club.text
    await club.click(club.alice, "Play to the end")
    assert len(stored(club, id).skill.grades) >= 3


@pytest.mark.parametrize("mode", [Mode.WILD, Mode.HAND])
async def test_even_a_newcomer_gets_no_hint_and_no_blue_button_at_a_choice(club, mode):
    await open_scored(club, 3, mode, rounds=10)
    styles = set()
    while not club.over:
        assert "💡" not in club.text
        styles |= {button.style for button in buttons_of(club.table) if cards(club)}
        await club.click(club.alice, labels(club.table)[0])
    assert styles
    assert ButtonStyle.primary not in styles


@pytest.mark.parametrize("mode", [Mode.WILD, Mode.HAND])
async def test_review_accounts_for_every_point_and_only_to_the_player(club, mode):
    id = await open_scored(club, 3, mode, rounds=20)
    await always(club, "To next war")
    score, summary = stored(club, id).skill.score, club.table
    brief = said(await club.click(club.alice, "Review"))
    for review in (brief, await club.review(summary=summary)):
        assert f"Skill {score}" in review
        assert "was best" in review
        assert sum(map(int, re.findall(r"−(\d+)", review))) == 100 - score
    assert "was best" not in await club.review(club.bob, summary)


async def test_a_shared_seed_is_told_to_nobody_until_its_time(club):
    id = await open_scored(club, 7, secret_for=3_600)
    until, seed = round(stored(club, id).terms.seed_secret_until), "7".zfill(64)
    told = [said(await club.slash(club.bob, "war verify", match=id))]
    await club.click(club.alice, "Play to the end")
    for asked in ({}, {"match": id}):
        answer = await club.slash(club.bob, "war verify", **asked)
        assert not answer.response.attachments
        told.append(said(answer))
    told.append(await club.review())
    assert all(f"secret until <t:{until}:f>" in each for each in told)
    assert seed not in club.sent()
    await club.wait(3_601)
    assert seed in text_of((await club.slash(club.bob, "war verify", match=id)).response)


def test_a_strip_of_any_length_fits_a_phone():
    assert strip(Skill(50, (Grade.BEST, Grade.SLIP, Grade.MISTAKE))) == "🟩🟨🟥"
    assert strip(Skill(50, (Grade.BEST,) * 400)).split() == [*["🟩" * 10] * 3, "+370"]
