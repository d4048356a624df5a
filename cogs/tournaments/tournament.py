"""A tournament, and each way that it can change. Nothing here waits for anything."""

from collections.abc import Container
from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial

from bot.engine.house_rules import HouseRules
from bot.engine.modes import Mode
from bot.engine.rules import MIN_SEATS
from bot.matches import seating
from bot.matches.match import Label, Match, Person, Player, Venue
from bot.matches.settings import TableSettings
from bot.matches.view import view_of
from bot.runtime.refusals import Reason, Refused
from bot.storage.matches import Write
from bot.ui.i18n import N_
from cogs.standings.queries.results import FIRST_RATING, rating
from cogs.tournaments import advancement, queries
from cogs.tournaments.bracket import Bracket, Hitch, How, Pairing
from cogs.tournaments.fixture import Fixture, tournament_of
from cogs.tournaments.queries import Entrant, Title

FEWEST_ENTRANTS, MOST_ENTRANTS, LONGEST_SIGN_UP_MINUTES = 3, 64, 7 * 24 * 60
REMINDER_AHEAD = 600
PAIRING_WAITS = 300  # For a channel that an ordinary match holds.
TABLE_WAITS = 3_600  # For Discord to take a pairing's table, before the tournament is off.
NOT_ENTERED = N_("You are not in this tournament.")
SIGN_UP_CLOSED = N_("This tournament has started, so its sign-up is closed.")
TOURNAMENT_OVER = N_("That tournament is over.")
_MISHAPS_IN_THREADS, _MOST_MISHAPS = 2, 4


class Status(StrEnum):
    SIGN_UP = "sign-up"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"
    TOO_FEW = "too-few"  # When it was due to start.
    UNSHOWN = "unshown"  # One of its matches could not be given a table.


@dataclass(slots=True)
class Plan:
    """What is stored as its snapshot. It names nobody, so that a user can be forgotten."""

    venue: Venue
    mode: Mode
    house: HouseRules
    variant: Label | None
    settings: TableSettings
    threads: bool  # Whether the bot can make them and post in them, as far as it knows.
    opened_as: int  # The command's id. Every thread of this tournament has a higher one.
    starts_at: float | None  # On Discord's clock.
    status: Status = Status.SIGN_UP
    message_id: int | None = None
    joins: int = 0
    bracket: Bracket | None = None
    withdrawn: list[int] = field(default_factory=list)  # Since the start.
    name: str = ""  # Its host's text.
    reminded: bool = False  # Or opened too late to need it.


