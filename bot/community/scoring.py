"""What a finished match counts for: wins, losses and draws, ratings and the head-to-head."""

from functools import partial

from bot.community.names import Names
from bot.matches.match import Match, Person, Player, Stage
from bot.matches.view import Scorecard
from bot.storage import stats
from bot.storage.database import Database
from bot.storage.matches import Write
from bot.storage.results import FORGOTTEN, Outcome, Result, record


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
    return Scorecard(
        ratings={
            person.seat: (person.rating_before, person.rating_after)
            for person in people
            if person.rating_before is not None and person.rating_after is not None
        },
        head_to_head={(best.seat, seats[rival.user_id]): rival.record for rival in rivals},
    )


def record_results(names: Names, match: Match, now: float) -> list[Write]:
    """For `LiveMatches` to commit with a match's last move."""
    return [partial(record, _results(names, match, now))] if match.stage is Stage.FINISHED else []


def _results(names: Names, match: Match, now: float) -> list[Result]:
    """Between people only their places count, so the computer takes no win from anyone."""
    assert match.story
    seats = match.view().seats
    people = match.people
    ranked = len(people) > 1

    def outcome(seat: int) -> Outcome:
        rivals = people if ranked and seat in people else range(len(seats))
        place = seats[seat].place or 0
        best_other = min(seats[other].place or 0 for other in rivals if other != seat)
        if seats[seat].resigned or place > best_other:
            return Outcome.LOSS
        return Outcome.DRAW if place == best_other else Outcome.WIN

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
            ranked=ranked,
            place=seats[seat].place or 0,
            outcome=outcome(seat),
            wars_won=match.story.wars_won[seat],
            biggest_pot=match.story.biggest_pot[seat],
            level=match.level,
        )
        for seat, player in enumerate(match.players)
    ]
