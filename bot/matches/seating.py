"""Getting people to the table and away from it: challenges, lobbies, rematches, resigning."""

import hashlib
import secrets
from collections.abc import Sequence
from dataclasses import replace

from bot.analysis.skill import offers_choice
from bot.engine.computer import Level
from bot.engine.game import deal
from bot.engine.house_rules import HOUSE_RULES, HouseRules
from bot.engine.modes import Mode, make_rules, most_seats
from bot.engine.moves import Resign
from bot.engine.rules import MIN_SEATS, Rules
from bot.engine.tally import Tally
from bot.matches.match import Closure, Match, Order, Pace, Person, Player, Stage, Venue
from bot.matches.settings import TableSettings
from bot.matches.update import MatchUpdate, operation
from bot.runtime.refusals import Reason, Refused

_ID_LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # No I, L, O or U: people retype these.
_ID_LENGTH = 10
_HOST_AWAY_AFTER = 60
_SHOWN_LATE_AFTER = 5
_MOST_DEALS_SKIPPED = 12


def id_from(text: str) -> str:
    letters = hashlib.sha256(text.encode()).digest()[:_ID_LENGTH]
    return "".join(_ID_LETTERS[letter % len(_ID_LETTERS)] for letter in letters)


def computer() -> Player:
    return Player(computer=True, order=Order.SAT_IN)


def invited(person: Person) -> Player:
    return Player(person.id, person.name, accepted=False)


def propose(
    venue: Venue | None,
    mode: Mode,
    house: HouseRules,
    settings: TableSettings,
    host: Person,
    guests: Sequence[Player],
    level: Level = Level.NORMAL,
) -> Match:
    """A challenge to these guests or, with none, an open lobby. Raises RulesError."""
    players = [Player(host.id, host.name), *guests]
    make_rules(mode, house, max(len(players), MIN_SEATS))
    match_id = id_from(secrets.token_hex())
    stage = Stage.CHALLENGE if guests else Stage.LOBBY
    match = Match(match_id, venue, mode, house, settings, stage, players, last_click=0, level=level)
    match.place = venue.guild_id if venue else None
    _set_pace(match, settled=bool(guests))
    return match


def propose_rematch(old: Match, venue: Venue, settings: TableSettings, host: Person) -> Match:
    if any(player.user_id is None and not player.computer for player in old.players):
        raise Refused(Reason.NO_REMATCH)
    if old.seat_of(host.id) is None:
        raise Refused(Reason.NOT_INVITED)
    guests = [
        computer() if player.user_id is None else invited(Person(player.user_id, player.name))
        for player in old.players
        if player.user_id != host.id
    ]
    match = propose(venue, old.mode, old.house, settings, host, guests, old.level)
    match.rematch_of, match.variant = old.id, old.variant
    return match


def open_table(update: MatchUpdate, seed: str | None = None) -> None:
    update.match.last_click = update.match.host_seen = update.match.players[0].seen_at = update.now
    _deal_if_agreed(update, seed)


@operation("accept")
def accept(update: MatchUpdate, person: Person) -> None:
    player = _invitee(update, person.id)
    if player.accepted:
        raise Refused("You are already in. The match starts when everyone else accepts.")
    player.accepted, player.name, player.seen_at = True, person.name, update.now
    _deal_if_agreed(update)


@operation("decline")
def decline(update: MatchUpdate, user_id: int) -> None:
    """The others go on without them, if two people are left and one of those wants to."""
    match, leaver = update.match, _invitee(update, user_id)
    others = [player for player in match.players if player is not leaver]
    people = [player for player in others if player.user_id is not None]
    keen = next((player for player in people if player.accepted), None)
    if keen is None or len(people) < MIN_SEATS:
        update.close(Closure.CANCELLED if leaver is match.host else Closure.DECLINED)
        return
    offered = match.rules
    match.players = [keen, *(player for player in others if player is not keen)]
    # Some rules follow the number of seats. What was accepted is what is dealt.
    accepted = {name: getattr(offered, name) for name in HOUSE_RULES}
    kept = {name: value for name, value in accepted.items() if value != getattr(match.rules, name)}
    match.house = replace(match.house, **kept)
    _deal_if_agreed(update)


@operation("join")
def join(update: MatchUpdate, person: Person) -> None:
    _at(update, Stage.LOBBY)
    if update.match.seat_of(person.id) is not None:
        raise Refused("You already have a seat.")
    _add(update.match, Player(person.id, person.name, seen_at=update.now))
    if update.match.open_challenge:
        _deal(update)


@operation("leave")
def leave(update: MatchUpdate, user_id: int) -> None:
    _at(update, Stage.LOBBY)
    seat, host = update.match.seat_of(user_id), update.match.host
    if seat is None:
        raise Refused(Reason.NOT_SEATED)
    if update.match.players.pop(seat) is host:
        update.match.host_seen = update.now
    if update.match.host is None:
        update.close(Closure.CANCELLED)


@operation("add_computer")
def add_computer(update: MatchUpdate, user_id: int, prompt: int) -> None:
    _as_host(update, user_id)
    update.expect(prompt)
    _add(update.match, computer())
    update.match.prompt += 1


