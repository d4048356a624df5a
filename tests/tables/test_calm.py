"""A table shows each thing once, and only when it tells something."""

from dataclasses import replace

import pytest

from bot.engine.cards import parse_card, parse_cards
from bot.engine.chance import Chance, fingerprint
from bot.engine.computer import Level
from bot.engine.game import lay_out, play
from bot.engine.modes import MODES, Mode
from bot.engine.moves import FLIP, Wild
from bot.engine.tally import Point, Tally
from bot.engine.view import view
from bot.tables.pictures.chart import chart_scene
from bot.tables.pictures.table import table_scene
from bot.ui.pictures import draw, symbols
from bot.ui.pictures.canvas import Canvas
from bot.ui.pictures.portraits import portrait_from
from tests.support.club import said
from tests.support.loopback.avatars import avatar

PHOTO = portrait_from(avatar(1))


def with_a_wild_played(seats=2):
    piles = [parse_cards(pile) for pile in ("9S 2S", "QH 3H", "4D 5D")[:seats]]
    wilds = [parse_cards(card) for card in ("KS", "AH", "JD")[:seats]]
    state = lay_out(MODES[Mode.WILD], Chance("seed"), piles, wilds)
    play(state, FLIP)
    play(state, Wild(0, parse_card("KS")))
    return state


@pytest.fixture
def stamps(monkeypatch):
    """Draws a scene, and gives each sprite that went into it with its place."""
    stamped = []
    monkeypatch.setattr(Canvas, "stamp", lambda _, sprite, x, y: stamped.append((sprite, x, y)))

    def of(scene):
        stamped.clear()
        scene.draw()
        return stamped[:]

    return of


@pytest.mark.parametrize(
    ("names", "faces", "lettered"),
    [
        (["Alice", "Bob"], {}, False),
        (["Olga", "Otto"], {1: Level.NORMAL}, False),
        (["Sam", "Sue"], {0: PHOTO}, False),
        (["Sam", "sue"], {}, True),
        (["Alice", "Bob"], {0: PHOTO, 1: PHOTO}, True),
        (["Christopher", "Christophe"], {0: PHOTO}, True),
        (["\U0001e290", "Bob"], {0: PHOTO}, True),
        (["Alice", "Bob", "Carol"], {}, True),
    ],
)
def test_seats_get_letters_only_where_names_and_faces_would_not_do(names, faces, lettered):
    state = with_a_wild_played(len(names))
    table = table_scene(view(state), names, faces)
    chart = chart_scene(view(state), Tally.begin(state), names, faces)
    players = [*chart.players, *(spot.player for spot in table.spots)]
    assert {player.lettered for player in players} == {lettered}


@pytest.mark.parametrize("names", [["Alice", "Bob"], ["Sam", "Sue"]])
def test_whose_wild_it_is_shows_without_colour(names, monkeypatch):
    monkeypatch.setattr("bot.tables.pictures.parts.SEAT_COLOURS", [symbols.SEAT_COLOURS[0]] * 2)
    scene = table_scene(view(with_a_wild_played()), names)
    one, other = scene.spots
    (wild,) = other.covered_by
    unmarked = one._replace(mark=other.mark)
    theirs = other._replace(covered_by=(wild._replace(seat=1),))
    assert draw(replace(scene, spots=(unmarked, other))) != draw(
        replace(scene, spots=(unmarked, theirs))
    )


@pytest.mark.parametrize("seats", [2, 3])
def test_aces_are_drawn_only_for_those_known_to_hold_one(seats, stamps):
    game, names = view(with_a_wild_played(seats)), ["Alice", "Bob", "Carol"][:seats]
    none, one, two = (
        len(stamps(table_scene(game, names, aces=(*aces, 0)))) for aces in [(0, 0), (1, 0), (1, 1)]
    )
    assert two - one == one - none > 0


def test_two_lines_that_end_level_are_marked_where_they_are_apart(stamps):
    state = with_a_wild_played()
    chart = chart_scene(view(state), Tally.begin(state), ["Sam", "Sue"])
    counts = [(26, 26), (30, 22), (26, 26)]
    drawn = stamps(replace(chart, points=tuple(Point(n, c, 0) for n, c in enumerate(counts))))
    badges = [symbols.badge_sprite(seat, 32) for seat in (0, 1)]
    (x, y), (other_x, other_y) = (
        next((x, y) for sprite, x, y in drawn if sprite is badge) for badge in badges
    )
    assert x == other_x
    assert other_y - y > 100


async def test_the_text_for_two_has_no_letters_and_no_count_of_nothing(club):
    await club.duel("9S 3S", "2H 4H", holding=("KS", ""))
    assert "\nAlice · 3 cards · 1 wild\nBob · 2 cards\n" in club.text


async def test_the_alt_text_tells_only_what_the_text_leaves_to_the_picture(pictured):
    await pictured.duel("9S 3S", "2H 4H", holding=("KS", ""))
    told = pictured.table.attachments[0].description
    assert told == "Alice has 3 cards. Alice has 1 wild. Bob has 2 cards."


async def test_a_table_with_hints_leaves_the_hash_to_verify(club):
    await club.solo()
    digits = fingerprint(club.match.game.chance.seed)
    assert "💡" in club.text
    assert digits[:8] not in club.text
    assert digits in said(await club.slash(club.alice, "war verify"))


async def test_a_table_between_people_shows_the_hash_at_the_deal(club):
    await club.duel()
    assert f"Seed hash {fingerprint(club.match.game.chance.seed)[:32]}" in club.text
