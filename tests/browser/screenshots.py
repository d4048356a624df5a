"""Takes the README's screenshots: `make screenshots`. Given a folder, it takes every screen,
or those that are named after it. WAR_LANGUAGE=de takes them in German.

The real bot plays seeded matches in SimCord, and Chromium photographs the demo's page.
"""

import asyncio
import io
import os
import sys
import tempfile
from pathlib import Path

import pytest
from PIL import Image

from bot.matches import reviewer
from tests.browser.page import messages, opened, ready
from tests.support.club import open_club
from tests.support.tour import tour

README = Path(__file__).parents[2] / "docs" / "screenshots"
IN_THE_README = {"home", "war", "summary", "leaderboard", "solo", "odds", "bracket"}
PHONE = 400


async def main(database, folder, wanted):
    folder.mkdir(parents=True, exist_ok=True)
    taken = set()
    async with open_club(monkeypatch := pytest.MonkeyPatch(), database=database) as club:
        monkeypatch.setattr(reviewer, "EFFORT", 1)
        club.speak(language := os.environ.get("WAR_LANGUAGE", "en-US"))
        preview = club.env.preview(
            club.channel, viewers=[club.alice], layout="channel", locale=language
        )
        async with preview, opened(preview.url, scale=1.5) as page:
            async for shot in tour(club, (6,) if wanted == IN_THE_README else (64, 11, 6)):
                name, which = shot if isinstance(shot, tuple) else (shot, 1)
                if wanted is None or name in wanted:
                    await preview.refresh()
                    await page.set_viewport_size({"width": PHONE, "height": 2000})
                    await page.reload()
                    await ready(page)
                    await asyncio.sleep(0.5)  # For the pictures to be decoded.
                    await photograph(page, which, folder / f"{name}.png")
                    taken.add(name)
                if wanted and taken >= {*wanted}:
                    break


async def photograph(page, which, path):
    articles = messages(page).locator("article.channel-message")
    if isinstance(which, str):
        shown = [articles.filter(has_text=which).first]
    else:
        shown = (await articles.all())[-which:]
    await shown[-1].scroll_into_view_if_needed()
    first, last = [await message.bounding_box() for message in (shown[0], shown[-1])]
    top = first["y"]
    clip = {**first, "y": top, "height": last["y"] + last["height"] + 8 - top}
    picture = Image.open(io.BytesIO(await page.screenshot(clip=clip))).convert("RGB")
    picture.quantize(256, Image.Quantize.FASTOCTREE).save(path, optimize=True)
    print(path)


if __name__ == "__main__":
    everything = sys.argv[1:] and (Path(sys.argv[1]), sys.argv[2:] or None)
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(f"{scratch}/war.db", *(everything or (README, IN_THE_README))))
