"""The Dockerfile and compose.yaml work, as far as that can be shown without a Docker engine."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import textwrap
import threading
import time
import tomllib
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(os.name == "nt", reason="the steps need a POSIX shell"),
]


def instructions():
    joined = (ROOT / "Dockerfile").read_text().replace("\\\n", " ")
    return re.findall(r"(?m)^([A-Z]+) +(.*)", joined)


def last(keyword):
    return dict(instructions())[keyword]


def run(command, folder, environment):
    ran = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert ran.returncode == 0, f"{command}\n{ran.stdout}{ran.stderr}"
    return ran.stdout


def build(scratch):
    """Follows the Dockerfile under `scratch`; returns the last stage's folder and variables."""
    allowed = re.findall(r"(?m)^!(.*)", (ROOT / ".dockerignore").read_text())
    root, stage = scratch / "root", None
    user = last("USER").partition(":")[0]
    outside = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("WARBOT_", "DISCORD_", "PYTHONPATH"))
    }
    (scratch / "python").symlink_to(Path(sys.executable).resolve())
    for keyword, written in instructions():
        words = re.sub(r"(?<=[\s=])/|^/", f"{root}/", written)
        match keyword:
            case "FROM":
                # Each stage starts empty, so that the last holds only what it copies.
                if stage:
                    root.rename(scratch / stage)
                root.mkdir()
                folder, stage = root, words.split()[-1]
                variables = outside | {"PATH": f"{scratch}:{os.defpath}", "PIP_COMPILE": "0"}
            case "WORKDIR":
                folder = folder / words
                folder.mkdir(parents=True, exist_ok=True)
            case "ENV":
                pairs = shlex.split(words.replace("$PATH", variables["PATH"]))
                variables |= dict(pair.split("=", 1) for pair in pairs)
            case "COPY" if words.startswith("--from="):
                origin, source, target = words.removeprefix("--from=").split()
                Path(target).parent.mkdir(parents=True, exist_ok=True)
                (scratch / origin / Path(source).relative_to(root)).rename(target)
            case "COPY":
                *sources, target = words.split()
                for source in sources:
                    assert source in allowed, f".dockerignore hides {source}"
                    copy = shutil.copytree if (ROOT / source).is_dir() else shutil.copy
                    copy(ROOT / source, folder / target)
            case "RUN" if words.startswith("apt-get"):  # CI installs the very same packages.
                packages = re.findall(r"\b(?:fonts-|libfribidi)\S+", words)
                assert packages
                assert all(package in (ROOT / ".ci/run").read_text() for package in packages)
            case "RUN":
                # Only root could give a folder to the image's user.
                words = words.replace(f"-o {user} -g {user}", f"-o {os.getuid()} -g {os.getgid()}")
                run(["sh", "-c", words], folder, variables)
            case _:
                assert keyword in ("USER", "VOLUME", "HEALTHCHECK", "CMD")
    return folder, variables


def test_hadolint_finds_nothing():
    hadolint = shutil.which("hadolint", path=sysconfig.get_path("scripts"))
    if hadolint is None:
        pytest.skip("hadolint is not installed; `make test` installs it")
    run([hadolint, "--failure-threshold", "style", "Dockerfile"], ROOT, None)


def test_the_image_has_two_stages_and_runs_the_bot_in_its_volume_without_root():
    assert [keyword for keyword, _ in instructions()].count("FROM") == 2
    assert int(last("USER").partition(":")[0]) > 0
    assert last("WORKDIR") == last("VOLUME") == "/data"
    assert json.loads(last("CMD")) == ["warbot", "run"]


@pytest.mark.parametrize(
    ("pins", "extras"),
    [
        ("runtime", ["postgres"]),
        ("demo", ["postgres", "demo"]),
        ("dev", ["postgres", "demo", "dev"]),
    ],
)
def test_the_pins_meet_the_declared_dependencies_and_agree_with_those_tested(pins, extras):
    lines = (ROOT / f"requirements/{pins}.txt").read_text().splitlines()
    assert set(lines) <= set((ROOT / "requirements/dev.txt").read_text().splitlines())
    pinned = dict(line.split()[0].split("==") for line in lines)
    optional = [line for extra in extras for line in PROJECT["optional-dependencies"][extra]]
    for needed in map(Requirement, PROJECT["dependencies"] + optional):
        version = pinned.get(canonicalize_name(needed.name))
        assert version, f"{needed} is not pinned; run `make pins`"
        assert version in needed.specifier


def test_the_dockerfiles_steps_give_a_working_warbot(tmp_path):
    volume, variables = build(tmp_path)
    assert not list(tmp_path.glob("root/opt/warbot/lib/*/site-packages/simcord"))
    assert PROJECT["version"] in run(["warbot", "--version"], volume, variables)

    variables |= {"DISCORD_TOKEN": "x", "COLUMNS": "500"}
    assert str(volume / "war.db") in run(["warbot", "check"], volume, variables)
    (volume / "config.toml").write_text('database = "mounted.db"')
    assert str(volume / "mounted.db") in run(["warbot", "check"], volume, variables)


@pytest.mark.parametrize(("status", "exit_code"), [(200, 0), (503, 1)])
def test_the_health_check_follows_healthz(status, exit_code):
    class Monitor(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(status if self.path == "/healthz" else 404)
            self.end_headers()

    _, *arguments = json.loads(last("HEALTHCHECK").partition("CMD")[2])
    with HTTPServer(("127.0.0.1", 0), Monitor) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        variables = os.environ | {"WARBOT_MONITOR_PORT": str(server.server_port)}
        assert subprocess.run([sys.executable, *arguments], env=variables).returncode == exit_code


def test_compose_backs_off_a_crash_loop_and_forgives_a_long_run(tmp_path):
    compose = (ROOT / "compose.yaml").read_text()
    assert "restart: unless-stopped" in compose
    script = textwrap.dedent(re.search(r"- \|\n((?: {8}.*\n)+)", compose)[1]).replace("$$", "$")
    for name in ("sleep", "warbot"):
        (tmp_path / name).write_text(f'#!/bin/sh\necho "{name} $1"')
        (tmp_path / name).chmod(0o755)

    def pause_before_start():
        variables = {"PATH": f"{tmp_path}:{os.defpath}", "TMPDIR": str(tmp_path)}
        said = run(["sh", "-c", script], tmp_path, variables)
        assert said.endswith("warbot run\n")
        return sum(map(int, re.findall(r"sleep (\d+)", said)))

    assert [pause_before_start() for _ in range(8)] == [0, 5, 15, 35, 75, 155, 300, 300]
    os.utime(tmp_path / "warbot-next-pause", (time.time() - 660,) * 2)
    assert [pause_before_start() for _ in range(2)] == [0, 5]
