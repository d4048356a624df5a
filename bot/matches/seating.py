"""Getting people to the table and away from it: challenges, lobbies, rematches, resigning."""

import secrets
from collections.abc import Sequence

from bot.engine.game import deal
from bot.engine.modes import HouseRules, Mode, make_rules
from bot.engine.moves import Resign
from bot.engine.rules import MAX_SEATS, MIN_SEATS
from bot.engine.story import Story
from bot.matches.match import Closure, Match, Order, Person, Player, Stage, Venue
from bot.matches.refusals import Reason, Refused
from bot.matches.settings import TableSettings
from bot.matches.step import Step

_ID_LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # No I, L, O or U: people retype these.
_ID_LENGTH = 10


def computer() -> Player:
    return Player(computer=True, order=Order.SAT_IN)


def invited(person: Person) -> Player:
    return Player(person.id, person.name, accepted=False)


def propose(
    venue: Venue,
    mode: Mode,
    house: HouseRules,
    settings: TableSettings,
    host: Person,
    guests: Sequence[Player],
) -> Match:
    """A challenge to these guests or, with none, an open lobby. Raises RulesError."""
    players = [Player(host.id, host.name), *guests]
    make_rules(mode, house, max(len(players), MIN_SEATS))
    match_id = "".join(secrets.choice(_ID_LETTERS) for _ in range(_ID_LENGTH))
    stage = Stage.CHALLENGE if guests else Stage.LOBBY
    return Match(match_id, venue, mode, house, settings, stage, players, last_click=0)


def propose_rematch(old: Match, settings: TableSettings, host: Person) -> Match:
    if any(player.user_id is None and not player.computer for player in old.players):
        raise Refused(Reason.NO_REMATCH)
    if old.seat_of(host.id) is None:
        raise Refused(Reason.NOT_INVITED)
    guests = [
        computer() if player.user_id is None else invited(Person(player.user_id, player.name))
        for player in old.players
        if player.user_id != host.id
    ]
    match = propose(old.venue, old.mode, old.house, settings, host, guests)
    match.rematch_of = old.id
    return match


def open_table(step: Step) -> None:
    step.match.last_click = step.now
    _deal_if_agreed(step)


def accept(step: Step, person: Person) -> None:
    player = _invitee(step, person.id)
    if player.accepted:
        raise Refused(Reason.ALREADY_ACCEPTED)
    player.accepted, player.name = True, person.name
    _deal_if_agreed(step)


def decline(step: Step, user_id: int) -> None:
    by_host = _invitee(step, user_id) is step.match.host
    step.close(Closure.CANCELLED if by_host else Closure.DECLINED)


def join(step: Step, person: Person) -> None:
    _at(step, Stage.LOBBY)
    if step.match.seat_of(person.id) is not None:
        raise Refused(Reason.ALREADY_SEATED)
    _add(step.match, Player(person.id, person.name))


def leave(step: Step, user_id: int) -> None:
    _at(step, Stage.LOBBY)
    seat = step.match.seat_of(user_id)
    if seat is None:
        raise Refused(Reason.NOT_SEATED)
    del step.match.players[seat]
    if step.match.host is None:
        step.close(Closure.CANCELLED)


def add_computer(step: Step, user_id: int, prompt: int) -> None:
    _as_host(step, user_id)
    step.expect(prompt)
    _add(step.match, computer())
    step.match.prompt += 1


def start(step: Step, user_id: int) -> None:
    _as_host(step, user_id)
    if len(step.match.players) < MIN_SEATS:
        raise Refused(Reason.TOO_FEW)
    _deal(step)


def cancel(step: Step, user_id: int) -> None:
    _as_host(step, user_id)
    step.close(Closure.CANCELLED)


def resign(step: Step, user_id: int, at_a_loss: bool = True) -> None:
    """Leave. Someone who agreed only to leave a table is refused if the match has begun since."""
    match step.match.stage:
        case Stage.CHALLENGE:
            decline(step, user_id)
        case Stage.LOBBY:
            leave(step, user_id)
        case _ if not at_a_loss:
            raise Refused(Reason.STALE)
        case _:
            step.play(Resign(step.seat_in_play(user_id)))


def forget(step: Step, user_id: int) -> None:
    match = step.match
    seat = match.seat_of(user_id)
    if seat is None:
        raise Refused(Reason.NOT_SEATED)
    player = match.players[seat]
    if match.game is None or seat in match.game.playing:
        resign(step, user_id)
    if match.stage is not Stage.FINISHED:  # A result needs them for the winner's rating.
        player.user_id, player.name = None, ""


def close(step: Step, closure: Closure) -> None:
    step.close(closure)


def move_table(step: Step, message_id: int) -> None:
    step.match.table_id = message_id


def new_seed() -> str:
    return secrets.token_hex(32)


def _at(step: Step, stage: Stage) -> None:
    if step.match.stage is not stage:
        raise Refused(Reason.STALE)
    step.match.last_click = step.now


def _invitee(step: Step, user_id: int) -> Player:
    _at(step, Stage.CHALLENGE)
    seat = step.match.seat_of(user_id)
    if seat is None:
        raise Refused(Reason.NOT_INVITED)
    return step.match.players[seat]


def _as_host(step: Step, user_id: int) -> None:
    _at(step, Stage.LOBBY)
    if step.match.host is None or step.match.host.user_id != user_id:
        raise Refused(Reason.NOT_HOST)


def _add(match: Match, player: Player) -> None:
    if len(match.players) == MAX_SEATS:
        raise Refused(Reason.FULL)
    match.players.append(player)
    make_rules(match.mode, match.house, max(len(match.players), MIN_SEATS))


def _deal_if_agreed(step: Step) -> None:
    match = step.match
    if match.stage is Stage.CHALLENGE and all(player.accepted for player in match.players):
        _deal(step)


def _deal(step: Step) -> None:
    match = step.match
    match.game = deal(match.rules, len(match.players), new_seed())
    match.story = Story.begin(match.game)
    match.stage = Stage.PLAYING
    match.prompt += 1
    if match.rules.minutes:
        match.ends_at = step.now + 60 * match.rules.minutes
