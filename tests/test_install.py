"""The package works once installed, from a git URL or a wheel, far from the checkout."""

import os
import re
import shutil
import subprocess
import urllib.request
import venv
import zipfile
from pathlib import Path

import pytest

from bot.ui.i18n import Languages
from tests.browser.page import CHROMIUM, button, demo_running, messages, opened

ROOT = Path(__file__).parent.parent

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(os.name == "nt", reason="Ctrl-C is sent as a POSIX signal"),
]

A_WHOLE_MATCH = """
import asyncio, sys
import simcord
import bot.client, bot.config

async def play():
    assert bot.client.__file__.startswith(sys.prefix)
    async with simcord.run(
        bot.client.create_bot(bot.config.load_config("config.toml")), settle_timeout=30
    ) as env:
        guild = env.create_guild("Club")
        channel = guild.create_text_channel("war")
        alice, bob = (guild.add_member(env.create_user(name)) for name in ("Alice", "Bob"))

        async def click(member, label):
            await member.click(showing(label), label=label)

        def showing(label):
            return next(
                message
                for message in reversed(channel.history())
                for row in message.components
                for button in row.children
                if button.label == label
            )

        await alice.slash(channel, "war play", opponent=bob)
        await click(bob, "Accept")
        await click(alice, "Flip")
        await click(bob, "Flip")
        await click(alice, "Play to the end")
        await click(bob, "Play to the end")
        assert showing("Rematch").attachments
        print((await alice.slash(channel, "leaderboard")).response.embeds[0].to_dict())

asyncio.run(play())
"""


def outside():
    ours = ("WARBOT_", "DISCORD_", "PYTHONPATH", "GIT_DIR", "GIT_INDEX", "GIT_WORK")
    return {name: value for name, value in os.environ.items() if not name.startswith(ours)}


def run(*command, folder, code=0):
    ran = subprocess.run(
        command, cwd=folder, env=outside(), capture_output=True, text=True, timeout=300
    )
    assert ran.returncode == code, f"{command}\n{ran.stdout}{ran.stderr}"
    return ran.stdout + ran.stderr


@pytest.fixture
def repository(tmp_path):
    """A repository of the checkout's files as they are now, committed or not."""
    copy = tmp_path / "repository"
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", folder=ROOT)
    for name in listed.split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.org")
    for words in ("init", "add .", "commit --no-gpg-sign --no-verify -m Snapshot"):
        run("git", *author, *words.split(), folder=copy)
    return copy


@pytest.fixture
def programs(tmp_path):
    """The programs of a new, empty virtual environment."""
    venv.create(tmp_path / "venv", symlinks=True, with_pip=True)
    return tmp_path / "venv/bin"


@pytest.fixture
def empty(tmp_path):
    (tmp_path / "empty").mkdir()
    return tmp_path / "empty"


def documented(way):
    """The commands in that row of the set-up page."""
    page = (ROOT / "docs/setup.md").read_text("utf-8")
    return re.findall("`(.+?)`", re.search(rf"^\| {way} \|.+", page, re.MULTILINE)[0])


def typed(command, programs, folder):
    """As a user would, with no pins, so that a dependency's new release is noticed."""
    run("sh", "-c", f'. "{programs}/activate" && {command}', folder=folder)


def install_wheel(repository, programs, extra="[demo]"):
    build, install = documented("From a wheel")
    typed(build, programs, repository)
    (built,) = repository.glob("*.whl")
    wheel = built.rename(repository.parent / built.name)
    shutil.rmtree(repository)
    typed(install.replace("[demo]", extra), programs, wheel.parent)
    return wheel


async def assert_the_demo_is_served(programs, folder, *options):
    async with demo_running(folder, *options, warbot=programs / "warbot", env=outside()) as url:
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(url, timeout=30) as page:
            assert b"<html" in page.read()


async def test_installed_from_a_git_url_it_serves_the_demo_and_plays_a_whole_match(
    repository, programs, empty
):
    address = repository.as_uri().replace("//", "//localhost", 1)  # Older pips insist on a host.
    (install,) = documented("From a git URL")
    typed(install.replace("URL", address), programs, empty)
    shutil.rmtree(repository)
    await assert_the_demo_is_served(programs, empty)
    (empty / "config.toml").write_text('database = "kept/war.db"')
    board = run(programs / "python", "-c", A_WHOLE_MATCH, folder=empty)
    assert "Alice" in board
    assert "Bob" in board
    assert (empty / "kept/war.db").exists()


@pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH")
async def test_installed_from_a_wheel_it_plays_a_match_in_the_demo(repository, programs, empty):
    install_wheel(repository, programs)
    demo = demo_running(empty, warbot=programs / "warbot", env=outside())
    async with demo as url, opened(url, width=420) as page:
        await button(page, "Play the computer").click()
        await button(page, "Flip").click()
        await messages(page).get_by_text("The cards are dealt").wait_for(state="detached")
        await button(page, "Play to the end").click()
        await button(page, "Rematch").wait_for()
        await messages(page).locator("img.embed-image.loaded").nth(1).wait_for()
        assert re.search("wins!|draw", await messages(page).inner_text())


async def test_installed_without_the_extra_it_checks_and_says_how_to_get_the_demo(
    repository, programs, empty
):
    wheel = install_wheel(repository, programs, extra="")
    packed = [Path(name).stem for name in zipfile.ZipFile(wheel).namelist() if name.endswith(".po")]
    assert sorted(packed) == sorted(Languages().codes)
    warbot = programs / "warbot"
    assert "will be created" in run(warbot, "check", folder=empty)

    (advice,) = run(warbot, "demo", "--no-browser", folder=empty, code=1).splitlines()
    assert '"demo" extra' in advice
    typed(re.search(r'pip install ".+"', advice)[0], programs, empty)
    await assert_the_demo_is_served(programs, empty, "--language", "ja")
