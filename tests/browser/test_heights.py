"""Tables and summaries fit a phone, buttons included."""

import pytest

from tests.browser.page import CHROMIUM, messages, opened, ready
from tests.browser.screenshots import PHONE
from tests.support.club import open_club

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH")

DECODED = "() => [...document.querySelectorAll('.embed-image')].some(each => each.naturalWidth)"
NAMES = ["Alice", "Bob", "Carol", "Dave", "Erin", "Frank", "Grace", "Heidi"]


async def play(club, people, computers):
    """Yields at the deal, at the wordiest tables between wars, and at the end."""
    club.seed(3)
    await club.lobby(people, computers, face_down="3")
    yield "table"
    for player in people[2:]:
        await club.click(player, "Play to the end")
    wordiest, measured = 0, 0
    while not club.over and measured < 4:
        between_wars = len(club.table.embeds) == 1
        if between_wars and club.match.last_war and len(club.text) > wordiest:
            wordiest, measured = len(club.text), measured + 1
            yield "table"
        for player in people[:2]:
            if not club.over:
                await club.click(player, "To next war" if between_wars else "Flip")
    assert measured
    for player in people[:2]:
        if not club.over:
            await club.click(player, "Play to the end")
    yield "summary"


@pytest.mark.parametrize(
    ("people", "computers", "tallest"),
    [
        (2, 0, {"table": 500, "summary": 560}),
        (1, 1, {"table": 500, "summary": 560}),
        (8, 0, {"table": 680, "summary": 700}),
    ],
)
async def test_the_table_and_its_summary_fit(tmp_path, monkeypatch, people, computers, tallest):
    async with open_club(monkeypatch, database=str(tmp_path / "war.db")) as club:
        members = [club.member(name) for name in NAMES[:people]]
        preview = club.env.preview(club.channel, viewers=[club.alice], layout="channel")
        async with preview, opened(preview.url, PHONE, 1_200) as page:
            async for screen in play(club, members, computers):
                await preview.refresh()
                await page.reload()
                await ready(page)
                await page.wait_for_function(DECODED)
                box = await messages(page).locator("article.channel-message").last.bounding_box()
                assert 300 < box["height"] <= tallest[screen], club.text
