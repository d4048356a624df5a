"""From what somebody asked for to a contest with a card."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.engine.house_rules import HouseRules
from bot.engine.modes import Mode, make_rules
from bot.engine.rules import MIN_SEATS
from bot.matches import seating
from bot.matches.match import Label
from bot.matches.settings import ServerSettings
from bot.runtime.refusals import Reason, Refused
from bot.tables.core import Core
from bot.ui.delivery import chats, rights
from bot.ui.delivery.reply import Reply
from bot.ui.graphemes import cut
from bot.ui.i18n import N_
from cogs.contests import queries
from cogs.contests.contest import (
    LONGEST_NAME,
    MOST_DEALS,
    MOST_HOSTED,
    MOST_HOURS,
    USUAL_HOURS,
    Contest,
    Plan,
)
from cogs.contests.runner import Runner

_NOBODY_ELSE = N_(
    "Nobody else would see a contest here. `/war daily` is one that you can play now."
)


class Wish(NamedTuple):
    mode: Mode
    house: HouseRules
    variant: Label | None
    guest_id: int | None = None
    deals: int = 1
    hours: int = USUAL_HOURS
    name: str = ""
    weekly: bool = False

    @property
    def has_choices(self) -> bool:
        rules = make_rules(self.mode, self.house, MIN_SEATS)
        return rules.has_choices and not rules.speed

    def with_choices(self) -> "Wish":
        wild = self._replace(mode=Mode.WILD, house=HouseRules(), variant=None)
        return self if self.has_choices else wild


async def open_contest(
    core: Core, runner: Runner, reply: Reply, id: str, wish: Wish, settings: ServerSettings
) -> bool:
    """False if there is one with this id already."""
    _check(reply, wish)
    plan = Plan(
        reply.venue,
        wish.mode,
        wish.house.without("minutes"),  # Nobody is kept waiting, and nobody may be hurried.
        wish.variant,
        settings.table_in(reply.servers_language),
        wish.hours,
        core.clock.on_discord(),
        seeds=(),
        name=wish.name,
        weekly=wish.weekly,
        pair=bool(wish.guest_id) or chats.kind_of(reply.interaction) is chats.Kind.DM,
        invited=bool(wish.guest_id),
    )
    plan = replace(
        plan, seeds=tuple(seating.new_scored_seed(plan.rules) for _ in range(wish.deals))
    )
    contest = Contest(id, id, plan, reply.person.id, wish.guest_id)
    try:
        if not await queries.create(core.database, contest):
            return False
    except queries.TooMany:
        raise Refused(
            "You have {most_contests} contests open, which is the most I allow. "
            "Wait for one to end, or cancel it.",
            most_contests=MOST_HOSTED,
        ) from None
    guests: Sequence[int] = [wish.guest_id] if wish.guest_id else []
    pings = core.presenter.ping_limit.allowed(reply.person.id, guests)
    if not await runner.cards.open(runner.cards.state(contest), reply, pings):
        await runner.stop(id)
        raise Refused(_NOBODY_ELSE if reply.forced_private else Reason.CANNOT_POST)
    return True


def check_name(name: str) -> None:
    """Of a contest or a tournament."""
    if cut(name, LONGEST_NAME) != name:
        raise Refused(
            "A name may have {longest_name} characters at most.", longest_name=LONGEST_NAME
        )


def _check(reply: Reply, wish: Wish) -> None:
    interaction = reply.interaction
    if chats.kind_of(interaction) is chats.Kind.BOTS_DM or chats.forces_privacy(interaction):
        raise Refused(_NOBODY_ELSE)
    if not wish.has_choices:
        raise Refused(
            "A contest scores your choices, and that game has none. Try `wild` or `hand`."
        )
    if not (1 <= wish.deals <= MOST_DEALS and 1 <= wish.hours <= MOST_HOURS):
        raise Refused(
            "`deals` must be from 1 to {most_deals}, and `hours` from 1 to {most_hours}.",
            most_deals=MOST_DEALS,
            most_hours=MOST_HOURS,
        )
    if not (wish.name or wish.weekly):
        return
    if reply.venue.is_chat:
        raise Refused(Reason.SERVERS_ONLY)
    if not rights.may_organise(interaction):
        raise Refused(
            "You need the Manage Events or Manage Messages permission for `name` and `weekly`."
        )
    check_name(wish.name)
    if wish.weekly and not rights.can_post_unasked(interaction, reply.venue):
        raise Refused(Reason.CANNOT_ANNOUNCE)
