"""Review fits a phone."""

import pytest

from bot.matches import reviewer
from tests.browser.page import CHROMIUM, messages, opened
from tests.browser.screenshots import PHONE
from tests.support.club import labels, open_club, text_of
from tests.support.scored import always, open_scored

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH")

DECODED = "() => [...document.querySelectorAll('.embed-image')].pop()?.naturalWidth"


async def height_of_the_last_message(club):
    preview = club.env.preview(club.channel, viewers=[club.alice], layout="channel")
    async with preview, opened(preview.url, PHONE, 1_400) as page:
        await page.wait_for_function(DECODED)
        box = await messages(page).locator("article.channel-message").last.bounding_box()
    return box["height"]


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
        assert 300 < await height_of_the_last_message(club) <= 650, review


async def test_the_review_of_a_scored_match_is_at_most_650_px_high(tmp_path, monkeypatch):
    async with open_club(monkeypatch, database=str(tmp_path / "war.db")) as club:
        monkeypatch.setattr(reviewer, "EFFORT", 0.5)
        await open_scored(club, 3, rounds=20)
        await always(club, "To next war")
        review = text_of((await club.click(club.alice, "Review")).response)
        assert "more choices" in review
        assert 300 < await height_of_the_last_message(club) <= 650, review
