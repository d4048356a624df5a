"""Marking a scored match as it is played, so that its score is there with its last card."""

from bot.analysis import skill
from bot.engine.memory import Memory
from bot.engine.moves import Move, Resign
from bot.matches.match import Match


def note(match: Match, memory: Memory, move: Move) -> None:
    """Before the move is made. Whoever leaves a choice to the computer, or unmade, is unranked."""
    game, seat = match.game, match.alone
    if game is None or seat is None or match.marks is None:
        return
    player, cards = match.players[seat], game.seats[seat]
    stood_in = (player.automatic or player.missed) and skill.is_a_choice(game, move)
    walked_out = isinstance(move, Resign) and (game.rules.hand or cards.wilds)
    if move.seat == seat and (stood_in or walked_out):
        match.marks = None
    else:
        match.marks = skill.marked(match.marks, game, memory, seat, move)


def finish(match: Match) -> None:
    if match.marks is not None:
        match.skill = skill.skill_of(match.marks, match.rules)
