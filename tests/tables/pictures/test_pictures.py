"""The pictures of a match: what they show, and that every position can be drawn."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image

from bot.engine.autoplay import next_move
from bot.engine.cards import DECK, parse_card, parse_cards
from bot.engine.chance import Chance
from bot.engine.game import deal, lay_out, play
from bot.engine.house_rules import HouseRules
from bot.engine.modes import MODES, Mode, make_rules
from bot.engine.moves import FLIP, Pick, Resign, Wild
from bot.engine.rules import FaceDown, OutOfCards, Rules, Ties
from bot.engine.state import State
from bot.engine.tally import Point, Tally
from bot.engine.view import view
from bot.tables.pictures import crowd, duel
from bot.tables.pictures.chart import ChartScene, chart_scene
from bot.tables.pictures.position import Mark, Player, Stake
from bot.tables.pictures.table import TableScene, table_scene
from bot.ui import pictures
from bot.ui.pictures import Scene, draw
from bot.ui.pictures.canvas import Canvas
from bot.ui.pictures.cards import card_sprite

NAMES = ["Alice", "Bob", "Zoë", "山田太郎", "W" * 32, "🔥" * 32, "مريم", "||x||"]
MOST_BYTES_FOR_TWO, MOST_BYTES = 32_000, 48_000


def game(rules: Rules, *piles: str, wilds: tuple[str, ...] = ()) -> State:
    held = [parse_cards(cards) for cards in wilds]
    return lay_out(rules, Chance("seed"), [parse_cards(pile) for pile in piles], held)


def table(state: State, names: list[str] = NAMES) -> TableScene:
    scene = table_scene(view(state), names[: len(state.seats)])
    assert isinstance(scene, TableScene)
    return scene


def chart(state: State, story: Tally) -> ChartScene:
    scene = chart_scene(view(state), story, NAMES[: len(state.seats)])
    assert isinstance(scene, ChartScene)
    return scene


def positions(state: State, story: Tally, resign_in: int | None = None) -> Iterator[TableScene]:
    yield table(state)
    while not state.ending:
        resigns = state.rounds == resign_in and 0 in state.playing
        if finished := play(state, Resign(0) if resigns else next_move(state)):
            story.add(finished)
        yield table(state)


def measure(scene: Scene, most_bytes: int = MOST_BYTES) -> tuple[int, int]:
    png = draw(scene)
    assert len(png) <= most_bytes
    with Image.open(BytesIO(png)) as image:
        assert (image.format, image.mode) == ("PNG", "P")
        assert image.width > image.height
        return image.size


@pytest.mark.parametrize("seats", range(2, 9))
@pytest.mark.parametrize("mode", Mode)
def test_a_match_is_drawn_at_one_size_and_within_budget(mode: Mode, seats: int) -> None:
    state = deal(make_rules(mode, HouseRules(rounds=25), seats), seats, f"{mode}{seats}")
    story = Tally.begin(state)
    scenes = list(positions(state, story))
    if seats > 2:
        scenes = [*scenes[::12], *[scene for scene in scenes if scene.wars][:4], scenes[-1]]
    budget = MOST_BYTES if seats > 2 else MOST_BYTES_FOR_TWO
    assert len({measure(scene, budget) for scene in scenes}) == 1
    measure(chart(state, story))


@pytest.mark.parametrize("out_of_cards", OutOfCards)
@pytest.mark.parametrize("ties", Ties)
def test_every_card_in_the_pot_is_on_the_table(ties: Ties, out_of_cards: OutOfCards) -> None:
    house = HouseRules(face_down=FaceDown.DIE, ties=ties, out_of_cards=out_of_cards, rounds=12)
    state = deal(make_rules(Mode.WILD, house, 8), 8, "deep")
    for scene in positions(state, Tally.begin(state), resign_in=3):
        face_up = sum(card is not None for spot in scene.spots for card in spot.cards)
        others = sum(len(spot.trail) + len(spot.covered_by) for spot in scene.spots)
        assert face_up + others == scene.pot
        if scene.wars > 1:
            measure(scene)


@pytest.mark.parametrize("seats", [2, 3, 8])
def test_a_war_too_deep_to_lay_out_is_still_drawn(seats: int) -> None:
    tied = "2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS"
    state = game(Rules(face_down=FaceDown.THREE), f"{tied} AS", *[f"{tied} 2H"] * (seats - 1))
    scenes = list(positions(state, Tally.begin(state)))
    assert scenes[-1].wars == 3
    assert len({measure(scene) for scene in scenes}) == 1


def test_face_down_cards_show_only_once_the_pot_is_picked_up() -> None:
    state = game(Rules(), "7S AS 9S 2S", "7H KH 3H 2H")
    play(state, FLIP)
    waiting = table(state).spots[0]
    assert (waiting.cards, waiting.mark) == ((None,), Mark.AT_WAR)
    assert waiting.trail[-1] == Stake(None, face_down=True)
    play(state, FLIP)
    won = table(state).spots[0]
    assert (won.cards, won.mark) == ((parse_card("9S"),), Mark.TAKES)
    assert won.trail[-1] == Stake(parse_card("AS"), face_down=True)


def test_a_wild_lands_on_the_card_it_beats() -> None:
    state = game(MODES[Mode.WILD], "9S 2S", "QH 3H", wilds=("KS", "AH"))
    play(state, FLIP)
    play(state, Wild(0, parse_card("KS")))
    nine, queen = table(state).spots
    assert (nine.covered_by, queen.covered_by) == ((), ((0, parse_card("KS")),))
    assert (nine.mark, queen.mark) == (Mark.LEADS, Mark.NONE)


def test_a_match_in_speed_war_is_not_given_away() -> None:
    scenes = []
    for card in ("7H", "8H"):
        state = game(MODES[Mode.SPEED], "7S 2S", f"{card} 3H")
        play(state, FLIP)
        scene = table(state)
        scenes.append(replace(scene, spots=tuple(s._replace(cards=()) for s in scene.spots)))
    assert scenes[0] == scenes[1]


def test_a_scene_ignores_who_has_yet_to_click() -> None:
    state = game(MODES[Mode.HAND], "2S 3S 4S 5S", "6H 7H 8H 9H")
    before, deciding = table(state), view(state).deciding
    play(state, Pick(0, parse_card("2S")))
    assert view(state).deciding != deciding
    assert len({before, table(state)}) == 1


def test_different_cards_give_different_pictures() -> None:
    pictures = set()
    for card in ("9S", "9H", "10S"):
        state = game(Rules(), f"{card} 2S", "4H 3H")
        play(state, FLIP)
        pictures.add(draw(table(state)))
    assert len(pictures) == 3


@pytest.mark.parametrize("width", [duel.BIG_CARD, duel.TRAIL_CARD, crowd.CARD, crowd.TRAIL_CARD])
def test_all_52_faces_and_the_back_differ(width: int) -> None:
    assert len({card_sprite(card, width).image.tobytes() for card in (None, *DECK)}) == 53


@pytest.mark.parametrize("rounds", [0, 1, 20])
def test_the_chart_of_a_resignation_ends_on_the_final_counts(rounds: int) -> None:
    state = deal(Rules(), 2, "seed")
    story = Tally.begin(state)
    list(positions(state, story, resign_in=rounds))
    scene = chart(state, story)
    assert scene.points[-1].counts == (0, state.seats[1].count())
    assert [(player.seat, player.champion) for player in scene.players] == [
        (1, rounds > 0),
        (0, False),
    ]
    measure(scene)


def test_the_chart_of_the_longest_match_is_drawn() -> None:
    state = deal(Rules(), 2, "seed")
    points = [Point(n * 200, (26 + n % 9, 26 - n % 9), n * 12) for n in range(51)]
    measure(replace(chart(state, Tally.begin(state)), points=tuple(points)))


def test_a_picture_is_the_same_from_any_thread() -> None:
    scene = table(deal(Rules(), 2, "seed"))
    first = draw(scene)
    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(draw, [scene] * 8)) == {first}


@pytest.mark.parametrize("seats", [2, 8])
@pytest.mark.parametrize("out_in", [0, 1, 49])
def test_every_marker_is_on_the_chart_however_early_its_line_ends(seats, out_in, monkeypatch):
    players = tuple(
        Player(seat, "Sam", 52 * (not seat), seat > 0, not seat) for seat in range(seats)
    )
    counts = [(6,) * seats] * (out_in + 1) + [(52,) + (0,) * (seats - 1)] * (200 - out_in)
    scene = ChartScene(players, tuple(Point(n, each, 0) for n, each in enumerate(counts)))
    stamped, stamp = [], Canvas.stamp

    def noting(canvas, sprite, x, y):
        stamped.append(x - sprite.image.width / 2)
        stamp(canvas, sprite, x, y)

    monkeypatch.setattr(Canvas, "stamp", noting)
    pictures.draw(scene)
    assert min(stamped) >= 0


def test_only_cards_that_sit_a_war_out_are_dimmed():
    piles = [parse_cards(pile) for pile in ("KS 2S JS 4S", "KH 2H 9H 4H", "QD 2D 8D 4D")]
    game = lay_out(Rules(), Chance("seed"), piles)
    for _ in range(2):
        play(game, FLIP)
        scene = table_scene(view(game), ["A", "B", "C"])
        assert [spot.sitting_out for spot in scene.spots] == [False, False, True]
    bright = replace(scene, spots=tuple(spot._replace(sitting_out=False) for spot in scene.spots))
    assert pictures.draw(scene) != pictures.draw(bright)
