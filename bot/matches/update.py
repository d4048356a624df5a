"""One change to a match: a working copy, and a note of everything that happens to it."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Concatenate, Generic, ParamSpec

from bot.engine import notation
from bot.engine.game import play
from bot.engine.memory import Memory
from bot.engine.moves import Move, Pass, Pick, Resign, Slap, deciding
from bot.engine.state import Round, State
from bot.matches import news, scoring
from bot.matches.match import Closure, Forfeit, Match, Recap, Stage, StandIn
from bot.runtime.refusals import Reason, Refused

_P = ParamSpec("_P")
_WARS_ANNOUNCED = 5


class MatchUpdate:
    """Operations change its `match`. `before` is never changed."""

    def __init__(self, before: Match, now: float, skew: float = 0) -> None:
        self.before = before
        self.match = before.copy()
        self.now = now
        self.skew = skew  # Discord's time less ours.
        self.lines: list[str] = []  # For the move log.
        self.wars: deque[Round] = deque(maxlen=_WARS_ANNOUNCED)
        self.pings: list[int] = []  # Seats.
        self.sat_in: list[int] = []  # Seats that the computer has just taken over.
        self._recap: Recap | None = None

    @property
    def game(self) -> State:
        assert self.match.game, "the cards have not been dealt"
        return self.match.game

    @property
    def memory(self) -> Memory:
        """A match from before cards were remembered starts to remember them now."""
        self.match.memory = self.match.memory or Memory.blank(len(self.match.players))
        return self.match.memory

    def seat_in_play(self, user_id: int) -> int:
        """The seat of someone who clicked a game button, if they may."""
        seat = self.match.seat_of(user_id)
        if seat is None:
            raise Refused(Reason.ONLOOKER)
        if self.match.stage is not Stage.PLAYING:
            raise Refused(Reason.STALE)
        if seat not in self.game.playing:
            raise Refused(Reason.OUT)
        self.match.last_click, self.match.resting = self.now, False
        player = self.match.players[seat]
        player.came, player.seen_at = True, self.now
        player.pinged &= not self.match.in_chat
        if player.missed:
            player.missed = False
            player.await_from(None)
        return seat

    def seat_to_move(self, user_id: int) -> int:
        """`seat_in_play`, for a click that is a move of their own."""
        seat = self.seat_in_play(user_id)
        if seat in self.match.absent:
            self.match.absent = tuple(other for other in self.match.absent if other != seat)
        return seat

    def expect(self, prompt: int) -> None:
        if prompt != self.match.prompt:
            raise Refused(Reason.STALE)

    def close(self, closure: Closure) -> None:
        self.match.stage, self.match.closure = Stage.CLOSED, closure

    def start_the_clock(self) -> None:
        if self.match.ends_at is None and (minutes := self.match.rules.minutes):
            self.match.ends_at = self.now + 60 * minutes

    def play(self, move: Move) -> Round | None:
        """Returns the round that the move finished, if any."""
        game, match = self.game, self.match
        if self._recap is None:
            counts = tuple(seat.count() + len(seat.laid) for seat in game.seats)
            self._recap = Recap(counts, [0] * len(counts), first_round=game.rounds + 1)
        last_pick = isinstance(move, Pick) and len(deciding(game)) == 1
        was = news.Glance.at(game)

        if isinstance(move, Resign):
            match.resignations += (Forfeit(game.rounds, move.seat),)
            match.left_early += () if game.rounds else (move.seat,)
        scoring.note(match, self.memory, move)
        finished = play(game, move)
        for seat in match.people:
            if match.players[seat].automatic and seat not in match.first_skipped:
                match.first_skipped = match.first_skipped | {seat: game.rounds}
        if match.terms.summoned and game.rounds:
            self.start_the_clock()
        self.lines.append(notation.write(move, game, finished))
        self.memory.watch(move, game, finished)
        if finished:
            self._tally(finished, self._recap, forfeited=isinstance(move, Resign))
            if finished.wars and isinstance(move, Resign):
                match.forfeit = Forfeit(finished.number, move.seat)
        elif game.rules.speed and match.story:  # Its counts change between heaps too.
            match.story.note_counts([seat.count() for seat in game.seats])
        for item in news.noticed(match, self.before.game, was, move, finished):
            same = (item.event, item.seat)
            match.news = (*(old for old in match.news if (old.event, old.seat) != same), item)
        if self._opens_a_decision(move, last_pick, finished):
            match.news = match.news and news.still_fresh(match, self.before)
            match.prompt += 1
            match.recap = self._recap
        if game.ending:
            match.stage = Stage.FINISHED
            scoring.finish(match)
        return finished

    def note_stand_in(self, seat: int) -> None:
        """The choice that this seat is about to make is not its owner's."""
        match, layers = self.match, len(self.game.layers)
        if match.players[seat].computer or match.stand_ins is None:
            return
        number, mid_round = self.game.rounds + (not layers), layers > (not self.game.rules.hand)
        theirs = [each for each in match.stand_ins if each.seat == seat]
        if theirs and theirs[-1].last >= number - (not mid_round):
            longer = theirs[-1]._replace(last=number)
            match.stand_ins = tuple(longer if e is theirs[-1] else e for e in match.stand_ins)
        else:
            match.stand_ins += (StandIn(seat, number, number, layers),)

    def _opens_a_decision(self, move: Move, last_pick: bool, finished: Round | None) -> bool:
        """Clicks that only wait for each other share a prompt, so simultaneous ones all count."""
        match move:
            case Pass():
                return False
            case Pick():
                return last_pick
            case Slap():
                return finished is not None
            case Resign():
                return not self.game.rules.speed
        return True

    def _tally(self, finished: Round, recap: Recap, forfeited: bool) -> None:
        assert self.match.story
        self.match.story.add(finished, forfeited=forfeited)
        if finished.wars:
            self.match.last_war = finished
            self.wars.append(finished)
        if finished.swapped:
            recap.swaps.append(finished.number)
        if finished.number < recap.first_round:  # It was on the table before this update.
            recap.counts_before = finished.counts
            return
        recap.rounds, recap.counts_after = recap.rounds + 1, finished.counts
        recap.wars += finished.wars > 0
        for seat in finished.takers:
            recap.taken[seat] += 1


@dataclass(frozen=True, slots=True)
class Operation(Generic[_P]):
    """One way to change a match."""

    cause: str  # Its name in the move log, which stays whatever the function is called.
    run: Callable[Concatenate[MatchUpdate, _P], None]


def operation(
    cause: str,
) -> Callable[[Callable[Concatenate[MatchUpdate, _P], None]], Operation[_P]]:
    return lambda run: Operation(cause, run)
