"""What is installed, what is imported, and the systemd unit."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
UNIT = (ROOT / "deploy/warbot.service").read_text("utf-8")
HEAVY = {"discord", "sqlalchemy", "alembic", "PIL", "aiohttp"}

pytestmark = pytest.mark.slow


def run(*command, folder=ROOT, **variables):
    theirs = ("WARBOT_", "DISCORD_", "MAKE", "VENV")
    usual = {name: value for name, value in os.environ.items() if not name.startswith(theirs)}
    environment = usual | {"PYTHONPATH": str(ROOT)} | variables
    return subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, text=True, timeout=120
    )


@pytest.mark.parametrize(
    ("words", "spared"),
    [
        ("--version", HEAVY | {"asyncio", "babel", "typer", "bot.engine"}),
        ("simulate --games 1", HEAVY),
        ("verify nothing.json", HEAVY),
        ("backup --help", {"discord", "PIL", "aiohttp"}),
    ],
)
def test_a_command_imports_only_what_it_needs(words, spared):
    script = "import atexit, sys, bot.cli; atexit.register(lambda: print(*sys.modules)); "
    loaded = run(sys.executable, "-c", script + "bot.cli.main()", *words.split()).stdout.split()
    assert "bot.cli" in loaded
    assert not spared.intersection(loaded)


@pytest.mark.skipif(not shutil.which("make"), reason="make is not on PATH")
@pytest.mark.parametrize(
    ("files", "variables", "installed"),
    [
        ({}, {}, ["runtime", "demo"]),
        ({"config.toml": 'token = ""'}, {}, ["runtime", "demo"]),
        ({"config.toml": 'token = "a.b.c"'}, {}, ["runtime"]),
        ({"config.toml": "token = "}, {}, ["runtime"]),
        ({".env": "DISCORD_TOKEN=a.b.c"}, {}, ["runtime"]),
        ({}, {"DISCORD_TOKEN": "a.b.c"}, ["runtime"]),
    ],
)
def test_make_run_installs_the_demo_only_without_a_token_and_nothing_twice(
    tmp_path, files, variables, installed
):
    for name in ("Makefile", "pyproject.toml", "requirements"):
        (tmp_path / name).symlink_to(ROOT / name)
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    python = f'[ "$2" = pip ] && echo "$@" || exec "{sys.executable}" "$@"'
    (programs := tmp_path / ".venv/bin").mkdir(parents=True)
    for name, script in {"python": python, "pip": "", "warbot": "echo started"}.items():
        (programs / name).write_text(f"#!/bin/sh\n{script}\n")
        (programs / name).chmod(0o755)

    first, second = (run("make", "run", folder=tmp_path, **variables) for _ in range(2))
    assert [Path(word).stem for word in first.stdout.split() if word.endswith(".txt")] == installed
    assert (first.stderr, second.stdout) == ("", "started\n")


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
def test_systemd_finds_no_fault_in_the_unit(tmp_path):
    unit = tmp_path / "warbot.service"
    unit.write_text(UNIT.replace("=/opt/warbot/bin/warbot", f"={sys.executable}"))
    verified = run("systemd-analyze", "verify", "--recursive-errors=no", unit)
    assert (verified.returncode, verified.stdout + verified.stderr) == (0, "")
    assert (
        run("systemd-analyze", "security", "--offline=yes", "--threshold=20", unit).returncode == 0
    )


def test_the_unit_writes_only_its_own_folder_and_spares_the_token():
    unit = dict(line.split("=", 1) for line in UNIT.splitlines() if line[:1].isalpha())
    assert (unit["ProtectSystem"], unit.get("ReadWritePaths")) == ("strict", None)
    assert unit["WorkingDirectory"] == f"/var/lib/{unit['StateDirectory']}"
    assert unit["ExecStart"].endswith("run --service")
    assert "78" in unit["RestartPreventExitStatus"].split()
    assert 86_400 / int(unit["RestartSec"]) < 1_000
