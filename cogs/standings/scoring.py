"""What a finished match counts for: wins, losses and draws, ratings and the head-to-head."""

from functools import partial

from bot.engine.state import Ending
from bot.matches.match import Match, Person, Player, Stage
from bot.matches.scorecard import FEWEST_ROUNDS, Scorecard
from bot.storage.database import Database
from bot.storage.matches import Write
from cogs.standings.names import Names
from cogs.standings.queries import stats, summary
from cogs.standings.queries.results import FORGOTTEN, UNPLACED, Outcome, Result, record

_OUT_OF_CARDS = (Ending.LAST_CARD, Ending.DEADLOCK)


async def scorecard(database: Database, match: Match) -> Scorecard:
    """The head-to-head is the best-placed person's, against each of the others."""
    if match.place is None or len(present := _present(match)) < 2:
        return Scorecard()
    people = [person for person in await stats.finishers(database, match.id) if person.placed]
    if not people:
        return Scorecard(uncounted=bool(match.excluded))
    places = match.view().seats
    best = min(people, key=lambda person: places[person.seat].place or 0)
    seats = {person.user_id: person.seat for person in people}
    rivals = await stats.head_to_head(database, match.place, best.user_id, list(seats))
    ratings = {
        person.seat: (person.rating_before, person.rating_after)
        for person in people
        if person.rating_before is not None and person.rating_after is not None
    }
    decided = not min((places[n] for n in present), key=lambda seat: seat.place or 0).resigned
    rated = [user_id for user_id, seat in seats.items() if seat in ratings]
    provisional = await summary.provisional(database, match.place, rated)
    climber, rank = await summary.climb(database, match.place, match.id) or (None, 0)
    return Scorecard(
        ratings=ratings,
        provisional=frozenset(seats[user_id] for user_id in provisional),
        climb=(seats[climber], rank) if climber in seats else None,
        too_short=decided and _too_short(match),
        unrated=decided and match.rules.has_choices and len(ratings) < len(people),
        ratings_withheld=match.rules.has_choices and bool(match.excluded),
        head_to_head={(best.seat, seats[rival.user_id]): rival.record for rival in rivals},
    )


def record_results(names: Names, match: Match, now: float) -> list[Write]:
    """For `LiveMatches` to commit with a match's last move."""
    if match.place is None or match.stage is not Stage.FINISHED:
        return []
    return [partial(record, _results(names, match, match.place, now))]


def _were_there(match: Match) -> list[int]:
    """Every seat but those that resigned before the first card, or never made a move."""
    return [n for n in range(len(match.players)) if n not in match.left_early + match.absent]


def _present(match: Match) -> list[int]:
    """The people among those."""
    return [seat for seat in _were_there(match) if seat in match.people]


def _too_short(match: Match) -> bool:
    """Whether people stopped playing each other too soon for any of them to have a win."""
    game = match.view()
    if game.round < FEWEST_ROUNDS and game.ending not in _OUT_OF_CARDS:
        return True
    # Playing on against a computer does not make up for it.
    gone = {seat for round, seat in match.resignations if round < FEWEST_ROUNDS}
    return len({*_present(match)} - gone) < 2


def _results(names: Names, match: Match, guild_id: int, now: float) -> list[Result]:
    """Between people only their places count, so the computer takes no win from anyone.

    Resigning is always a loss. In a match that was too short, nothing else counts.
    """
    assert match.story
    game, there, people = match.view(), _were_there(match), _present(match)
    seats, contested = game.seats, len(people) > 1
    too_short = contested and _too_short(match)
    rated_rules = contested and game.rules.has_choices

    def outcome(seat: int) -> Outcome | None:
        if seats[seat].resigned and seat not in match.absent:
            return Outcome.LOSS
        if too_short or seat not in there or len(there) == 1:
            return None
        rivals = people if contested and seat in people else there
        place = seats[seat].place or 0
        best_other = min(seats[other].place or 0 for other in rivals if other != seat)
        if place == best_other:
            return Outcome.DRAW
        return Outcome.LOSS if place > best_other else Outcome.WIN

    def ranked(seat: int) -> bool:
        between_people = len(match.people) > 1 if seat in match.left_early else contested
        return between_people and outcome(seat) is not None

    def user_id(player: Player) -> int | None:
        return None if player.computer else player.user_id or FORGOTTEN

    return [
        Result(
            match_id=match.id,
            seat=seat,
            guild_id=guild_id,
            user_id=user_id(player),
            name=names.latest(guild_id, Person(player.user_id or 0, player.name)),
            mode=match.mode,
            ended_at=now,
            ranked=ranked(seat),
            place=(seats[seat].place or 0) if seat in there else UNPLACED,
            outcome=outcome(seat),
            wars_won=0 if too_short else match.story.wars_won[seat],
            biggest_pot=0 if too_short else match.story.biggest_pot[seat],
            level=match.level,
            variant=match.variant.code if match.variant else None,
            rounds=game.round,
            cards=seats[seat].cards,
            resigned=seats[seat].resigned,
            rated=rated_rules and game.round >= FEWEST_ROUNDS,
            must_lose_points=rated_rules and seats[seat].resigned,
            excluded=seat in match.excluded,
        )
        for seat, player in enumerate(match.players)
    ]
