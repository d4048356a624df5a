"""Whether a match that was read from the database makes sense, beyond having the right types."""

from collections.abc import Iterable, Iterator, Sized

from bot.engine.cards import DECK, Card
from bot.engine.conflicts import RulesError, check
from bot.engine.modes import MODES
from bot.engine.moves import deciding
from bot.engine.rules import MAX_ROUNDS, MAX_SEATS, MIN_SEATS, Pickup
from bot.engine.state import Layer, Phase, Round, State, WildPlayed
from bot.matches.match import Match, Pace, Stage
from bot.matches.settings import idle_times_fit, shot_clock_fits
from bot.storage.damage import LARGEST_ID, LATEST_TIME

_CARDS = frozenset(DECK)
_MOST_STEPS = 2**30


def fault_in(match: Match) -> str | None:
    """The first part that cannot be played. It is named, never quoted: cards are secret."""
    try:
        return next((part for part, sound in _checks(match) if not sound), None)
    except RulesError:
        return "rules"


def _checks(match: Match) -> Iterator[tuple[str, bool]]:
    """Each check may rely on those before it."""
    players, game, story, recap = match.players, match.game, match.story, match.recap
    seats, dealt = len(players), match.stage in (Stage.PLAYING, Stage.FINISHED)
    yield "stage", match.stage is not Stage.CLOSED and dealt == bool(game) == bool(story)
    yield "players", (1 if match.stage is Stage.LOBBY else MIN_SEATS) <= seats <= MAX_SEATS
    yield "players", dealt or match.host is not None
    place, *channels = match.venue or [None]
    ids = [*channels, match.table_id, match.ping_id, *match.user_ids]
    ids += [each and abs(each) for each in (place, match.place)]
    yield "pace", match.pace is Pace.UNHURRIED or match.venue is not None
    yield "pace", match.pace is Pace.LIVE or len(match.people) == 1 or match.in_chat
    yield "pace", match.pace is Pace.UNHURRIED or not match.resting
    yield "ids", _between(ids, 1, LARGEST_ID)
    yield "counters", _between([match.seq, match.prompt], 0, _MOST_STEPS)
    times = [match.last_click, match.ends_at, match.race.shown_at, match.race.closes_at]
    times += [
        match.host_seen,
        match.shot_clock_from,
        match.reminded_at,
        *(p.seen_at for p in players),
    ]
    yield "times", _between([*times, *(p.awaited_since for p in players)], 0, LATEST_TIME)
    yield "idle times", idle_times_fit(match.settings) and shot_clock_fits(match.settings)
    check(match.rules, max(seats, MIN_SEATS))
    yield "rules", match.rules.pickup is not Pickup.SEAT_ORDER
    if game is None or story is None:
        return

    by_seat: list[Sized] = [game.seats, *(point.counts for point in story.chart)]
    by_seat += [story.aces_dealt, story.wars_won, story.wilds_played, story.biggest_pot]
    by_seat += [story.furthest_behind, *([recap.counts_before, recap.taken] if recap else [])]
    yield "players", bool(story.chart) and all(len(each) == seats for each in by_seat)
    yield "story", _between([*story.wars_won, *story.biggest_pot], 0, _MOST_STEPS)
    yield "story", _between(_told(match), 0, _MOST_STEPS)
    yield "rules", game.rules.wilds > 0 or MODES[match.mode].wilds == 0
    over = match.stage is Stage.FINISHED
    yield "stage", over == bool(game.ending) == (game.phase is Phase.OVER)
    rounds = [game.last, match.last_war, *(item.war for item in match.news)]
    yield "rounds", all(_sound_round(each, seats) for each in rounds if each)
    named = [item.seat for item in match.news] + [match.forfeit.seat if match.forfeit else None]
    yield "seats", _between(named, 0, seats - 1)
    yield "players", recap is None or len(recap.counts_after) in (0, seats)
    yield from _game_checks(game)
    stood_in_for = [each.seat for each in match.stand_ins or ()]
    yield "seats", _between([*match.left_early, *match.absent, *stood_in_for], 0, seats - 1)
    yield "cards", _CARDS.issuperset(filter(None, match.places))
    marks = match.marks or ()
    marked = (card for mark in marks for card in (mark.against, mark.played, mark.best) if card)
    yield "marks", _CARDS.issuperset(marked)
    counted = (number for mark in marks for number in (mark.round, mark.lost, mark.stake))
    yield "marks", _between(counted, 0, _MOST_STEPS)
    yield "marks", _between([match.skill and match.skill.score], 0, 100)
    if memory := match.memory:
        packets = [*memory.heap, *(packet for packets in memory.packets for packet in packets)]
        yield "memory", len(memory.packets) == len(memory.heap) == seats
        yield "memory", all(map(_CARDS.issuperset, packets))


