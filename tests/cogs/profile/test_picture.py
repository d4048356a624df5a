"""What a profile's picture shows."""

import pytest

from bot.engine.computer import Level
from bot.ui.pictures.renderer import Renderer
from tests.tables.test_avatars import cdn, shows_avatar  # noqa: F401

pytestmark = pytest.mark.usefixtures("any_length_is_rated")


@pytest.mark.usefixtures("cdn")
async def test_the_first_profile_already_has_its_owners_face(pictured):
    profile = (await pictured.slash(pictured.bob, "stats", player=pictured.alice)).response
    assert shows_avatar(pictured, profile)


async def test_it_has_the_rank_the_ratings_the_streak_and_the_computers_beaten(
    pictured, monkeypatch
):
    club, scenes, draw = pictured, [], Renderer.draw
    monkeypatch.setattr(Renderer, "draw", lambda self, it: scenes.append(it) or draw(self, it))
    await club.beat(club.bob, club.alice, "wild")
    await club.beat(club.alice, club.bob, "wild")
    for level, piles in (("easy", ("AS", "2H")), ("hard", ("2H", "AS"))):
        await club.solo(*piles, mode="classic", level=level)
        await club.click(club.alice, "Flip")
    await club.slash(club.alice, "stats")
    rated = "SELECT rating_after FROM results WHERE user_id = ? AND ranked ORDER BY id"
    after = [rating for (rating,) in club.sql(rated, club.alice.id)]
    card = scenes[-1]
    assert (card.name, card.rank, card.streak, card.beaten) == ("Alice", 1, 1, {Level.EASY})
    assert (card.ratings, card.provisional) == ((1_000, *after), True)
