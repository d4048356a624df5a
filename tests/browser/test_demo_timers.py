"""What happens on the demo's page when one of the bot's timers gets in a person's way."""

import asyncio
import re
import threading
import time
from contextlib import suppress

import discord
import pytest

from bot.cli import demo
from bot.client import create_bot
from tests.browser.page import CHROMIUM, button, messages, opened, ready, receipt, type_command

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH")


class Timer:
    """An extra timer in the real bot, which does a test's work at the moment that it chooses."""

    def __init__(self):
        self.jobs = []

    def create_bot(self, config):
        self.bot = create_bot(config)
        self.bot.add_listener(self.loop, "on_ready")
        return self.bot

    async def loop(self):
        while True:
            with suppress(TimeoutError):
                await self.bot.wait_for("nothing", timeout=0.1)
            if self.jobs:
                job, done = self.jobs.pop()
                done.set_result(await job())

    async def run(self, job):
        done = asyncio.get_running_loop().create_future()
        self.jobs.append((job, done))
        return await asyncio.wait_for(done, 30)

    @property
    def channel(self):
        return self.bot.guilds[0].text_channels[0]

    async def edit_table(self, rearrange=list):
        async def edit():
            table = await anext(self.channel.history())
            view = discord.ui.View(timeout=None)
            for item in rearrange([item for row in table.components for item in row.children]):
                view.add_item(discord.ui.Button(label=item.label, custom_id=item.custom_id))
            view.stop()
            await table.edit(content="Edited by a timer", view=view)

        await self.run(edit)


@pytest.fixture
def timer(monkeypatch):
    timer = Timer()
    monkeypatch.setattr(demo, "create_bot", timer.create_bot)
    return timer


@pytest.fixture
async def page(timer, capsys):
    running = asyncio.create_task(demo.run_demo(None, open_browser=False))
    while not (url := re.search(r"http://\S+", capsys.readouterr().out)):
        assert not (await asyncio.wait([running], timeout=0.05))[0], running.exception()
    try:
        async with opened(url[0]) as page:
            await receipt(page, "click", button(page, "Play the computer").click())
            await button(page, "Flip").wait_for()
            await messages(page).locator("article").last.locator("img.loaded").wait_for()
            await ready(page)
            yield page
    finally:
        running.cancel()
        with suppress(asyncio.CancelledError):
            await running


async def flip(page):
    await button(page, "Flip").click()


async def ask_for_the_rules(page):
    await type_command(page, "/war rules")


async def become_bob(page):
    await page.locator("#viewer-picker").select_option(label="Bob")


async def meet(page, kind, act, meanwhile):
    """Hold a request back on its way from the page, and return the demo's answer to it."""

    async def delay(route):
        if route.request.post_data_json["kind"] == kind:
            await meanwhile()
        await route.continue_()

    await page.route("**/api/action", delay)
    return await receipt(page, kind, act(page))


every_action = pytest.mark.parametrize(
    ("kind", "act"), [("click", flip), ("run_command", ask_for_the_rules), ("viewer", become_bob)]
)


@every_action
async def test_an_action_waits_for_a_timer_that_is_running(page, timer, kind, act):
    started, finish = asyncio.Event(), threading.Event()
    running = []

    async def work():
        started.set()
        await asyncio.to_thread(finish.wait, 30)

    async def start_a_timer():
        running.append(asyncio.create_task(timer.run(work)))
        await started.wait()
        asyncio.get_running_loop().call_later(0.5, finish.set)

    answer = await meet(page, kind, act, start_a_timer)
    await running[0]
    assert answer["settlement"] == "settled"


@every_action
async def test_an_action_counts_though_a_timer_has_just_changed_the_page(page, timer, kind, act):
    assert (await meet(page, kind, act, timer.edit_table))["settlement"] == "settled"


async def test_a_click_follows_its_button_to_a_new_place(page, timer):
    await meet(page, "click", flip, lambda: timer.edit_table(reversed))
    await messages(page).get_by_text(re.compile(r"Round 1\b")).wait_for()


async def test_a_click_on_a_button_that_has_gone_presses_no_other(page, timer):
    answer = await meet(page, "click", flip, lambda: timer.edit_table(lambda row: row[1:]))
    assert answer["dispatch"] == "not_dispatched"
    await button(page, "Play to the end").click()
    await button(page, "Rematch").wait_for()


async def hold_down(page):
    """The page takes no click while it tells its server a new size, as it does after the deal."""
    taken = "button => button.matches(':active[aria-disabled=false]')"
    for _ in range(20):
        await page.wait_for_function("() => simcordPreview.ready")
        await button(page, "Flip").hover()
        await page.mouse.down()
        await asyncio.sleep(0.5)
        if await button(page, "Flip").evaluate(taken):
            return
        await page.mouse.up()
    pytest.fail("The button could not be held down")


async def test_a_button_that_is_held_down_while_a_timer_edits_is_still_clicked(page, timer):
    await hold_down(page)
    await timer.edit_table()
    await asyncio.sleep(1.5)  # For the page to hear of it.
    assert (await receipt(page, "click", page.mouse.up()))["acknowledgement"] == "acknowledged"


async def test_a_button_that_moves_while_it_is_held_down_is_still_clicked(page):
    await hold_down(page)
    await button(page, "Flip").evaluate("button => button.style.marginTop = '100px'")
    assert (await receipt(page, "click", page.mouse.up()))["acknowledgement"] == "acknowledged"


async def test_a_picture_that_is_on_its_way_keeps_the_place_of_the_last_one(page):
    picture = messages(page).locator("img.embed-image").last
    await receipt(page, "click", flip(page))
    await page.wait_for_function("() => simcordPreview.ready")
    height = (await picture.bounding_box())["height"]
    await page.route("**/api/assets/*", lambda _: None)  # The next one never comes.
    await flip(page)
    await messages(page).locator("img.embed-image:not([src])").wait_for(state="attached")
    await page.evaluate("new Promise(requestAnimationFrame)")
    assert (await picture.bounding_box())["height"] == pytest.approx(height, abs=1)


async def test_a_viewer_can_be_chosen_from_a_list_that_was_open_during_an_edit(page, timer):
    await page.locator("#viewer-picker").click()
    await page.keyboard.press("ArrowDown")
    await timer.edit_table()
    await asyncio.sleep(1.5)  # For the page to hear of it.
    await receipt(page, "viewer", page.keyboard.press("Enter"))
    await messages(page).get_by_text("Edited by a timer").wait_for()
    assert await page.locator("#viewer-picker option:checked").inner_text() == "Bob"


async def test_the_clock_makes_up_for_time_that_the_demo_spent_busy(page, timer):
    clicked = asyncio.ensure_future(timer.bot.wait_for("interaction"))
    time.sleep(2)
    before = time.time()
    await receipt(page, "click", flip(page))
    assert before - 0.1 <= clicked.result().created_at.timestamp() <= time.time() + 0.1


async def test_a_countdown_counts_down_without_an_edit(page, timer):
    async def post():
        due = int(discord.utils.utcnow().timestamp()) + 3
        await timer.channel.send(f"Due <t:{due}:R>, on <t:{due}:D>.")

    await timer.run(post)
    await messages(page).get_by_text(re.compile(r"Due \d+ seconds ago, on \w+ \d+, 20")).wait_for()