def _told(match: Match) -> Iterator[int | None]:
    """The other numbers that screens put in words."""
    game, story, recap = match.game, match.story, match.recap
    assert game
    assert story
    yield from (story.wars, *story.aces_dealt, *story.wilds_played, *story.furthest_behind)
    yield match.race.margin_ms
    if recap:
        yield from (recap.first_round, recap.rounds, recap.wars, *recap.swaps, *recap.taken)
        yield from (*recap.counts_before, *recap.counts_after)
    yield from (layer.roll for layer in game.layers)
    for round in filter(None, [game.last, match.last_war, *(item.war for item in match.news)]):
        yield from (round.number, round.pot, *(layer.roll for layer in round.layers))


def _game_checks(game: State) -> Iterator[tuple[str, bool]]:
    seats = len(game.seats)
    groups = [game.playing, game.due, game.fighters, game.contenders, game.passed, game.false_slaps]
    groups += [tuple(game.showing), *game.side_wars]
    yield "seats", all(_between(g, 0, seats - 1) and len(set(g)) == len(g) for g in groups)
    yield "places", _between([seat.place for seat in game.seats], 1, seats)
    yield "counters", 0 <= game.rounds <= MAX_ROUNDS and game.chance.spent >= 0
    held = [card for s in game.seats for card in s.pile + s.won + s.hand + s.wilds + s.laid]
    yield "cards", _CARDS.issuperset([*held, *game.aside, *game.showing.values()])
    yield "cards", all(seat.pick is None or seat.pick in seat.hand for seat in game.seats)
    yield "cards", _sound_table(game.layers, game.wilds, seats)
    if game.ending:
        yield "places", any(seat.place == 1 for seat in game.seats)
        return
    unplaced = tuple(number for number, seat in enumerate(game.seats) if seat.place is None)
    yield "seats", len(unplaced) >= MIN_SEATS and game.playing == unplaced
    yield "phase", (game.phase is Phase.SLAP) == game.rules.speed
    if game.phase in (Phase.FLIP, Phase.PICK):
        yield "phase", (game.phase is Phase.PICK) == game.rules.hand
        yield "seats", bool(game.due) and all(game.seats[seat].count() for seat in game.due)
    if game.layers and not game.rules.speed:
        yield "seats", bool(game.contenders) and {*game.contenders} <= {*game.fighters}
        yield "seats", {*game.fighters} <= game.showing.keys()
    if game.phase is Phase.WILD:
        yield "phase", bool(game.layers and game.layers[0].up and deciding(game))
    if game.phase is Phase.PICK:
        yield "cards", bool(deciding(game)) and all(game.seats[seat].hand for seat in game.due)


def _sound_round(round: Round, seats: int) -> bool:
    whole = bool(round.layers and round.takers) and len(round.counts) == seats
    known = _between([*round.takers, *round.out], 0, seats - 1)
    return whole and known and _sound_table(round.layers, round.wilds, seats)


def _sound_table(layers: Iterable[Layer], wilds: Iterable[WildPlayed], seats: int) -> bool:
    owners: list[int | None] = [wild.seat for wild in wilds]
    cards: list[Card] = [wild.card for wild in wilds]
    for layer in layers:
        owners += [*layer.up, *layer.down, *layer.short, *layer.called, *layer.standing]
        owners += [*layer.side, layer.leader]
        cards += [*layer.up.values(), *(card for down in layer.down.values() for card in down)]
    return _between(owners, 0, seats - 1) and _CARDS.issuperset(cards)


def _between(numbers: Iterable[float | None], least: float, most: float) -> bool:
    return all(number is None or least <= number <= most for number in numbers)
