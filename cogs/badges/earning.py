"""The feats that a finished match holds for each person: only what they did themselves."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import fields

from bot.engine import game, notation
from bot.engine.cards import ACE, rank
from bot.engine.computer import Level
from bot.engine.modes import MODES
from bot.engine.rules import Ranking, Rules, Ties
from bot.engine.state import Ending, Round
from bot.matches.match import Match
from bot.matches.scorecard import FEWEST_ROUNDS
from cogs.badges.badges import OWN_ROUNDS, PLAYED, Badge, win_in

_BEHIND, _FULL_TABLE = 15, 4
_MOST_REPLAYED = 1_000  # Rounds. Other matches' moves wait for this one's transaction.
_COMPUTERS = {Level.EASY: Badge.PIP, Level.NORMAL: Badge.OTTO, Level.HARD: Badge.NYX}


def contenders(match: Match) -> dict[int, int]:
    """The user ids of those who may have earned anything, by seat.

    Among people, nothing says when a seat that ends on automatic play was given up.
    """
    seats = match.view().seats
    if match.excluded:  # Or an excluded account could hand out feats.
        return {}
    if match.stand_ins is None or _last_fair_round(match) < _rounds_needed(match):
        return {}
    return {
        seat: player.user_id
        for seat, player in enumerate(match.players)
        if player.user_id
        and not (seats[seat].resigned or seat in match.absent)
        and (seat == match.alone or not player.automatic)
    }


def skipped_the_rest(match: Match) -> bool:
    """Whether a lone player did. All that they skipped is then in the match's last update."""
    return match.alone is not None and match.players[match.alone].automatic


def winner(match: Match) -> int | None:
    """None for a draw."""
    first = [seat for seat, known in enumerate(match.view().seats) if known.place == 1]
    return first[0] if len(first) == 1 else None


def replayed(match: Match, lines: Iterable[str]) -> list[Round]:
    """The rounds that these moves finish. A damaged log must not keep a match from ending."""
    rounds: list[Round] = []
    assert match.game
    state = game.deal(match.rules, len(match.players), match.game.chance.seed)
    with suppress(ValueError, game.IllegalMove):
        for line in lines:
            finished = game.play(state, move := notation.read(line))
            if state.rounds > _MOST_REPLAYED or notation.write(move, state, finished) != line:
                break
            rounds += [finished] if finished else []
    return rounds


def feats(match: Match, seat: int, rounds: Sequence[Round]) -> set[str]:
    """For a contender. `rounds` stops short of any that a lone player skipped."""
    view, skipped = match.view(), skipped_the_rest(match)
    last = _last_own_round(match, seat)
    to_the_end = last == view.round
    if skipped:
        last = min(last, rounds[-1].number if rounds else 0)
    if last < _rounds_needed(match):
        return set()
    found = {PLAYED}
    for round in rounds:
        if round.number <= last:
            found.update(_in_a_round(view.rules, round, seat))
    # With no wild left to play, the table itself offers the skip.
    only_luck = view.rules.wilds > 0 and not (view.rules.hand or view.seats[seat].wilds)
    if winner(match) == seat and to_the_end and not match.absent and (only_luck or not skipped):
        found.update(_for_a_win(match))
        found.update(() if skipped else _for_how_it_was_won(match, seat))
    return found


def _rounds_needed(match: Match) -> int:
    view = match.view()
    if view.ending is Ending.LAST_CARD:
        return min(max(view.round, FEWEST_ROUNDS), OWN_ROUNDS)
    return OWN_ROUNDS


def _last_fair_round(match: Match) -> int:
    """From a resignation on, cards are won too cheaply."""
    view = match.view()
    if not any(seat.resigned for seat in view.seats):
        return view.round
    return min((round for round, _ in match.resignations), default=0) - 1


def _last_own_round(match: Match, seat: int) -> int:
    view = match.view()
    # When time is up, the last round is finished for everyone.
    by_the_clock = view.round if view.ending is Ending.TIME_LIMIT else None
    stood_in = [each.first for each in match.stand_ins or () if each.seat == seat]
    before = [first - 1 for first in stood_in if first != by_the_clock]
    if seat != match.alone and seat in match.first_skipped:
        before.append(match.first_skipped[seat] - 1)
    return min([_last_fair_round(match), *before])


def _in_a_round(rules: Rules, round: Round, seat: int) -> Iterator[Badge]:
    wars_are_cheap = rules.speed or rules.ties in (Ties.ALL, Ties.PLAYED)
    if wars_are_cheap or not round.wars or round.takers != (seat,):
        return
    if round.wars >= 2:
        yield Badge.DOUBLE_WAR
    if round.wars >= 3:
        yield Badge.TRIPLE_WAR
    if round.wilds and round.wilds[-1].seat == seat:
        yield Badge.STOLEN_WAR
    rivals_cards = [
        card
        for layer in round.layers
        for owner, cards in layer.down.items()
        for card in cards
        if owner != seat
    ]
    if rules.ranking is Ranking.ACE_HIGH and ACE in map(rank, rivals_cards):
        yield Badge.HIDDEN_ACE


def _for_a_win(match: Match) -> Iterator[str]:
    rules, seats = match.rules, len(match.players)
    if _is_still_its_mode(match):
        yield win_in(match.mode)
    if len(match.people) > 1:
        yield Badge.FRIEND
    elif seats == 2 and (rules.has_choices or rules.speed):  # Or the level changes nothing.
        yield _COMPUTERS[match.level]
    if seats >= _FULL_TABLE:
        yield Badge.FULL_TABLE


def _is_still_its_mode(match: Match) -> bool:
    """Whether house rules have left alone what sets the mode apart."""
    mode, standard = MODES[match.mode], Rules()
    return all(
        getattr(mode, name) in (getattr(standard, name), getattr(match.rules, name))
        for name in {each.name for each in fields(Rules)} - {"rounds", "wilds"}
    )


def _for_how_it_was_won(match: Match, seat: int) -> Iterator[Badge]:
    rules, tally = match.rules, match.story
    assert tally
    # In any of these, a lead or an ace is worth less.
    if len(match.players) > 2 or rules.decks > 1 or rules.half_deck or rules.swap or rules.speed:
        return
    if tally.furthest_behind[seat] >= _BEHIND:
        yield Badge.COMEBACK
    if not tally.furthest_behind[seat]:
        yield Badge.NEVER_BEHIND
    if rules.ranking is Ranking.ACE_HIGH and not tally.aces_dealt[seat]:
        yield Badge.NO_ACES
