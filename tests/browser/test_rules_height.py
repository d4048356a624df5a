"""Every page of /war rules fits a phone, picture and menu included."""

import pytest

from tests.browser.page import CHROMIUM, messages, opened
from tests.browser.screenshots import PHONE
from tests.support.club import open_club
from tests.support.rule_pages import menu_of, turn_to

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH")

TALLEST = 600
PICTURED = ("play", "wars", "wilds")
DECODED = (
    "n => [...document.querySelectorAll('.embed-image')].filter(i => i.naturalWidth).length == n"
)
WORDY = {"swap": True, "face_down": "die", "ties": "played", "decks": 2, "half_deck": True}
# A server's usual game, and the pages that are at their longest in it. None is all of them.
GAMES = [
    ({"mode": "wild"}, None),
    ({"mode": "classic", "wilds": 3, **WORDY}, ["play"]),
    ({"mode": "wild", "minutes": 120, "pickup": "winner-first"}, ["fine-print"]),
    ({"mode": "hand", "rounds": 9_999, "minutes": 120, **WORDY}, ["play", "wars", "in-force"]),
    ({"mode": "short", "wilds": 3, **WORDY}, ["play"]),
    ({"mode": "high-stakes", "wilds": 3, **WORDY}, ["play"]),
    ({"mode": "high-stakes"}, ["card-rules"]),
    ({"mode": "speed"}, ["play"]),
]


async def post_pages(club):
    """A message for each page, and their names in order."""
    posted = []
    for usual, names in GAMES:
        await club.slash(club.admin, "war-admin settings", reset=True, **usual)
        first = (await club.slash(club.alice, "war rules")).response
        for number, name in enumerate(names or [each.value for each in menu_of(first).options]):
            message = (await club.slash(club.alice, "war rules")).response if number else first
            await turn_to(club.alice, message, name)
            posted.append((usual["mode"], name))
    return posted


async def test_every_page_is_at_most_600_px_high(tmp_path, monkeypatch):
    async with open_club(monkeypatch, database=str(tmp_path / "war.db")) as club:
        posted = await post_pages(club)
        preview = club.env.preview(club.channel, viewers=[club.alice], layout="channel")
        async with preview, opened(preview.url, PHONE, TALLEST * len(posted)) as page:
            await page.wait_for_function(DECODED, arg=sum(name in PICTURED for _, name in posted))
            articles = messages(page).locator("article.channel-message")
            heights = await articles.evaluate_all("all => all.map(each => each.offsetHeight)")
    measured = list(zip(posted, heights, strict=True))
    assert [(shot, height) for shot, height in measured if not 0 < height <= TALLEST] == []
