"""A pass that a rival's wild reopens."""

from benchmarks.skill import seeds
from bot.analysis import skill
from bot.engine import computer, game
from bot.engine.memory import Memory
from bot.engine.modes import MODES, Mode
from bot.engine.moves import FLIP, Pass, deciding

WILD = MODES[Mode.WILD]


def marks_for_passing(seed, first_to_choose):
    state, memory, marks = game.deal(WILD, 2, seed), Memory.blank(2), ()
    while not state.ending:
        move = FLIP
        if seats := deciding(state):
            seat = first_to_choose if first_to_choose in seats else seats[0]
            move = computer.choose(state, seat) if seat else Pass(0)
        marks = skill.marked(marks, state, memory, 0, move)
        memory.watch(move, state, game.play(state, move))
    return marks


def test_passing_before_a_rival_has_chosen_is_marked_as_passing_after():
    for seed in seeds(WILD, "reopened", 10):
        assert marks_for_passing(seed, 0) == marks_for_passing(seed, 1) != ()