@dataclass(slots=True)
class Tournament:
    id: str
    plan: Plan
    host_id: int | None
    entrants: dict[int, Entrant]  # By number. One who has been forgotten is missing.
    verdicts: dict[str, tuple[str, int]]
    seq: int = 0  # As it was loaded.
    writes: list[Write] = field(default_factory=list)  # To be committed with the next save.

    @property
    def over(self) -> bool:
        return self.plan.status not in (Status.SIGN_UP, Status.RUNNING)

    @property
    def reminds_at(self) -> float | None:
        """On Discord's clock, while its entrants are still to be reminded."""
        plan = self.plan
        if plan.reminded or plan.status is not Status.SIGN_UP or not plan.starts_at:
            return None
        return plan.starts_at - REMINDER_AHEAD

    @property
    def bracket(self) -> Bracket:
        assert self.plan.bracket, "it has not started"
        return self.plan.bracket

    @property
    def pairings(self) -> list[Pairing]:
        return self.plan.bracket.pairings if self.plan.bracket else []

    @property
    def champion(self) -> Entrant | None:
        """A title is won by playing, so the last one in may not be."""
        winner = self.plan.bracket.last_one_in if self.plan.bracket else None
        if winner is None or not (self._stays(winner) and self.bracket.has_played(winner)):
            return None
        return self.entrants[winner]

    @property
    def open_pairings(self) -> list[int]:
        return [number for number, pairing in enumerate(self.pairings) if pairing.ready]

    @property
    def hitches(self) -> dict[int, Hitch]:
        """By pairing."""
        return {number: each.hitch for number, each in enumerate(self.pairings) if each.hitch}

    @property
    def awaits_a_thread(self) -> bool:
        waiting = any(each.ready and not each.thread_id for each in self.pairings)
        return waiting and not (self.over or self.hitches)

    def next_to_open(self, shown: Container[str]) -> list[int]:
        """The pairings that lack a table. They take turns for the channel, and for a new thread."""
        first_in_line: dict[int | None, int] = {}
        for number in self.open_pairings:
            if self.match_id(number) not in shown:
                first_in_line.setdefault(self.pairings[number].thread_id, number)
        return [*first_in_line.values()]

    def has_thread(self, thread_id: int) -> bool:
        return any(pairing.thread_id == thread_id for pairing in self.pairings)

    def match_id(self, number: int) -> str:
        """It follows from the bracket, so a match that is opened twice is refused as a double."""
        pairing = self.pairings[number]
        deal = f"{self.id}/{number}/{pairing.draws}/{pairing.mishaps}"
        return seating.id_from(deal + "/again" * pairing.unshown)

    def can_be_played(self, number: int) -> bool:
        ready = self.plan.status is Status.RUNNING and self.pairings[number].ready
        return ready and all(map(self._stays, self.bracket.seats(number)))

    def was_lost(self, match_id: str) -> bool:
        return How.LOST in self.verdicts.get(match_id, ())

    def is_in(self, user_id: int) -> bool:
        """Whether they have joined, and can still win it."""
        number, bracket = self._number_of(user_id), self.plan.bracket
        if number is None or self.over or not self._stays(number):
            return False
        return bracket is None or bracket.is_in(number)

    def match(self, number: int) -> Match:
        """Of a pairing that has its thread."""
        plan, pairing = self.plan, self.pairings[number]
        first, second = (self.entrants[entrant] for entrant in self.bracket.seats(number))
        venue, guests = plan.venue, [Player(*second)]
        if pairing.thread_id and pairing.thread_id != venue.channel_id:
            venue = Venue(venue.guild_id, pairing.thread_id, venue.parent_id or venue.channel_id)
        match = seating.propose(venue, plan.mode, plan.house, plan.settings, Person(*first), guests)
        match.id, match.variant = self.match_id(number), plan.variant
        match.terms = Fixture(self.id, self.bracket.players_left(number), pairing.draws > 0).terms
        return match

    def join(self, person: Person) -> None:
        self._at_sign_up()
        if self.is_in(person.id):
            raise Refused("You are already in this tournament.")
        if len(self.entrants) >= MOST_ENTRANTS:
            raise Refused(
                "This tournament is full: it takes {most_entrants} players.",
                most_entrants=MOST_ENTRANTS,
            )
        self.plan.joins += 1
        self.entrants[self.plan.joins] = entrant = Entrant(*person)
        self.writes.append(partial(queries.add_entrant, self.id, self.plan.joins, entrant))

    def leave(self, user_id: int) -> None:
        """After the start their name stays in the bracket, and whoever meets them goes through."""
        if (number := self._number_of(user_id)) is None or not self.is_in(user_id):
            raise Refused(TOURNAMENT_OVER if self.over else NOT_ENTERED)
        if self.plan.bracket:
            self.plan.withdrawn.append(number)
            return
        self.entrants = {n: each for n, each in self.entrants.items() if each.user_id != user_id}
        self.writes.append(partial(queries.drop_entrant, self.id, user_id))

    def start(self, skills: dict[int, float], on_time: bool = False) -> None:
        """Seeds follow ratings, and then the order of joining."""
        self._at_sign_up()
        if len(self.entrants) < FEWEST_ENTRANTS:
            if not on_time:
                raise Refused(
                    "A tournament needs at least {fewest_entrants} players.",
                    fewest_entrants=FEWEST_ENTRANTS,
                )
            self.plan.status = Status.TOO_FEW
            return

        def rated(number: int) -> int:
            skill = skills.get(self.entrants[number].user_id)
            return FIRST_RATING if skill is None else rating(skill)

        self.plan.bracket = Bracket.drawn(sorted(self.entrants, key=rated, reverse=True))
        self.plan.status = Status.RUNNING

    def note_reminded(self) -> None:
        self.plan.reminded = True

    def move_to(self, message_id: int) -> None:
        self.plan.message_id = message_id

    def ask_for_thread(self, number: int, now: float, seen: float | None) -> None:
        """Refused if another process has asked since `seen` was read."""
        pairing = self.pairings[number]
        if pairing.thread_asked_at != seen or pairing.thread_id:
            raise Refused(Reason.STALE)
        pairing.thread_asked_at = now

    def give_thread(self, number: int, thread_id: int) -> None:
        pairing = self.pairings[number]
        pairing.thread_id = pairing.thread_id or thread_id

    def do_without_threads(self) -> None:
        self.plan.threads = False

    def move_to_the_channel(self, number: int) -> None:
        self.pairings[number].thread_id = self.plan.venue.channel_id

    def note_hitch(self, number: int, hitch: Hitch | None) -> None:
        self.pairings[number].hitch = hitch

    def cancel(self, why: Status = Status.CANCELLED) -> None:
        if self.over:
            raise Refused(TOURNAMENT_OVER)
        self.plan.status = why

    def settle(self, now: float, in_play: Container[str], shown: Container[str]) -> None:
        """Move on everyone whose pairing is decided. Matches are given by their ids."""
        if self.plan.status is not Status.RUNNING:
            return
        bracket = self.bracket
        for number, pairing in enumerate(bracket.pairings):  # Each feeds only later ones.
            while pairing.ready and (verdict := self.verdicts.get(self.match_id(number))):
                self._take(number, *verdict)
            if not pairing.decided and self.match_id(number) not in in_play:
                self._decide_unplayed(number)
        for number in self.hitches.keys() - self.next_to_open(shown):
            self.note_hitch(number, None)
        if not bracket.pairings[-1].decided:
            return
        self.plan.status = Status.FINISHED
        if champion := self.champion:
            plan, variant = self.plan, self.plan.variant.code if self.plan.variant else None
            title = Title(self.id, plan.venue.guild_id, champion.user_id, plan.mode, variant, now)
            self.writes.append(partial(queries.add_title, title, champion.name))

    def _take(self, number: int, word: str, seat: int) -> None:
        pairing, how = self.pairings[number], How(word if word in list(How) else How.LOST)
        match how:
            case How.DRAW:
                pairing.draws += 1
            case How.UNSHOWN:
                pairing.unshown += 1
            case How.LOST:
                pairing.mishaps += 1
                pairing.thread_id = pairing.thread_asked_at = None
                if pairing.mishaps > _MISHAPS_IN_THREADS:
                    pairing.thread_id = self.plan.venue.channel_id
                if pairing.mishaps > _MOST_MISHAPS:
                    self.plan.status = Status.UNSHOWN
            case How.NOBODY:
                self.bracket.decide(number, None, how)
            case _:
                self.bracket.decide(number, self.bracket.seats(number)[seat == 1], how)

    def _decide_unplayed(self, number: int) -> None:
        """If it cannot have two players."""
        short = self.bracket.is_short(number)
        here = [*filter(self._stays, self.bracket.seats(number))]
        if short or (self.pairings[number].ready and len(here) < MIN_SEATS):
            how = How.UNOPPOSED if short else How.WALKOVER
            self.bracket.decide(number, *((here[0], how) if here else (None, How.NOBODY)))

    def _stays(self, entrant: int) -> bool:
        return entrant in self.entrants and entrant not in self.plan.withdrawn

    def _number_of(self, user_id: int) -> int | None:
        return next((n for n, each in self.entrants.items() if each.user_id == user_id), None)

    def _at_sign_up(self) -> None:
        if self.plan.status is not Status.SIGN_UP:
            raise Refused(TOURNAMENT_OVER if self.over else SIGN_UP_CLOSED)


def record_verdict(match: Match) -> list[Write]:
    """For `LiveMatches` to commit with a match's last change."""
    if (id := tournament_of(match.terms)) is None:
        return []
    how, seat = advancement.of(view_of(match, 0))
    return [partial(queries.add_verdict, id, match.id, how, seat)]
