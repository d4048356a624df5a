"""What `warbot check` says of the host's fonts."""

import pytest
from typer.testing import CliRunner

from bot.cli.app import app
from bot.ui.pictures import fonts


@pytest.mark.parametrize(
    ("missing", "told"),
    [([], "have the fonts"), (["Thai", "emoji"], "cannot write names in Thai, emoji")],
)
def test_check_names_the_scripts_that_have_no_font(tmp_path, monkeypatch, missing, told):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(fonts, "missing_scripts", lambda: missing)
    result = CliRunner().invoke(app, ["check"])
    assert (result.exit_code, told in result.output) == (0, True)
    assert ("apt install" in result.output) == bool(missing)
