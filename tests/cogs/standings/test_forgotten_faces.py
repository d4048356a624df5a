"""The avatar of someone who is forgotten while Discord is being asked for it."""

import pytest
from simcord.http import router

from tests.tables.test_avatars import cdn  # noqa: F401

pytestmark = pytest.mark.usefixtures("any_length_is_rated")


async def test_a_face_forgotten_meanwhile_is_not_fetched(pictured, cdn, monkeypatch):  # noqa: F811
    club, dispatch, forgotten = pictured, router.dispatch, []
    await club.beat(club.alice, club.bob)
    await club.restart()
    cdn.asked.clear()

    def forgetting(backend, method, path, **rest):
        if path.endswith(f"/members/{club.alice.id}"):
            club.env.bot.core.avatars.forget(club.alice.id)
            forgotten.append(club.alice)
        return dispatch(backend, method, path, **rest)

    monkeypatch.setattr(router, "dispatch", forgetting)
    await club.slash(club.bob, "leaderboard")
    assert (forgotten, cdn.asked) == ([club.alice], [])
