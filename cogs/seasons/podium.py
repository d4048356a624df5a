"""Who won a season: the most wins, of which only a few a day may be over the same person."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from bot.matches.scorecard import Record
from bot.runtime.calendar import Calendar
from bot.storage.database import Database
from cogs.seasons import queries
from cogs.seasons.queries import Seat
from cogs.standings.boards import Season
from cogs.standings.queries.leaderboard import Standing
from cogs.standings.queries.results import FORGOTTEN, Outcome

WINS_A_DAY = 5  # Over any one person.
_PLACES = 3
_MOST_NAMED = 50  # One message can mention no more.


async def podium(
    database: Database, guild_id: int, season: Season, calendar: Calendar
) -> list[Standing]:
    """Best first. A score is the wins that count, and a record has them all."""
    seats = await queries.seats(database, guild_id, *season.span(calendar))
    names = {seat.user_id: seat.name for seat in seats}
    outcomes = Counter((seat.user_id, seat.outcome) for seat in seats if seat.ranked)
    scores = _scores(seats, calendar)
    best = sorted(scores, key=lambda id: (-scores[id], outcomes[id, Outcome.LOSS], id))
    standings = []
    for user_id in best[:_MOST_NAMED]:
        rank = 1 + sum(score > scores[user_id] for score in scores.values())
        record = Record(*(outcomes[user_id, outcome] for outcome in Outcome))
        standings.append(Standing(rank, user_id, names[user_id], scores[user_id], record))
    return [each for each in standings if each.rank <= _PLACES]


def _scores(seats: Sequence[Seat], calendar: Calendar) -> Counter[int]:
    people = defaultdict[str, set[int]](set)
    for seat in seats:
        people[seat.match_id].add(seat.user_id)
    wins = defaultdict[tuple[int, int], list[set[int]]](list)
    for seat in seats:
        if seat.ranked and seat.outcome == Outcome.WIN and seat.user_id != FORGOTTEN:
            # A removed opponent's row is deleted in the end, which leaves them nameless too.
            opponents = people[seat.match_id] - {seat.user_id} or {FORGOTTEN}
            wins[seat.user_id, calendar.day_of(seat.ended_at)].append(opponents)
    scores = Counter[int]()
    for (user_id, _), that_day in wins.items():
        scores[user_id] += _counted(that_day)
    return scores


def _counted(wins: Sequence[set[int]]) -> int:
    """How many of one player's wins of one day count, given whom each was over.

    Someone nameless may be any of the others, so a win over them is taken as one over them all.
    Those wins come last, so that they never crowd out a win over someone known.
    """
    beaten, counted = Counter[int](), 0
    for opponents in sorted(wins, key=lambda opponents: FORGOTTEN in opponents):
        over = opponents | set(beaten) if FORGOTTEN in opponents else opponents
        if all(beaten[each] < WINS_A_DAY for each in over):
            beaten.update(over)
            counted += 1
    return counted
