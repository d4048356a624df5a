"""Every module is in a layer, and uses only the libraries that its layer may."""

import sys
import tomllib
from pathlib import Path

import grimp
import pytest

# By the longest prefix. A library that is not listed is refused, so a new one needs a decision.
LIBRARIES = {
    "bot": set(),
    "bot.analysis": {"msgspec"},
    "bot.cli": {
        "aiohttp",
        "babel",
        "cachetools",
        "discord",
        "prometheus_client",
        "rich",
        "simcord",
        "typer",
        "uvloop",
    },
    "bot.client": {"discord", "yarl"},
    "bot.config": {"dotenv", "pydantic", "sqlalchemy", "webencodings"},
    "bot.feature": {"discord"},
    "bot.matches": {"cachetools", "msgspec", "pydantic", "pydantic_core"},
    "bot.runtime": {"cachetools", "discord", "prometheus_client"},
    "bot.storage": {"aiosqlite", "alembic", "pydantic", "sqlalchemy"},
    "bot.tables": {"cachetools", "discord"},
    "bot.tables.pictures": {"PIL"},
    "bot.ui.delivery": {"aiohttp", "cachetools", "discord"},
    "bot.ui.frames": {"discord"},
    "bot.ui.graphemes": {"regex"},
    "bot.ui.i18n": {"babel"},
    "bot.ui.pictures": {"PIL", "isal", "regex"},
    "cogs": {"cachetools", "discord", "msgspec", "openskill", "pydantic", "regex", "sqlalchemy"},
    "cogs.tournaments.start_time": {"dateparser", "regex"},
    "cogs.report.spreadsheet": {"babel"},
    "cogs.profile.picture": {"PIL"},
    "cogs.standings.picture": {"PIL"},
}


@pytest.fixture(scope="module")
def graph():
    return grimp.build_graph("bot", "cogs", include_external_packages=True, cache_dir=None)


def is_in(module, package):
    return f"{module}.".startswith(f"{package}.")


def ours(graph):
    return [module for module in graph.modules if is_in(module, "bot") or is_in(module, "cogs")]


def test_a_module_imports_only_the_libraries_of_its_layer(graph):
    for module in ours(graph):
        layer = max((package for package in LIBRARIES if is_in(module, package)), key=len)
        imported = {
            name.partition(".")[0] for name in graph.find_modules_directly_imported_by(module)
        }
        assert imported - {"bot", "cogs", *sys.stdlib_module_names} <= LIBRARIES[layer], module


def test_every_module_is_in_one_of_the_layers_that_make_lint_checks(graph):
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
    layers = " | ".join(project["tool"]["importlinter"]["contracts"][0]["layers"]).split(" | ")
    outside = {module for module in ours(graph) if not any(is_in(module, each) for each in layers)}
    assert outside == {"bot", "bot.ui"}
    assert not any(map(graph.find_modules_directly_imported_by, outside))
