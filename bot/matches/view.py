"""What screens may know of a match. It is made here alone, and holds no seed or rival's card."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.analysis.advice import Advice, advise
from bot.analysis.skill import Marks, Skill
from bot.engine.cards import Card
from bot.engine.computer import Level
from bot.engine.house_rules import HouseRules
from bot.engine.memory import Memory
from bot.engine.modes import Mode, most_seats
from bot.engine.rules import Rules
from bot.engine.state import Round
from bot.engine.tally import Tally
from bot.engine.view import View
from bot.matches import orders, own_cards, timeouts
from bot.matches.match import (
    Closure,
    Event,
    Forfeit,
    Label,
    Match,
    News,
    Order,
    Person,
    Recap,
    Stage,
    Terms,
    Venue,
)
from bot.matches.scorecard import Scorecard
from bot.matches.settings import TableSettings

# The UI imports no module that holds a Match, so the plain values that it needs come from here.
__all__ = [
    "Closure",
    "Event",
    "Label",
    "MatchView",
    "News",
    "Order",
    "Person",
    "PlayerView",
    "Recap",
    "Scorecard",
    "Stage",
    "Venue",
    "view_of",
]


class PlayerView(NamedTuple):
    user_id: int | None
    name: str
    computer: bool
    accepted: bool
    order: Order
    automatic: bool
    came: bool
    missed: bool  # The shot clock has moved for them, and they have not clicked since.
    sits_in_at: float | None  # When the computer takes over, if they keep another waiting.


@dataclass(frozen=True, slots=True)
class MatchView:
    """Its times are on Discord's clock, which is the one that people see."""

    id: str
    seq: int
    prompt: int
    venue: Venue | None  # None if it is shown only in private.
    table_id: int | None
    mode: Mode
    house: HouseRules
    rules: Rules
    settings: TableSettings
    stage: Stage
    live: bool
    resting: bool
    in_chat: bool
    open_challenge: bool
    racing: bool
    closure: Closure | None
    rematch_of: str | None
    players: tuple[PlayerView, ...]
    host: int | None
    seats: int  # How many may sit at it.
    closes_at: float
    ends_at: float | None
    level: Level
    variant: Label | None
    terms: Terms
    seed_withheld: bool  # By its terms, even if it has ended.

    # From the deal on.
    dealt: View | None
    viewer: int | None  # The seat whose own cards `game` holds; None for the whole channel.
    awaited: tuple[int, ...]
    absent: tuple[int, ...]
    offered: tuple[Order, ...]
    recap: Recap | None
    last_war: Round | None
    forfeit: Forfeit | None
    news: tuple[News, ...]
    slap_margin_ms: int | None
    unpaid_slaps: tuple[int, ...]
    aces: tuple[int, ...]  # That each seat is known to hold.
    shot_clock_ends: float | None

    # Only for a person who plays alone, whose table is their own view.
    alone: int | None
    places: tuple[Card | None, ...]
    hints: bool
    advice: Advice | None  # While hints are on, and there is a card to play.

    # Once it is finished. Until then the tally would tell who was dealt the aces.
    tally: Tally | None
    scorecard: Scorecard | None
    skill: Skill | None
    marks: Marks  # That the score is from.

    @property
    def game(self) -> View:
        assert self.dealt, "the cards have not been dealt"
        return self.dealt

    def without_names(self) -> "MatchView":
        players = tuple(player._replace(name="") for player in self.players)
        return replace(self, players=players, variant=None)


def view_of(
    match: Match,
    skew: float,
    now: float = 0,
    *,
    user_id: int | None = None,
    scorecard: Scorecard | None = None,
) -> MatchView:
    """The match as the channel sees it or, given a user, as they do in private."""
    viewer = match.alone if user_id is None else match.seat_of(user_id)
    game = match.view(viewer) if match.game else None
    withheld = (until := match.terms.seed_secret_until) > 0 and now + skew < until
    if game and withheld:
        game = replace(game, seed=None)
    playing = game is not None and match.stage is Stage.PLAYING
    in_the_lobby = match.stage is Stage.LOBBY
    shot_clock_ends = timeouts.shot_clock_ends(match)
    patience = match.settings.sit_in_after + skew
    return MatchView(
        id=match.id,
        seq=match.seq,
        prompt=match.prompt,
        venue=match.venue,
        table_id=match.table_id,
        mode=match.mode,
        house=match.house,
        rules=match.rules,
        settings=match.settings,
        stage=match.stage,
        live=match.live,
        resting=match.resting,
        in_chat=match.in_chat,
        open_challenge=match.open_challenge,
        racing=match.racing,
        closure=match.closure,
        rematch_of=match.rematch_of,
        players=tuple(
            PlayerView(
                *(p.user_id, p.name, p.computer, p.accepted, p.order, p.automatic, p.came),
                missed=p.missed,
                sits_in_at=None if p.awaited_since is None else p.awaited_since + patience,
            )
            for p in match.players
        ),
        host=next((seat for seat, p in enumerate(match.players) if p is match.host), None),
        seats=most_seats(match.mode, match.house) if in_the_lobby else len(match.players),
        closes_at=timeouts.closes_at(match) + skew,
        ends_at=None if match.ends_at is None else match.ends_at + skew,
        level=match.level,
        variant=match.variant,
        terms=match.terms,
        seed_withheld=withheld,
        dealt=game,
        viewer=viewer,
        awaited=tuple(orders.awaited(match, game)) if game and playing else (),
        absent=match.absent,
        offered=orders.offered(match) if playing else (),
        recap=match.recap,
        last_war=match.last_war,
        forfeit=match.forfeit,
        news=match.news,
        slap_margin_ms=match.race.margin_ms,
        unpaid_slaps=match.race.unpaid,
        aces=_known_aces(match) if playing else (),
        shot_clock_ends=None if shot_clock_ends is None else shot_clock_ends + skew,
        alone=match.alone,
        places=own_cards.places(match),
        hints=match.hints,
        advice=_advice(match) if playing and viewer == match.alone else None,
        tally=match.story if match.stage is Stage.FINISHED else None,
        scorecard=scorecard,
        skill=match.skill,
        marks=(match.skill and match.marks) or (),
    )


def _advice(match: Match) -> Advice | None:
    assert match.game
    if not match.hints or match.alone is None:
        return None
    return advise(match.game, _memory(match), match.alone)


def _known_aces(match: Match) -> tuple[int, ...]:
    assert match.game
    memory = _memory(match)
    return tuple(memory.aces(match.game, seat) for seat in range(len(match.players)))


def _memory(match: Match) -> Memory:
    return match.memory or Memory.blank(len(match.players))
