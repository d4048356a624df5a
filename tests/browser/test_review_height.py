"""Review fits a phone."""

import pytest

from bot.matches import reviewer
from tests.browser.page import CHROMIUM, messages, opened
from tests.browser.screenshots import PHONE
from tests.support.club import labels, open_club, text_of

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH")

DECODED = "() => [...document.querySelectorAll('.embed-image')].pop()?.naturalWidth"


async def test_the_wordiest_review_is_at_most_650_px_high(tmp_path, monkeypatch):
    async with open_club(monkeypatch, database=str(tmp_path / "war.db")) as club:
        monkeypatch.setattr(reviewer, "EFFORT", 0.5)
        club.seed(3)
        await club.solo(level="easy", rounds=20)
        while not club.over:
            await club.click(club.alice, labels(club.table)[0])
        review = text_of((await club.click(club.alice, "Review")).response)
        for part in ("came close", "turning point", "In points", "Against"):
            assert part in review, review
        preview = club.env.preview(club.channel, viewers=[club.alice], layout="channel")
        async with preview, opened(preview.url, PHONE, 1_400) as page:
            await page.wait_for_function(DECODED)
            box = await messages(page).locator("article.channel-message").last.bounding_box()
    assert 300 < box["height"] <= 650, review
