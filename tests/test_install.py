"""The package works once installed, from a git URL or a wheel, far from the checkout."""

import os
import re
import shutil
import signal
import subprocess
import sys
import threading
import urllib.request
import venv
import zipfile
from pathlib import Path

import pytest

from bot.ui.i18n import Languages

ROOT = Path(__file__).parent.parent

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Ctrl-C is sent as a POSIX signal")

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
    venv.create(tmp_path / "venv", symlinks=True)
    return tmp_path / "venv/bin"


@pytest.fixture
def empty(tmp_path):
    (tmp_path / "empty").mkdir()
    return tmp_path / "empty"


def pip(programs, *words):
    python = (sys.executable, "-m", "pip", "--python", programs / "python")
    run(*python, *words, "--quiet", "--disable-pip-version-check", folder=programs)


def install(programs, requirement):
    pip(programs, "install", "--no-compile", "-c", ROOT / "requirements/demo.txt", requirement)


def test_installed_from_a_git_url_it_plays_a_whole_match(repository, programs, empty):
    address = repository.as_uri().replace("//", "//localhost", 1)  # Older pips insist on a host.
    install(programs, f"warbot[demo] @ git+{address}")
    shutil.rmtree(repository)
    (empty / "config.toml").write_text('database = "kept/war.db"')
    board = run(programs / "python", "-c", A_WHOLE_MATCH, folder=empty)
    assert "Alice" in board
    assert "Bob" in board
    assert (empty / "kept/war.db").exists()


def test_installed_from_a_wheel_it_checks_and_with_the_extra_serves_the_demo(
    repository, programs, empty, tmp_path
):
    pip(programs, "wheel", "--no-deps", "--wheel-dir", tmp_path, repository)
    shutil.rmtree(repository)
    (wheel,) = tmp_path.glob("warbot-*.whl")
    packed = [Path(name).stem for name in zipfile.ZipFile(wheel).namelist() if name.endswith(".po")]
    assert sorted(packed) == sorted(Languages().codes)
    install(programs, wheel)
    warbot = programs / "warbot"
    assert "will be created" in run(warbot, "check", folder=empty)

    (advice,) = run(warbot, "demo", "--no-browser", folder=empty, code=1).splitlines()
    assert '"demo" extra' in advice
    install(programs, re.search(r'pip install "(.+)"', advice)[1])

    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    command = [warbot, "demo", "--no-browser", "--language", "ja"]
    with subprocess.Popen(command, cwd=empty, env=outside(), **pipes) as demo:
        watchdog = threading.Timer(120, demo.kill)
        watchdog.start()
        try:
            address = re.search(r"http://127\.0\.0\.1:\S+", demo.stdout.readline())
            assert address, demo.communicate()
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(address[0], timeout=30) as page:
                assert b"<html" in page.read()
            demo.send_signal(signal.SIGINT)
            _, errors = demo.communicate()
        finally:
            watchdog.cancel()
            demo.kill()
    assert (demo.returncode, errors) == (0, "")
    assert list(empty.iterdir()) == []
