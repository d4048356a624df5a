"""A tournament, and each way that it can change. Nothing here waits for anything."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial

from bot.community.bracket import Bracket, How
from bot.engine.house_rules import HouseRules
from bot.engine.modes import Mode
from bot.matches import seating
from bot.matches.limits import FEWEST_ENTRANTS, MOST_ENTRANTS
from bot.matches.match import Closure, Fixture, Label, Match, Person, Player, Stage, Venue
from bot.matches.refusals import Reason, Refused
from bot.matches.settings import TableSettings
from bot.storage import tournaments
from bot.storage.matches import Write
from bot.storage.results import FIRST_RATING, rating
from bot.storage.tournaments import Entrant, Title

_MOST_MISHAPS = 2


class Status(StrEnum):
    SIGN_UP = "sign-up"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"
    TOO_FEW = "too-few"  # When it was due to start.


@dataclass(slots=True)
class Plan:
    """What is stored as its snapshot. It names nobody, so that a user can be forgotten."""

    venue: Venue
    mode: Mode
    house: HouseRules
    variant: Label | None
    settings: TableSettings
    threads: bool  # Whether the bot could make them at sign-up.
    opened_as: int  # The command's id. Every thread of this tournament has a higher one.
    starts_at: float | None  # On Discord's clock.
    status: Status = Status.SIGN_UP
    message_id: int | None = None
    joins: int = 0
    bracket: Bracket | None = None


@dataclass(slots=True)
class Tournament:
    id: str
    plan: Plan
    host_id: int | None
    entrants: dict[int, Entrant]  # By number. One who has been forgotten is missing.
    verdicts: dict[str, tuple[str, int]]
    writes: list[Write] = field(default_factory=list)  # To be committed with the next save.

    @property
    def over(self) -> bool:
        return self.plan.status not in (Status.SIGN_UP, Status.RUNNING)

    @property
    def bracket(self) -> Bracket:
        assert self.plan.bracket, "it has not started"
        return self.plan.bracket

    @property
    def champion(self) -> Entrant | None:
        winner = self.plan.bracket.champion if self.plan.bracket else None
        return None if winner is None else self.entrants.get(winner)

    @property
    def open_pairings(self) -> list[int]:
        pairings = self.plan.bracket.pairings if self.plan.bracket else []
        return [number for number, pairing in enumerate(pairings) if pairing.ready]

    def has_thread(self, thread_id: int) -> bool:
        pairings = self.plan.bracket.pairings if self.plan.bracket else []
        return any(pairing.thread_id == thread_id for pairing in pairings)

    def match_id(self, number: int) -> str:
        """It follows from the bracket, so a match that is opened twice is refused as a double."""
        pairing = self.bracket.pairings[number]
        return seating.id_from(f"{self.id}/{number}/{pairing.draws}/{pairing.mishaps}")

    def match(self, number: int) -> Match:
        """Of a pairing that has its thread."""
        plan, pairing = self.plan, self.bracket.pairings[number]
        first, second = (self.entrants[entrant] for entrant in self.bracket.seats(number))
        venue, guests = plan.venue, [Player(*second)]
        if pairing.thread_id and pairing.thread_id != venue.channel_id:
            venue = Venue(venue.guild_id, pairing.thread_id, venue.parent_id or venue.channel_id)
        match = seating.propose(venue, plan.mode, plan.house, plan.settings, Person(*first), guests)
        match.id, match.variant = self.match_id(number), plan.variant
        match.fixture = Fixture(self.id, self.bracket.players_left(number), pairing.draws > 0)
        return match

    def join(self, person: Person) -> None:
        self._at_sign_up()
        if self._has(person.id):
            raise Refused(Reason.ALREADY_ENTERED)
        if len(self.entrants) >= MOST_ENTRANTS:
            raise Refused(Reason.TOURNAMENT_FULL)
        self.plan.joins += 1
        self.entrants[self.plan.joins] = entrant = Entrant(*person)
        self.writes.append(partial(tournaments.add_entrant, self.id, self.plan.joins, entrant))

    def leave(self, user_id: int) -> None:
        self._at_sign_up()
        if not self._has(user_id):
            raise Refused(Reason.NOT_ENTERED)
        self.entrants = {n: each for n, each in self.entrants.items() if each.user_id != user_id}
        self.writes.append(partial(tournaments.drop_entrant, self.id, user_id))

    def start(self, skills: dict[int, float], on_time: bool = False) -> None:
        """Seeds follow ratings, and then the order of joining."""
        self._at_sign_up()
        if len(self.entrants) < FEWEST_ENTRANTS:
            if not on_time:
                raise Refused(Reason.TOO_FEW_ENTRANTS)
            self.plan.status = Status.TOO_FEW
            return

        def rated(number: int) -> int:
            skill = skills.get(self.entrants[number].user_id)
            return FIRST_RATING if skill is None else rating(skill)

        self.plan.bracket = Bracket.drawn(sorted(self.entrants, key=rated, reverse=True))
        self.plan.status = Status.RUNNING

    def move_to(self, message_id: int) -> None:
        self.plan.message_id = message_id

    def ask_for_thread(self, number: int, now: float, seen: float | None) -> None:
        """Refused if another process has asked since `seen` was read."""
        pairing = self.bracket.pairings[number]
        if pairing.thread_asked_at != seen or pairing.thread_id:
            raise Refused(Reason.STALE)
        pairing.thread_asked_at = now

    def give_thread(self, number: int, thread_id: int) -> None:
        pairing = self.bracket.pairings[number]
        pairing.thread_id = pairing.thread_id or thread_id

    def cancel(self) -> None:
        if self.over:
            raise Refused(Reason.TOURNAMENT_OVER)
        self.plan.status = Status.CANCELLED

    def settle(self, now: float, in_play: set[str]) -> None:
        """Move on everyone whose pairing is decided. `in_play` holds the ids of live matches."""
        if self.plan.status is not Status.RUNNING:
            return
        for number, pairing in enumerate(self.bracket.pairings):  # Each feeds only later ones.
            while pairing.ready and (verdict := self.verdicts.get(self.match_id(number))):
                self._take(number, *verdict)
            if pairing.ready and self.match_id(number) not in in_play:
                seats = self.bracket.seats(number)
                if len(here := [each for each in seats if each in self.entrants]) < len(seats):
                    self.bracket.decide(number, (here or seats)[0], How.WALKOVER)
        if self.bracket.champion is None:
            return
        self.plan.status = Status.FINISHED
        if champion := self.champion:
            plan, variant = self.plan, self.plan.variant.code if self.plan.variant else None
            title = Title(self.id, plan.venue.guild_id, champion.user_id, plan.mode, variant, now)
            self.writes.append(partial(tournaments.add_title, title, champion.name))

    def _take(self, number: int, word: str, seat: int) -> None:
        pairing, how = self.bracket.pairings[number], How(word if word in list(How) else How.LOST)
        if how is How.DRAW:
            pairing.draws += 1
        elif how is How.LOST and pairing.mishaps < _MOST_MISHAPS:
            pairing.mishaps += 1
            pairing.thread_id = pairing.thread_asked_at = None
        else:
            winner = self.bracket.seats(number)[seat == 1]
            self.bracket.decide(number, winner, How.SEEDED if how is How.LOST else how)

    def _has(self, user_id: int) -> bool:
        return any(entrant.user_id == user_id for entrant in self.entrants.values())

    def _at_sign_up(self) -> None:
        if self.plan.status is not Status.SIGN_UP:
            raise Refused(Reason.TOURNAMENT_OVER if self.over else Reason.SIGN_UP_CLOSED)


def record_verdict(match: Match, now: float) -> list[Write]:
    """For `LiveMatches` to commit with a match's last change."""
    if match.fixture is None:
        return []
    return [
        partial(tournaments.add_verdict, match.fixture.tournament_id, match.id, *_verdict(match))
    ]


def _verdict(match: Match) -> tuple[How, int]:
    """The first seat is the better seed's."""
    game = match.view()
    if match.stage is Stage.FINISHED:
        first, second = (seat.place == 1 for seat in game.seats)
        how = How.DRAW if first == second else How.PLAYED if game.round else How.WALKOVER
        return how, int(second)
    if match.closure in (Closure.GONE, Closure.BROKEN):
        return How.LOST, 0
    came = [player.came for player in match.players]
    if came[0] != came[1]:
        return How.WALKOVER, came.index(True)
    held = [seat.cards + seat.laid for seat in game.seats]
    return How.AHEAD if held[0] != held[1] else How.SEEDED, held.index(max(held))
