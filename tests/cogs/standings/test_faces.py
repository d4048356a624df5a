"""A board and a profile are drawn only once, so their first picture has its faces."""

import pytest

from tests.tables.test_avatars import cdn, shows_avatar  # noqa: F401

pytestmark = pytest.mark.usefixtures("any_length_is_rated")


def members_asked_for(club, mark):
    return [call.path for call in club.calls_since(mark) if "/members/" in call.path]


@pytest.mark.usefixtures("cdn")
async def test_the_podium_has_the_face_of_someone_not_seen_since_a_restart(pictured):
    club = pictured
    await club.beat(club.alice, club.bob)
    await club.beat(club.carol, club.bob)
    await club.restart()
    mark = club.mark
    for _ in range(2):
        assert shows_avatar(club, (await club.slash(club.bob, "leaderboard")).response)
    assert len(members_asked_for(club, mark)) == 2  # Alice, and Carol who has no avatar: once each.


@pytest.mark.parametrize("command", ["leaderboard", "stats"])
async def test_a_server_without_pictures_fetches_no_face(pictured, cdn, command):  # noqa: F811
    club = pictured
    await club.slash(club.admin, "war-admin settings", pictures=False)
    await club.beat(club.alice, club.bob)
    await club.slash(club.alice, command)
    assert cdn.asked == []