@operation("remove_computer")
def remove_computer(update: MatchUpdate, user_id: int, prompt: int) -> None:
    _as_host(update, user_id)
    update.expect(prompt)
    players = update.match.players
    seats = [seat for seat, player in enumerate(players) if player.computer]
    if not seats:
        raise Refused(Reason.STALE)
    del players[seats[-1]]
    update.match.prompt += 1


@operation("start")
def start(update: MatchUpdate, user_id: int) -> None:
    _as_host(update, user_id)
    if len(update.match.players) < MIN_SEATS:
        raise Refused("It takes two to play. Wait for someone to join, or add the computer.")
    _set_pace(update.match, settled=True)
    _deal(update)


@operation("cancel")
def cancel(update: MatchUpdate, user_id: int) -> None:
    _at(update, Stage.LOBBY)
    if update.match.host is None or update.match.host.user_id != user_id:
        raise Refused(Reason.NOT_HOST)
    update.close(Closure.CANCELLED)


@operation("resign")
def resign(update: MatchUpdate, user_id: int, at_a_loss: bool = True) -> None:
    """Leave. Someone who agreed only to leave a table is refused if the match has begun since."""
    match update.match.stage:
        case Stage.CHALLENGE:
            decline.run(update, user_id)
        case Stage.LOBBY:
            leave.run(update, user_id)
        case _ if not at_a_loss:
            raise Refused(Reason.STALE)
        case _:
            update.play(Resign(update.seat_to_move(user_id)))


@operation("forget")
def forget(update: MatchUpdate, user_id: int) -> None:
    match = update.match
    seat = match.seat_of(user_id)
    if seat is None:
        raise Refused(Reason.NOT_SEATED)
    player = match.players[seat]
    if match.game is None or seat in match.game.playing:
        resign.run(update, user_id)
    player.user_id, player.name = None, ""


@operation("close")
def close(update: MatchUpdate, closure: Closure) -> None:
    update.close(closure)


@operation("move_table")
def move_table(update: MatchUpdate, message_id: int) -> None:
    """No clock runs on a table that has not been shown, so a late one starts them again."""
    match = update.match
    if match.table_id is None and update.now - match.last_click > _SHOWN_LATE_AFTER:
        match.last_click = match.host_seen = update.now
        if match.ends_at and not update.game.rounds:
            match.ends_at = None
            update.start_the_clock()
    if match.resting:  # Somebody has asked for it.
        match.resting, match.last_click = False, update.now
    match.table_id = message_id


def new_seed() -> str:
    return secrets.token_hex(32)


def new_scored_seed(rules: Rules) -> str:
    """Under rules that seldom offer choices, any deal will have to do."""
    seeds = (new_seed() for _ in range(_MOST_DEALS_SKIPPED))
    return next((seed for seed in seeds if offers_choice(rules, seed)), None) or new_seed()


def _set_pace(match: Match, settled: bool) -> None:
    """`settled` once it is known who plays. Computers mind no wait, and no timer reaches a chat."""
    unhurried = match.in_chat or (settled and len(match.people) == 1)
    match.pace = Pace.UNHURRIED if unhurried else Pace.LIVE


def _at(update: MatchUpdate, stage: Stage) -> None:
    if update.match.stage is not stage:
        raise Refused(Reason.STALE)
    update.match.last_click, update.match.resting = update.now, False


def _invitee(update: MatchUpdate, user_id: int) -> Player:
    _at(update, Stage.CHALLENGE)
    seat = update.match.seat_of(user_id)
    if seat is None:
        raise Refused(Reason.NOT_INVITED)
    return update.match.players[seat]


def _as_host(update: MatchUpdate, user_id: int) -> None:
    """Anyone seated stands in for a host who is away."""
    match = update.match
    away = update.now - (match.host_seen or match.last_click) >= _HOST_AWAY_AFTER
    _at(update, Stage.LOBBY)
    if (seat := match.seat_of(user_id)) is not None:
        match.players[seat].seen_at = update.now
    if match.host and match.host.user_id == user_id:
        match.host_seen = update.now
    elif seat is None:
        raise Refused(Reason.NOT_HOST)
    elif not away:
        raise Refused(
            "Only the first player in the lobby can do that. "
            "Once they have been away for a minute, anyone seated can."
        )


def _add(match: Match, player: Player) -> None:
    if len(match.players) >= most_seats(match.mode, match.house):
        raise Refused("All the seats are taken.")
    match.players.append(player)


def _deal_if_agreed(update: MatchUpdate, seed: str | None = None) -> None:
    match = update.match
    if match.stage is Stage.CHALLENGE and all(player.accepted for player in match.players):
        _deal(update, seed)


def _deal(update: MatchUpdate, seed: str | None = None) -> None:
    match = update.match
    match.game = deal(match.rules, len(match.players), seed or new_seed())
    match.story = Tally.begin(match.game)
    match.stage, match.stand_ins, match.absent = Stage.PLAYING, (), tuple(match.people)
    match.marks = () if match.terms.scored else None
    match.prompt += 1
    if not match.terms.summoned:
        update.start_the_clock()
