"""The manual keeps in step with the code."""

import re
from pathlib import Path

import pytest
from discord import app_commands

from bot.cli.app import COMMANDS
from tests.support.club import open_club

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


@pytest.fixture
async def commands(tmp_path, monkeypatch):
    async with open_club(monkeypatch, database=str(tmp_path / "war.db")) as club:
        return list(club.env.bot.tree.walk_commands())


def test_the_command_list_is_whole_and_holds_nothing_else(commands):
    assert all(command.description != "…" for command in commands)
    leaves = {c.qualified_name for c in commands if isinstance(c, app_commands.Command)}
    manual = page("playing.md") + page("managing.md")
    assert set(re.findall(r"^\| `/([a-z -]+)` \|", manual, re.MULTILINE)) == leaves


def test_without_user_install_every_command_is_offered_only_in_servers(commands):
    tops = [command for command in commands if command.parent is None]
    assert {tuple(command.allowed_contexts.to_array()) for command in tops} == {(0,)}


def test_every_option_is_described_in_discord_and_in_the_manual(commands):
    manual = page("playing.md") + page("managing.md") + page("settings.md")
    for command in commands:
        for option in getattr(command, "parameters", []):
            assert option.description != "…"
            assert f"`{option.display_name}`" in manual


def test_every_command_line_command_is_in_the_manual():
    for command in COMMANDS:
        assert f"`warbot {command}" in page("setup.md")


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_every_link_leads_somewhere(path):
    text = path.read_text(encoding="utf-8")
    for link in re.findall(r'(?:\]\(|src=")(?!http)([^)"]+)', text):
        name, _, anchor = link.partition("#")
        target = path.parent / name if name else path
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.+)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
