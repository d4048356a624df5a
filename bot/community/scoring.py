"""What a finished match counts for: wins, losses and draws, ratings and the head-to-head."""

from functools import partial

from bot.community.names import Names
from bot.engine.rules import Rules
from bot.matches.match import Match, Person, Player, Stage
from bot.matches.view import Scorecard
from bot.storage import stats
from bot.storage.database import Database
from bot.storage.matches import Write
from bot.storage.results import FORGOTTEN, UNPLACED, Outcome, Result, record

FEWEST_RATED_ROUNDS = 10


async def scorecard(database: Database, match: Match) -> Scorecard:
    """The head-to-head is the best-placed person's, against each of the others."""
    if len(match.people) < 2:
        return Scorecard()
    people = await stats.finishers(database, match.id)
    if not people:
        return Scorecard()
    places = match.view().seats
    best = min(people, key=lambda person: places[person.seat].place or 0)
    seats = {person.user_id: person.seat for person in people}
    rivals = await stats.head_to_head(database, match.venue.guild_id, best.user_id, list(seats))
    ratings = {
        person.seat: (person.rating_before, person.rating_after)
        for person in people
        if person.rating_before is not None and person.rating_after is not None
    }
    contested = sum(person.placed for person in people) > 1 and not places[best.seat].resigned
    return Scorecard(
        ratings=ratings,
        unrated=match.rules.has_choices and contested and not ratings,
        head_to_head={(best.seat, seats[rival.user_id]): rival.record for rival in rivals},
    )


def record_results(names: Names, match: Match, now: float) -> list[Write]:
    """For `LiveMatches` to commit with a match's last move."""
    return [partial(record, _results(names, match, now))] if match.stage is Stage.FINISHED else []


def moves_ratings(rules: Rules, rounds: int) -> bool:
    """Without choices, or in a few rounds, luck or a fast connection decides."""
    return rules.has_choices and rounds >= FEWEST_RATED_ROUNDS


def _results(names: Names, match: Match, now: float) -> list[Result]:
    """Between people only their places count, so the computer takes no win from anyone.

    Whoever resigned before the first card has a loss. For the others, they were never there.
    """
    assert match.story
    game = match.view()
    seats, stayed = game.seats, [n for n in range(len(game.seats)) if n not in match.left_early]
    people = [seat for seat in match.people if seat in stayed]

    def outcome(seat: int) -> Outcome | None:
        if seats[seat].resigned:
            return Outcome.LOSS
        if len(stayed) == 1:
            return None
        rivals = people if len(people) > 1 and seat in people else stayed
        place = seats[seat].place or 0
        best_other = min(seats[other].place or 0 for other in rivals if other != seat)
        if place == best_other:
            return Outcome.DRAW
        return Outcome.LOSS if place > best_other else Outcome.WIN

    def user_id(player: Player) -> int | None:
        return None if player.computer else player.user_id or FORGOTTEN

    return [
        Result(
            match_id=match.id,
            seat=seat,
            guild_id=match.venue.guild_id,
            user_id=user_id(player),
            name=names.latest(match.venue.guild_id, Person(player.user_id or 0, player.name)),
            mode=match.mode,
            ended_at=now,
            ranked=len(people if seat in stayed else match.people) > 1,
            place=(seats[seat].place or 0) if seat in stayed else UNPLACED,
            outcome=outcome(seat),
            wars_won=match.story.wars_won[seat],
            biggest_pot=match.story.biggest_pot[seat],
            level=match.level,
            variant=match.variant.code if match.variant else None,
            rated=moves_ratings(game.rules, game.round),
        )
        for seat, player in enumerate(match.players)
    ]
