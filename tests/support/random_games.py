"""Games under random house rules, with 2 to 8 seats that make random legal moves."""

from bot.engine import game
from bot.engine.house_rules import HOUSE_RULES, HouseRules
from bot.engine.memory import Memory
from bot.engine.modes import make_rules, playable
from bot.engine.moves import Resign, legal_moves


def any_rules(mode, chance):
    while True:
        seats = chance.choice([2, 2, 3, 4, 6, 8])
        chosen = {
            name: chance.choice(rule.values)
            for name, rule in HOUSE_RULES.items()
            if not rule.is_limit and chance.random() < 0.3
        }
        house = HouseRules(**chosen, rounds=chance.choice([8, 40, 70]))
        if playable(mode, house, seats):
            return make_rules(mode, house, seats), seats


def positions(mode, chance, games):
    """The game and its memory after every move. The same two objects go on changing."""
    for _ in range(games):
        rules, seats = any_rules(mode, chance)
        state, memory = game.deal(rules, seats, str(chance.random())), Memory.blank(seats)
        while not state.ending:
            moves = [move for seat in (None, *state.playing) for move in legal_moves(state, seat)]
            (move,) = chance.choices(moves, [1 if isinstance(m, Resign) else 500 for m in moves])
            memory.watch(move, state, game.play(state, move))
            yield state, memory
