from types import SimpleNamespace

import pytest

from bot.engine import game
from bot.matches import seating
from cogs.badges import earning


@pytest.fixture(autouse=True)
def _stacked_deals_replay(monkeypatch):
    """Feats are found by replay, which must begin from the deal that the test laid out."""
    stacked = vars(game) | {"deal": lambda *deal: seating.deal(*deal)}
    monkeypatch.setattr(earning, "game", SimpleNamespace(**stacked))
