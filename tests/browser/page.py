"""Chromium on a SimCord preview page, driven as a person would."""

import asyncio
import re
import shutil
import signal
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from playwright.async_api import async_playwright

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "chrome"])), None)
WARBOT = Path(sys.executable).with_name("warbot")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@asynccontextmanager
async def demo_running(folder, *options, warbot=WARBOT, env=None):
    """Yields the address of a real `warbot demo`, which must stop cleanly and leave no file."""
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        warbot, "demo", "--no-browser", *options, cwd=folder, env=env, stdout=pipe, stderr=pipe
    )
    try:
        line = await asyncio.wait_for(process.stdout.readline(), 60)
        assert line, (await process.stderr.read()).decode()
        yield re.search(r"http://127\.0\.0\.1:\S+", line.decode())[0]
    finally:
        with suppress(ProcessLookupError):
            process.send_signal(signal.SIGINT)
        _, errors = await asyncio.wait_for(process.communicate(), 30)
    ending = (process.returncode, errors.decode(), list(folder.iterdir()))
    assert ending == (0, "", []), f"The demo did not stop cleanly: {ending}"


@asynccontextmanager
async def opened(url, width=1000, height=900, scale=1):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        page = await browser.new_page(
            viewport={"width": width, "height": height}, device_scale_factor=scale
        )
        page.set_default_timeout(30_000)
        await page.goto(url)
        await ready(page)
        yield page
        await browser.close()


async def ready(page):
    await page.locator("#preview-app[aria-busy=false]").wait_for()


def messages(page):
    return page.locator("#channel-message-list")


def button(page, label):
    return messages(page).get_by_role("button", name=label).last


async def press(page, label):
    """The page drops a click while it tells its server a new size, so look and click at once."""
    take = "it => simcordPreview.ready && it.isConnected && (it.click(), true)"
    async with asyncio.timeout(30):
        await button(page, label).click(trial=True)  # It is in reach of a real pointer.
        while not await button(page, label).evaluate(take):
            await asyncio.sleep(0.05)


async def receipt(page, kind, acting):
    """Do something on the page, and return SimCord's answer to the action that it sends."""

    def answers(response):
        return response.url.endswith("/action") and response.request.post_data_json["kind"] == kind

    async with page.expect_response(answers) as answered:
        await acting
    response = await answered.value
    assert response.ok, f"HTTP {response.status} for a {kind}, after which the page is frozen"
    return await response.json()


async def type_command(page, command, **options):
    def option(name):
        return page.locator("[role=option]:visible", has_text=name).first

    await page.locator("#channel-composer-input").click()
    await page.keyboard.type(command, delay=20)
    await option(command).click()
    for name, choice in options.items():
        if not await option(name).is_visible():
            await page.get_by_text(re.compile(r"\+\d+ (more|options)")).click()
        await option(name).click()
        await option(choice).click()
    await page.locator("#send-message").click()
