"""What time does to a match: the shot clock, pings, sitting in, lapses and the time limit."""

from dataclasses import replace

from bot.engine.moves import TimeUp
from bot.engine.rules import MIN_SEATS
from bot.engine.state import Phase
from bot.matches import slaps, waiting
from bot.matches.match import Closure, Match, Order, Pace, Player, Stage
from bot.matches.orders import awaited, move_for
from bot.matches.update import MatchUpdate, operation
from bot.runtime.refusals import Reason, Refused

LAPSE_AFTER = 300
SOLO_WAITS, RESTS_AFTER = 7 * 86_400, 900
# A chat's match rests while the token of its last click can still say so.
CHAT_WAITS, AWAY_AFTER = 14 * 86_400, 600
_REMINDER_LEAVES, _WARN_AGAIN_AFTER = 60, 15
# A click made at the deadline is still on its way to us, and it must win.
_GRACE = 0.5


def deadline(match: Match) -> float:
    """When `time_out` next has something to do."""
    times = [
        closes_at(match),
        _rests_at(match),
        _reminder_due(match),
        match.ends_at,
        slaps.deadline(match),
    ]
    times += [
        _shot_clock_fires(match),
        *(_patience_ends(match, player) for player in match.players),
    ]
    return min(time for time in times if time is not None)


@operation("time_out")
def time_out(update: MatchUpdate) -> None:
    match, now = update.match, update.now
    if now < deadline(match):
        raise Refused(Reason.STALE)  # A click got in first.
    if match.ends_at is not None and now >= match.ends_at:
        if update.game.rounds:
            update.play(TimeUp())
        else:
            update.close(Closure.UNPLAYED)
    elif (due := _reminder_due(match)) is not None and now >= due:
        match.last_click += now - due  # However late it is, it leaves the usual time to answer.
        match.reminded_at = now
        update.pings += awaited(match, match.view())
    elif now >= closes_at(match):
        idle = Closure.UNSHOWN if _unshown(match) else Closure.IDLE
        update.close(idle if match.stage is Stage.PLAYING else Closure.LAPSED)
    elif (due := _rests_at(match)) is not None and now >= due:
        match.resting = True
    elif (due := slaps.deadline(match)) is not None and now >= due:
        slaps.move_on(update)
    elif (due := _shot_clock_fires(match)) is not None and now >= due:
        match.shot_clock_from = None
        move_for(update, waiting.in_match(match).slow)
    else:
        for seat, player in enumerate(match.players):
            if (due := _patience_ends(match, player)) is None or now < due:
                continue
            if player.pinged and waiting.is_no_show(
                match.people, match.absent, update.game.rounds, seat
            ):
                update.close(Closure.NO_SHOW)
            elif player.pinged:
                player.order = Order.SAT_IN
                update.sat_in.append(seat)
            else:
                # However late the ping is, it leaves the usual time to answer.
                player.pinged, player.awaited_since = True, now - match.settings.ping_after
                update.pings.append(seat)


def update_idle_clocks(update: MatchUpdate) -> None:
    """Start the clock of each person who now keeps another waiting, and stop the rest."""
    match = update.match
    if match.stage is not Stage.PLAYING:
        return
    if match.in_chat:
        _call_whoever_is_away(update)
        return
    slow, kept = waiting.in_match(match)
    moved_on = match.prompt != update.before.prompt
    for seat, player in enumerate(match.players):
        away = player.missed and not player.automatic and not match.racing
        if away and seat in update.game.playing:
            continue  # The shot clock keeps the game going, and they are still away.
        if seat not in slow:
            player.await_from(None)
        elif player.awaited_since is None or moved_on:
            player.await_from(update.now)
    if not (slow and _has_shot_clock(match, kept)):
        match.shot_clock_from = None
    elif match.shot_clock_from is None or moved_on:
        picked = bool(update.lines) and not moved_on
        match.shot_clock_from = (
            None if _all_still_choose(match, slow) and not picked else update.now
        )
    if update.pings or update.sat_in or _answered(match, update.before.last_click):
        match.ping_id = None


def _call_whoever_is_away(update: MatchUpdate) -> None:
    """Only a player's click can carry a mention. Each absence gets one."""
    match = update.match
    if match.racing or not any(player.seen_at == update.now for player in match.players):
        return
    away = [
        seat
        for seat in match.people
        if update.now - match.players[seat].seen_at >= AWAY_AFTER and not match.players[seat].pinged
    ]
    for seat in {*away}.intersection(awaited(match, match.view())) if away else ():
        match.players[seat].pinged = True
        update.pings.append(seat)


def is_overdue(match: Match, now: float) -> bool:
    """Whether its time limit passed while it had no clock."""
    return match.resting and match.live and match.ends_at is not None and now >= match.ends_at


def gives_way(match: Match, now: float) -> bool:
    """A chat has no moderator, so an offer that nobody takes up must not block it."""
    return match.in_chat and match.game is None and now - match.last_click >= AWAY_AFTER


