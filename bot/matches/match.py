"""A match: a game of War, with the people, orders and clocks around it.

A Match that `LiveMatches` holds is never changed. A MatchUpdate changes a copy, which replaces
it once it is on disk.
"""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from bot.analysis.skill import Marks, Skill
from bot.engine.cards import Card
from bot.engine.computer import Level
from bot.engine.house_rules import HouseRules
from bot.engine.memory import Memory
from bot.engine.modes import Mode, make_rules
from bot.engine.rules import MIN_SEATS, Rules
from bot.engine.state import Round, State
from bot.engine.tally import Tally
from bot.engine.values import copied
from bot.engine.view import View, view
from bot.matches.settings import TableSettings


class Stage(StrEnum):
    CHALLENGE = "challenge"
    LOBBY = "lobby"
    PLAYING = "playing"
    FINISHED = "finished"
    CLOSED = "closed"  # With no result.


_ENDED = (Stage.FINISHED, Stage.CLOSED)
_SOLO_STAGES = (Stage.CHALLENGE, Stage.PLAYING)


class Closure(StrEnum):
    DECLINED = "declined"
    CANCELLED = "cancelled"
    LAPSED = "lapsed"
    IDLE = "idle"
    UNPLAYED = "unplayed"  # Its time limit came before its first card.
    ADMIN = "admin"
    GONE = "gone"
    BROKEN = "broken"
    NO_SHOW = "no-show"  # Somebody never turned a card, which left nobody to play against.
    UNSHOWN = "unshown"  # Discord never took its table.


class Order(StrEnum):
    """How far a seat may be played without another click."""

    NONE = "none"
    FLIP = "flip"
    NEXT_WAR = "next-war"
    TO_THE_END = "to-the-end"
    SAT_IN = "sat-in"  # The computer plays it, because its owner was idle or it has none.


class Person(NamedTuple):
    id: int
    name: str


class Venue(NamedTuple):
    # Its place. A chat's is minus its channel's id, because a channel can share its server's.
    guild_id: int
    channel_id: int
    parent_id: int | None = None  # A thread's channel.

    @property
    def is_chat(self) -> bool:
        """A DM, a group, or a server without the app. Only a click's token reaches it."""
        return self.guild_id < 0


class Label(NamedTuple):
    """The saved variant that a match is played as."""

    name: str
    code: str


class Pace(StrEnum):
    LIVE = "live"  # It holds its channel, and has idle clocks.
    UNHURRIED = "unhurried"  # It holds nothing, and waits for days.


@dataclass(frozen=True, slots=True)
class Terms:
    """What the feature that opened a match asks of it. An ordinary match has the defaults."""

    owner: str = ""  # That feature, which alone reads the next two.
    subject: str = ""
    details: tuple[int, ...] = ()
    # Its players did not ask for it just now. They are called, whatever else they are playing, and
    # have five minutes to come. Its time limit runs from the first card.
    summoned: bool = False
    closing_decides: bool = False  # So its players are always warned first.
    seed_secret_until: float = 0  # On Discord's clock, even if it has ended.
    scored: bool = False  # Its lone player gets no hints, and a score for skill.


@dataclass(slots=True)
class Player:
    user_id: int | None = None  # None for the computer, and for someone forgotten.
    name: str = ""
    computer: bool = False
    accepted: bool = True
    order: Order = Order.NONE
    awaited_since: float | None = None  # While they keep another person waiting.
    pinged: bool = False
    reprieved: bool = False  # They opened their cards after the ping, which buys time once.
    missed: bool = False  # The shot clock has moved for them, and they have not clicked since.
    came: bool = False  # They have clicked since the deal.
    seen_at: float = 0  # Their last click.

    @property
    def automatic(self) -> bool:
        return self.order in (Order.TO_THE_END, Order.SAT_IN)

    def await_from(self, since: float | None) -> None:
        self.awaited_since, self.pinged, self.reprieved = since, False, False


@dataclass(slots=True)
class Recap:
    """The rounds that went by in one update."""

    counts_before: tuple[int, ...]
    taken: list[int]  # Rounds, by seat.
    first_round: int
    rounds: int = 0
    wars: int = 0
    swaps: list[int] = field(default_factory=list)  # The rounds that ended in one.
    counts_after: tuple[int, ...] = ()

    @property
    def last_round(self) -> int:
        return self.first_round + self.rounds - 1


class Forfeit(NamedTuple):
    """A resignation, and the round that it came in."""

    round: int
    seat: int


class StandIn(NamedTuple):
    """Rounds in which a person's choices were made for them, both ends included."""

    seat: int
    first: int
    last: int
    layers: int = 0  # On the table when it began. What they chose before that is their own.


class Event(StrEnum):
    WAR = "war"  # One that play had stopped at is over.
    WILDS_TO_PILE = "wilds-to-pile"
    HEAP_TAKEN_BACK = "heap-taken-back"


@dataclass(frozen=True, slots=True)
class News:
    """Something that the game as it now stands no longer shows."""

    event: Event
    prompt: int
    round: int
    seat: int | None = None  # Whose wilds they were.
    war: Round | None = None


