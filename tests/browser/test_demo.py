"""`warbot demo`, played in Chromium."""

import re
import socket

import pytest
from playwright.async_api import expect

from benchmarks.demo_clicks import play
from bot.cli.demo import run_demo
from bot.config import ConfigError
from bot.ui.i18n import Languages
from tests.browser.page import (
    CHROMIUM,
    button,
    demo_running,
    messages,
    opened,
    press,
    receipt,
    type_command,
)

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH")


@pytest.fixture
async def demo(tmp_path):
    async with demo_running(tmp_path) as url:
        yield url


async def test_a_newcomer_plays_from_the_home_card_and_then_types_war_play(demo):
    async with opened(demo, width=420) as page:
        channel = messages(page)
        await button(page, "Play the computer").click()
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
        await button(page, "Play to the end").click()
        await channel.get_by_text("Speed War · Match").wait_for()

        await type_command(page, "/leaderboard")
        await channel.get_by_text("Leaderboard · Wins").wait_for()
        assert re.search(r"Bob · \d wins?, \d loss", await channel.inner_text())


async def test_on_a_phone_what_a_click_brings_is_in_view_with_its_buttons(demo):
    async with opened(demo, width=400, height=860) as page:
        for click, brings in [
            ("Play the computer", "Play to the end"),
            ("Play to the end", "Review"),
        ]:
            await press(page, click)
            await button(page, brings).wait_for()
            await messages(page).locator("article").last.locator("img.loaded").wait_for()
            await expect(button(page, brings)).to_be_in_viewport(ratio=1, timeout=30_000)


async def test_a_tournament_is_played_where_the_page_can_show_it(demo):
    async with opened(demo, width=420) as page:
        await type_command(page, "/war tournament")
        for count, name in enumerate(["Bob", "Carol", "Alice"], 1):
            await page.locator("#viewer-picker").select_option(label=name)
            await button(page, "Join").click()
            await messages(page).get_by_text(re.compile(f"{count} ha(s|ve) joined")).wait_for()
        await button(page, "Start").click()
        await button(page, "Play to the end").click()
        await messages(page).get_by_text("The computer plays for Alice").wait_for()


async def test_every_click_of_a_short_run_is_answered(demo):
    async with opened(demo) as page:
        answered = await play(page, clicks=25)
    assert answered["Slap"] > 0
    assert answered.total() >= 25


async def test_a_port_that_is_taken_gets_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(ConfigError, match=f"^The demo could not start: .* port {port}$"):
            await run_demo(port, open_browser=False)


@pytest.mark.parametrize(("width", "height"), [(420, 700), (1000, 900)])
async def test_the_menu_of_the_rules_opens_and_turns_the_page(demo, width, height):
    async with opened(demo, width, height) as page:
        await type_command(page, "/war rules")
        menu = messages(page).locator(".select-trigger")
        for title in ("Wars", "Wild"):
            await menu.wait_for()
            await page.wait_for_function("() => simcordPreview.ready")
            await menu.scroll_into_view_if_needed()
            place = await menu.bounding_box()
            await menu.click()
            await page.wait_for_function("() => simcordPreview.ready")
            assert await menu.bounding_box() == pytest.approx(place, abs=1)
            option = messages(page).get_by_role("option", name=title).first
            assert (await receipt(page, "select", option.click()))["settlement"] == "settled"
            await messages(page).locator(".embed-title", has_text=title).wait_for()


@pytest.mark.parametrize(("language", "minutes"), [("de", r"in \d+ Minuten"), ("ja", r"\d+ 分後")])
async def test_a_countdown_is_kept_current_in_the_demos_language(tmp_path, language, minutes):
    async with demo_running(tmp_path, "--language", language) as url, opened(url, 420) as page:
        await page.locator("#viewer-picker").select_option(label="Bob")
        await type_command(page, "/war play", opponent="Carol")
        countdown = messages(page).locator("time.discord-timestamp").last
        await countdown.evaluate("stamp => stamp.textContent = 'stale'")
        await expect(countdown).to_have_text(re.compile(minutes), timeout=30_000)


async def test_what_the_page_adds_to_a_message_is_in_the_demos_language(tmp_path):
    async with demo_running(tmp_path, "--language", "de") as url, opened(url, 420) as page:
        for label in ("Play the computer", "Flip"):
            await button(page, Languages().of("de")(label)).click()
        await messages(page).locator(".message-edited").wait_for()
        await type_command(page, "/war rules")
        await messages(page).locator(".message-ephemeral-note").wait_for()
        shown = await messages(page).inner_text()
    assert Languages().of("de")("{name} used {command}", name="Alice", command="/war") in shown
    assert re.findall(r"\bused\b|edited|Only you", shown) == []
