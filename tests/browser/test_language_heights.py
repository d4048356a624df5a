"""Profiles, boards and a crowd's summary fit a phone in the languages whose words are longest."""

import pytest

from bot.runtime.calendar import DAY
from bot.ui.i18n import Languages
from cogs.badges import queries as badges
from cogs.badges.badges import Badge
from cogs.profile.screens import Page
from cogs.standings.queries import summary
from tests.browser.page import CHROMIUM, messages, opened
from tests.browser.screenshots import PHONE
from tests.browser.test_heights import NAMES
from tests.support.club import open_club, text_of
from tests.support.crowded import SCRIPTS, crowd, honour
from tests.support.profiles import profile_page

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH")

LONG = ["de", "ru", "fr", "pl", "uk", "vi"]
FULLEST = [Page.MODES, Page.RIVALS, Page.SKILL]
DECODED = """message => {
    const parts = [...message.querySelectorAll('.embed-image')];
    return !parts.length || parts.some(each => each.naturalWidth);
}"""


@pytest.fixture
async def club(tmp_path, monkeypatch):
    async with open_club(monkeypatch, database=str(tmp_path / "war.db")) as club:
        await club.wait(DAY / 2)
        yield club


async def taller_than(limit, club, labels):
    """The heights of those of the channel's messages, by their labels."""
    preview, heights = club.env.preview(club.channel, viewers=[club.alice], layout="channel"), []
    async with preview, opened(preview.url, PHONE, 1_200) as page:
        for message in await messages(page).locator("article.channel-message").all():
            await message.scroll_into_view_if_needed()
            await page.wait_for_function(DECODED, arg=await message.element_handle())
            heights.append((await message.bounding_box())["height"])
    return {label: tall for label, tall in zip(labels, heights, strict=True) if tall > limit}


async def test_the_fullest_profile_fits_in_every_language(club):
    crowd(club, 200, 900)
    honour(club, star := club.member(SCRIPTS[0]))
    for language in (every := Languages().codes):
        club.speak(language.replace("en", "en-US"))
        assert (await club.slash(club.alice, "stats", player=star)).response.embeds[0].image.url
    assert await taller_than(600, club, every) == {}


async def test_the_other_pages_of_a_profile_fit(club):
    crowd(club, 200, 900)
    honour(club, star := club.member(SCRIPTS[0]))
    pages = [(language, page.value) for language in LONG for page in FULLEST]
    for language, page in pages:
        club.speak(language)
        await profile_page(club, club.member("Reader"), page, player=star)
    assert await taller_than(600, club, pages) == {}


async def test_a_board_of_200_keeps_a_player_to_about_one_line(club):
    crowd(club, 200, 900)
    for language in LONG:
        club.speak(language)
        await club.slash(club.alice, "leaderboard")
    assert await taller_than(880, club, LONG) == {}


async def test_a_summary_of_eight_fits_with_new_badges_and_a_climb(club, monkeypatch):
    people = [club.member(name) for name in NAMES]

    async def climb(*_):
        return people[0].id, 12

    async def new_in(*_):
        return {each.id: [Badge.FULL_TABLE] for each in people[:3]}

    monkeypatch.setattr(summary, "climb", climb)
    monkeypatch.setattr(badges, "new_in", new_in)
    for language in (languages := ["en-US", "de", "ru", "vi"]):
        await club.wait(DAY)
        club.speak(language)
        club.seed(3)
        await club.lobby(people)
        for player in people:
            await club.click(player, "Play to the end")
        assert {"🏅", "📈"} <= {*text_of(club.table)}
    assert await taller_than(700, club, languages) == {}
