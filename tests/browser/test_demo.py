"""`warbot demo`, played in Chromium."""

import asyncio
import re
import signal
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from playwright.async_api import TimeoutError as PlaywrightTimeout

from tests.browser.page import CHROMIUM, button, messages, opened, type_command

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH")


@pytest.fixture
async def demo(tmp_path):
    warbot, pipe = Path(sys.executable).with_name("warbot"), asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        warbot, "demo", "--no-browser", cwd=tmp_path, stdout=pipe, stderr=pipe
    )
    try:
        line = await asyncio.wait_for(process.stdout.readline(), 60)
        yield re.search(r"http://127\.0\.0\.1:\S+", line.decode())[0]
    finally:
        process.send_signal(signal.SIGINT)
        _, errors = await asyncio.wait_for(process.communicate(), 30)
    assert (process.returncode, errors, list(tmp_path.iterdir())) == (0, b"", [])


async def test_a_newcomer_plays_the_dealt_match_and_then_types_war_play(demo):
    async with opened(demo, width=420) as page:
        channel = messages(page)
        await channel.get_by_text("The cards are dealt").wait_for()
        await button(page, "Flip").click()
        await channel.get_by_text("The cards are dealt").wait_for(state="detached")
        await button(page, "Play to the end").click()
        await button(page, "Rematch").wait_for()

        await type_command(page, "/war play", opponent="Bob", mode="Speed War")
        await channel.get_by_text("challenges").wait_for()
        await page.locator("#viewer-picker").select_option(label="Bob")
        await button(page, "Accept").click()
        await button(page, "Play to the end").click()
        await channel.get_by_text("The computer plays for Bob").wait_for()
        await page.locator("#viewer-picker").select_option(label="Alice")
        await button(page, "Flip").click()
        await channel.get_by_text(re.compile("Round [2-9] of 75")).wait_for()  # Timers are running.
        summary = channel.get_by_text("Speed War · Match")
        for _ in range(10):  # A click that crosses with a flip is stale.
            with suppress(PlaywrightTimeout):
                await button(page, "Play to the end").click(timeout=2_000)
                await summary.wait_for(timeout=2_000)
            if await summary.count():
                break

        await type_command(page, "/leaderboard")
        await channel.get_by_text("Leaderboard · Wins").wait_for()
        assert re.search(r"Bob · \d wins?, \d loss", await channel.inner_text())
