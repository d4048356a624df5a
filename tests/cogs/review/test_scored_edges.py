"""A score for skill is the only verdict on a match's choices, however the match ends."""

from tests.cogs.review.test_scored import cards, stored
from tests.support.club import said
from tests.support.scored import always, open_scored


async def test_resigning_after_the_last_wild_stays_ranked(club):
    id = await open_scored(club, 3)
    while "no wilds left" not in club.text:
        await club.click(club.alice, [*cards(club), "Flip"][0])
    await club.resign(club.alice)
    assert stored(club, id).skill


async def test_review_gives_no_second_verdict_beside_the_score(club):
    await open_scored(club, 3, rounds=20)
    await always(club, "To next war")
    review = said(await club.click(club.alice, "Review"))
    assert (review.count("🎯"), "Your biggest choice" in review) == (1, False)