@dataclass(frozen=True, slots=True)
class Race:
    """Speed War: the scramble for the flip that is on the table."""

    shown_at: float | None = None
    slaps: dict[int, float] = field(default_factory=dict)  # By seat, on Discord's clock.
    closes_at: float | None = None
    margin_ms: int | None = None  # By how much the last heap was won, if it was contested.
    covers_a_match: bool = False  # The flip before this one matched, and nobody slapped it.
    unpaid: tuple[int, ...] = ()  # They slapped it wrongly, and had no card to pay with.


@dataclass(slots=True, weakref_slot=True)
class Match:
    """Its fields' names are stored."""

    id: str
    venue: Venue | None  # Of its public table. Without one, it is shown only in private.
    mode: Mode
    house: HouseRules
    settings: TableSettings
    stage: Stage
    players: list[Player]  # In seat order. The first person among them is the host.
    last_click: float
    seq: int = 0  # Counts saves.
    prompt: int = 0  # Changes when a new decision opens, so a stale click never lands on it.
    table_id: int | None = None
    rematch_of: str | None = None
    closure: Closure | None = None
    ping_id: int | None = None  # The message that calls someone to the table, until they come.
    host_seen: float | None = None  # The lobby's host's last click.
    level: Level = Level.NORMAL  # Of the computer's own seats.
    variant: Label | None = None
    place: int | None = None  # The server in whose standings it counts, if any.
    pace: Pace = Pace.LIVE
    terms: Terms = Terms()
    open_challenge: bool = False  # A lobby that is dealt as soon as somebody joins.
    resting: bool = False  # Its players have left it for now, so it is out of memory.

    game: State | None = None
    story: Tally | None = None  # Saved snapshots have it under this name.
    recap: Recap | None = None
    last_war: Round | None = None
    forfeit: Forfeit | None = None  # The latest that ended a war.
    news: tuple[News, ...] = ()
    race: Race = field(default_factory=Race)
    ends_at: float | None = None
    memory: Memory | None = None  # Dropped at the end. Snapshots of formats 1 and 2 have none.
    stand_ins: tuple[StandIn, ...] | None = None  # Unknown if it was dealt in format 1 or 2.
    left_early: tuple[int, ...] = ()  # Seats that resigned before the first card.
    resignations: tuple[Forfeit, ...] = ()  # Unknown if it was dealt before format 4.
    first_skipped: dict[int, int] = field(default_factory=dict)  # A round, by person's seat.
    absent: tuple[int, ...] = ()  # Seats of people who have made no move of their own.
    excluded: tuple[int, ...] = ()  # Seats of people who are kept off its place's boards.
    shot_clock_from: float | None = None
    reminded_at: float | None = None  # That it is about to close.

    # For a person who plays alone.
    places: tuple[Card | None, ...] = ()  # Their wilds or their hand, button by button.
    hints: bool = False
    marks: Marks | None = None  # From the deal of a scored match, for as long as it is ranked.
    skill: Skill | None = None  # From those, once it is finished.

    @property
    def live(self) -> bool:
        return self.stage not in _ENDED

    @property
    def awake(self) -> bool:
        """Whether it has clocks, and so is kept in memory between clicks."""
        return self.live and self.venue is not None and not self.resting

    @property
    def solo_id(self) -> int:
        """Who plays it alone at a public table, or 0. With 0, such a table holds its channel."""
        if self.pace is Pace.LIVE or self.venue is None or self.stage not in _SOLO_STAGES:
            return 0
        solo = len(self.people) == 1 and self.host
        return (solo and solo.user_id) or 0

    @property
    def in_chat(self) -> bool:
        return self.venue is not None and self.venue.is_chat

    @property
    def rules(self) -> Rules:
        """Before the deal: the rules if it began with those now seated."""
        if self.game:
            return self.game.rules
        return make_rules(self.mode, self.house, max(len(self.players), MIN_SEATS))

    @property
    def host(self) -> Player | None:
        return next((player for player in self.players if player.user_id is not None), None)

    @property
    def user_ids(self) -> set[int]:
        return {player.user_id for player in self.players if player.user_id is not None}

    def seat_of(self, user_id: int) -> int | None:
        seats = (seat for seat, player in enumerate(self.players) if player.user_id == user_id)
        return next(seats, None)

    @property
    def people(self) -> list[int]:
        """Their seats."""
        return [seat for seat, player in enumerate(self.players) if not player.computer]

    @property
    def alone(self) -> int | None:
        """The seat of a person who has been dealt in with only computers."""
        people = self.people
        return people[0] if self.game and len(people) == 1 else None

    def level_of(self, seat: int) -> Level:
        return self.level if self.players[seat].computer else Level.NORMAL

    @property
    def racing(self) -> bool:
        """Whether this is a Speed War whose cards are turning."""
        return self.live and self.game is not None and self.rules.speed and self.game.rounds > 0

    def view(self, seat: int | None = None) -> View:
        assert self.game, "the cards have not been dealt"
        return view(self.game, seat)

    def copy(self) -> "Match":
        copy = copied(self)
        copy.players = [copied(player) for player in self.players]
        copy.game = self.game and self.game.copy()
        copy.story = self.story and self.story.copy()
        copy.memory = self.memory and self.memory.copy()
        return copy