def _all_still_choose(match: Match, slow: list[int]) -> bool:
    """As when a war opens in a game with hands: the others wait, but nobody is the slowest yet."""
    ordered = any(player.order not in (Order.NONE, Order.SAT_IN) for player in match.players)
    return len(slow) > 1 and match.view().phase is Phase.PICK and not ordered


@operation("note_ping")
def note_ping(
    update: MatchUpdate, message_id: int, last_click: float, replacing: int | None
) -> None:
    """Remember a ping, to take it down later. Refused if it was answered while it was sent."""
    if update.match.ping_id != replacing or _answered(update.match, last_click):
        raise Refused(Reason.STALE)
    update.match.ping_id = message_id


@operation("warn_again")
def warn_again(update: MatchUpdate) -> None:
    """Discord's trouble kept a warning from its players, so what it warned of is put off."""
    match, again_at = update.match, update.now + _WARN_AGAIN_AFTER
    for player in match.players:
        if player.pinged and not player.reprieved:
            player.await_from(again_at - match.settings.ping_after)
    if _reminded(match):
        match.last_click += again_at - (match.reminded_at or again_at)
        match.reminded_at = None


def _answered(match: Match, last_click: float) -> bool:
    still_away = any(player.pinged and not player.reprieved for player in match.players)
    return match.last_click != last_click and not still_away


def credit_downtime(match: Match, downtime: float, now: float) -> Match:
    """The match with its clocks put back by the time that nobody could click.

    Downtime is negative if the host's clock was set back while the bot was stopped.
    """

    def later(time: float | None, at_most: float) -> float | None:
        return None if time is None else min(time + downtime, at_most)

    players = [replace(p, awaited_since=later(p.awaited_since, now)) for p in match.players]
    # The time that they were told has moved.
    if match.terms.closing_decides and downtime > _WARN_AGAIN_AFTER:
        match, players = (
            replace(match, reminded_at=None),
            [replace(p, pinged=False) for p in players],
        )
    return replace(
        match,
        last_click=min(match.last_click + downtime, now),
        host_seen=later(match.host_seen, now),
        shot_clock_from=later(match.shot_clock_from, now),
        reminded_at=later(match.reminded_at, now),
        ends_at=later(match.ends_at, now + 60 * match.rules.minutes),
        players=players,
        race=replace(match.race, shown_at=None, closes_at=later(match.race.closes_at, now)),
    )


def restart_idle_clocks(match: Match, now: float) -> Match:
    """The match with its idle clocks started again, for when a click could not be saved."""
    players = [replace(player) for player in match.players]
    for player in players:
        if player.awaited_since is not None:
            player.await_from(now)
    shot_clock_from = None if match.shot_clock_from is None else now
    return replace(match, last_click=now, players=players, shot_clock_from=shot_clock_from)


def closes_at(match: Match) -> float:
    wait = match.settings.close_after if match.stage is Stage.PLAYING else LAPSE_AFTER
    if match.pace is Pace.UNHURRIED:
        wait = CHAT_WAITS if match.in_chat else SOLO_WAITS
    elif match.terms.summoned and not any(player.came for player in match.players):
        wait = min(wait, LAPSE_AFTER)
    return match.last_click + wait + _GRACE


def _rests_at(match: Match) -> float | None:
    """One with a time limit stays awake for it, if its table can be reached."""
    if match.in_chat:
        return match.last_click + AWAY_AFTER
    return match.last_click + RESTS_AFTER if match.solo_id and match.ends_at is None else None


@operation("give_up")
def give_up(update: MatchUpdate) -> None:
    """Its player has not come back."""
    if not update.match.resting:
        raise Refused(Reason.STALE)
    update.close(Closure.IDLE)


def warned(match: Match) -> list[int]:
    """The seats of those who have been told that their time is running out."""
    if match.game and _reminded(match):
        return awaited(match, match.view())
    return [seat for seat, player in enumerate(match.players) if player.pinged]


def _unshown(match: Match) -> bool:
    return match.terms.summoned and not (match.table_id or any(p.came for p in match.players))


def _reminded(match: Match) -> bool:
    return (match.reminded_at or 0) > match.last_click


def _reminder_due(match: Match) -> float | None:
    if not match.terms.closing_decides or _unshown(match) or _reminded(match):
        return None
    closes = closes_at(match)
    return closes - min(_REMINDER_LEAVES, (closes - match.last_click) / 2)


def _has_shot_clock(match: Match, kept: list[int]) -> bool:
    """It keeps the game brisk for those who are still in it."""
    assert match.game
    still_in = {*match.people} & {*match.game.playing}
    crowded = len(still_in) > MIN_SEATS and not still_in.isdisjoint(kept)
    return match.settings.shot_clock > 0 and crowded


def shot_clock_ends(match: Match) -> float | None:
    since = match.shot_clock_from
    return None if since is None else since + match.settings.shot_clock


def _shot_clock_fires(match: Match) -> float | None:
    ends = shot_clock_ends(match)
    return None if ends is None else ends + _GRACE


def _patience_ends(match: Match, player: Player) -> float | None:
    if player.awaited_since is None:
        return None
    settings = match.settings
    wait = settings.sit_in_after + _GRACE if player.pinged else settings.ping_after
    return player.awaited_since + wait
