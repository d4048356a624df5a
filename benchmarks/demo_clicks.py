"""Play `warbot demo` in Chromium, and stop at the first click that the bot does not answer.

python -m benchmarks.demo_clicks [--clicks 2000]

Matches of Speed War, whose timers change the table under the mouse, alternate with matches of
Flip after Flip. Commands and changes of viewer are made while Speed War's timers run.
"""

import argparse
import asyncio
import random
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Page

from tests.browser.page import CHROMIUM, button, demo_running, opened, receipt, type_command

_PRESS_MS = 60  # A person holds the mouse button down for about this long.
_FLIP_SECONDS = 2.5
_SLAPS_A_MATCH = 8
_FLIPS_A_MATCH = 100


class UnansweredError(Exception):
    pass


async def play(page: Page, clicks: int) -> Counter[str]:
    """How many clicks on each button the bot answered."""
    answered: Counter[str] = Counter()
    chance = random.Random(1)

    async def live() -> bool:
        await page.wait_for_function("() => !simcordPreview.pendingAction")
        return await button(page, "Play to the end").count() > 0

    async def click(label: str) -> None:
        if not await live():
            return
        try:
            answer = await receipt(page, "click", button(page, label).click(delay=_PRESS_MS))
        except PlaywrightError as error:
            answer = {"error": error.message}
        if answer.get("acknowledgement") in ("acknowledged", "deferred"):
            answered[label] += 1
        elif await live():  # Otherwise a timer ended the match first, and took the button away.
            raise UnansweredError(f"{label}, after {answered.total()} clicks: {answer}")

    async def command(name: str, **options: str) -> None:
        await live()
        answer = await receipt(page, "run_command", type_command(page, name, **options))
        if answer["settlement"] != "settled":
            raise UnansweredError(f"{name}, after {answered.total()} clicks: {answer}")

    while answered.total() < clicks:
        await command("/war play", opponent="War", mode="Speed War")
        await click("Flip")
        for _ in range(_SLAPS_A_MATCH):
            # Half of the slaps wait, so as to land at about the next flip.
            await asyncio.sleep(chance.choice([0, _FLIP_SECONDS - chance.uniform(0, 0.5)]))
            await click("Slap")
        for name in ("Bob", "Alice"):
            await receipt(page, "viewer", page.select_option("#viewer-picker", label=name))
        await command("/war rules")
        await click("Play to the end")

        await command("/war play", opponent="War", mode="Classic")
        for _ in range(min(_FLIPS_A_MATCH, clicks - answered.total())):
            await click("Flip")
        await click("Play to the end")
    return answered


async def _run(clicks: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        async with demo_running(Path(folder)) as url, opened(url) as page:
            began = time.monotonic()
            answered = await play(page, clicks)
            seconds = time.monotonic() - began
            each = ", ".join(f"{count:,} {label}" for label, count in answered.most_common())
            print(f"{answered.total():,} clicks, all answered, in {seconds:.0f} s: {each}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.demo_clicks", description=__doc__)
    parser.add_argument("--clicks", type=int, default=2000, help="at least this many")
    clicks = parser.parse_args().clicks
    if clicks < 1:
        parser.error("--clicks must be at least 1")
    if not CHROMIUM:
        parser.error("Chromium is not on PATH")
    try:
        asyncio.run(_run(clicks))
    except (AssertionError, UnansweredError, PlaywrightError) as error:
        sys.exit(f"Failed: {error}")


if __name__ == "__main__":
    main()
