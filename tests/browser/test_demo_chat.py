"""`warbot demo --chat`, played in Chromium."""

import pytest
from playwright.async_api import expect

from tests.browser.page import CHROMIUM, button, demo_running, messages, opened, press

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH")


async def test_two_friends_play_a_match_in_their_dm(tmp_path):
    async with demo_running(tmp_path, "--chat") as url, opened(url, 400, 860) as page:
        composer = page.locator("#channel-composer-input")
        await expect(composer).to_have_attribute("placeholder", "Message @Alice", timeout=30_000)
        await press(page, "Join")
        await press(page, "Play to the end")
        await messages(page).get_by_text("The computer plays for Bob").wait_for()
        await page.locator("#viewer-picker").select_option(label="Alice")
        await expect(composer).to_have_attribute("placeholder", "Message @Bob", timeout=30_000)
        await press(page, "Play to the end")
        await expect(button(page, "Rematch")).to_be_visible(timeout=30_000)
