"""`make bench` leaves no answer out. Nothing here is judged by its time."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from discord import app_commands

_ONE_VISIT = """
import asyncio, json, pathlib, sys
from benchmarks.answers import rows_of, time_everything
costs, _ = asyncio.run(time_everything(pathlib.Path(sys.argv[1]), matches=1_000, visits=1))
rows_of(costs, costs)
print(json.dumps([used for used, _ in costs]))
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc.")
async def test_the_benchmark_times_every_command_suggestion_button_and_menu(club, tmp_path):
    tree = club.env.bot.tree
    offered = set(club.env.bot.get_cog("ClickRouter")._routes)
    offered |= {e.name for e in tree.get_commands() if isinstance(e, app_commands.ContextMenu)}
    for command in tree.walk_commands():
        if isinstance(command, app_commands.Command):
            name = f"/{command.qualified_name}"
            suggested = (each.display_name for each in command.parameters if each.autocomplete)
            offered |= {name, *(f"{name} {option}" for option in suggested)}

    visit = subprocess.run(
        [sys.executable, "-c", _ONE_VISIT, tmp_path / "visit"],
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
    )

    assert visit.returncode == 0, visit.stderr
    assert offered == set(json.loads(visit.stdout)), "Add it to benchmarks/visit.py."
