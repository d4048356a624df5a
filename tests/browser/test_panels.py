"""The demo can work every kind of menu that the panels use, at a phone's width."""

import pytest
from playwright.async_api import expect

from tests.browser.page import (
    CHROMIUM,
    button,
    demo_running,
    messages,
    opened,
    ready,
    receipt,
    type_command,
)

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH")


async def shows(page, words):
    last = messages(page).locator("article.channel-message").last
    await expect(last).to_contain_text(words, use_inner_text=True, timeout=30_000)
    await ready(page)


async def pick(page, menu, choice, then, fetched=False):
    """The page fetches members and channels when their menu opens, and takes no pick meanwhile."""
    last = messages(page).locator("article.channel-message").last
    opening = last.get_by_role("combobox").nth(menu).click()
    await (receipt(page, "browse_candidates", opening) if fetched else opening)
    await ready(page)
    await page.locator("[role=option]:visible", has_text=choice).first.click()
    await shows(page, then)


async def click(page, label, then):
    await button(page, label).click()
    await shows(page, then)


async def test_both_panels_can_be_worked_in_the_demo(tmp_path):
    async with demo_running(tmp_path) as url, opened(url, width=400, height=1000) as page:
        await click(page, "Customise", then="The match starts at once")
        await pick(page, 2, "Classic War", then="The last player with cards wins")
        await pick(page, 0, "Against a member", then="Pick a member")
        await pick(page, 1, "Bob", then="Bob", fetched=True)
        await click(page, "House rules", then="Pick a rule to change")
        await pick(page, 0, "Where winnings go", then="The mode's own rule")
        await pick(page, 1, "Winnings are kept apart", then="runs out.\nThe last player")
        await click(page, "Back", then="Bob")
        await click(page, "Start", then="Alice challenges Bob")

        await type_command(page, "/war-admin settings")
        await shows(page, "War settings")
        await click(page, "Idle players", then="Ping after")
        await pick(page, 1, "30 seconds", then="They are pinged after 30 seconds")
        await click(page, "Back", then="Usual game")
        await click(page, "Channels", then="Add a channel")
        await pick(page, 0, "war", then="Remove a channel", fetched=True)
