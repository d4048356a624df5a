"""A summary with badges, a highlight and the ladder's button still fits a phone."""

import pytest

from tests.browser.page import CHROMIUM, messages, opened, ready
from tests.browser.screenshots import PHONE
from tests.browser.test_heights import DECODED
from tests.cogs.badges.conftest import _stacked_deals_replay  # noqa: F401
from tests.support.badge_matches import LOSS, by_hand, piles, war
from tests.support.club import open_club

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH")


@pytest.mark.parametrize("rival", ["easy", "hard", "friend"])
async def test_a_summary_with_new_badges_fits(tmp_path, monkeypatch, rival):
    async with open_club(monkeypatch, database=str(tmp_path / "war.db")) as club:
        deal = piles(war(2)[::-1], *[LOSS] * 3, war(3, down="AH"))
        if rival == "friend":
            await club.duel(*deal, holding=("JS", ""), rounds=20)
            await by_hand(club, club.alice, club.bob)
        else:
            await club.solo(*deal, holding=("JS", ""), rounds=20, level=rival)
            await by_hand(club)
        assert "🏅" in club.text
        assert "made a comeback" in club.text  # The longest highlight.
        preview = club.env.preview(club.channel, viewers=[club.alice], layout="channel")
        async with preview, opened(preview.url, PHONE, 1_300) as page:
            await ready(page)
            await page.wait_for_function(DECODED)
            box = await messages(page).locator("article.channel-message").first.bounding_box()
            assert 300 < box["height"] <= 560, club.text
