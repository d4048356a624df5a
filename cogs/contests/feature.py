"""/war contest and its buttons."""

from contextlib import suppress
from functools import partial

import discord
from discord.ext import commands

from bot.feature import Feature
from bot.matches.match import Match, Terms
from bot.matches.settings import load_settings
from bot.matches.view import MatchView
from bot.runtime.refusals import Reason, Refused
from bot.runtime.sweeper import SWEEP_EVERY
from bot.storage.errors import Overtaken
from bot.storage.matches import Write
from bot.storage.user_data import UserData
from bot.tables.allowed_channels import may_play_here
from bot.tables.core import Core
from bot.tables.guests import guest
from bot.tables.screens.match_screens import Screens
from bot.ui.delivery import rights
from bot.ui.delivery.commands import MODE, command
from bot.ui.delivery.reply import Reply
from bot.ui.frames.buttons import Action, Click
from bot.ui.frames.request import Request
from bot.ui.i18n import N_
from cogs.contests import attempts, erasing, queries, screens
from cogs.contests.contest import OWNER, USUAL_HOURS, Attempt, Contest, Stage
from cogs.contests.deal_screens import DealScreens
from cogs.contests.opening import Wish, open_contest
from cogs.contests.runner import Runner
from cogs.variants import variants
from cogs.variants.feature import VARIANT
from cogs.variants.rules_asked_for import rules_asked_for

_FOR_THOSE_TWO = N_("That contest is for two other players. `/war contest` opens your own.")


class Contests(Feature):
    user_data = UserData(erasing.USER_IDS, erasing.erase)

    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self.runner = Runner(core)
        core.contents.owners[OWNER] = self._screens
        self.routes = {
            Action.CONTEST: self._instead_of_a_challenge,
            **dict.fromkeys([screens.PLAY, screens.NEXT_DEAL], self._play),
            **dict.fromkeys([screens.RANKING, screens.RESULT, screens.PAGE], self._ranking),
            **dict.fromkeys([screens.CALL_OFF, screens.REALLY_CALL_OFF], self._cancel),
            **dict.fromkeys([screens.STOP, screens.REALLY_STOP], self._stop_repeating),
        }
        self._pruning = core.timers.job("prune contests", self._prune)
        # Not a chore, which would work out its waits before Discord has told the time.
        self._waking = core.timers.job("wake contests", self._wake_all)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self._waking.wake()
        self._pruning.wake()

    async def _wake_all(self, _: str) -> None:
        for id, message_id, at in await queries.unsettled(self.core.database, self.core.shards):
            self.runner.cards.watch(id, message_id)
            self.runner.wake_within(id, seconds=self.runner.wait_for(at))

    async def _prune(self, _: str) -> float:
        core = self.core
        await erasing.prune(core.database, core.clock.on_discord(), core.config.keep_moves_days)
        return SWEEP_EVERY

    def at_end(self, match: Match, now: float) -> list[Write]:
        if match.terms.owner != OWNER or match.closure:
            return []
        score = match.skill.score if match.skill else None, match.view().seats[0].cards
        return [partial(queries.finish, match.terms.subject, match.id, *score, now)]

    def after_end(self, match: Match) -> None:
        if match.terms.owner == OWNER:
            self.runner.wake(match.terms.subject)

    async def recall_players(self, match: Match) -> None:
        database, player = self.core.database, match.players[0]
        if match.terms.owner == OWNER and (attempt := await queries.attempt_in(database, match.id)):
            player.user_id, player.name = attempt.user_id, attempt.name

    async def forget(self, user_id: int, guild_id: int, subject: str) -> None:
        self.runner.wake(subject)  # It finds nothing if that is no contest.

    async def _screens(self, match: MatchView, _: Reply | None) -> Screens:
        now, user_id = self.core.clock.on_discord(), match.players[0].user_id
        if match.live or user_id is None:
            return DealScreens(now)
        contest = await queries.find(self.core.database, match.terms.subject, only=user_id)
        if contest is None:
            return DealScreens(now)
        return DealScreens(now, contest.attempts_of(user_id), user_id in contest.excluded)

    @command(
        "war contest",
        N_("Play the same deals as your friends, each in your own time"),
        public=True,
        opponent=N_("Who to challenge. Leave it out, and anyone may play"),
        mode=MODE,
        variant=VARIANT,
        deals=N_("How many deals, from 1 to 5"),
        hours=N_("How long it is open, from 1 hour to 168. A day if you leave it out"),
        name=N_("What to call it"),
        weekly=N_("Open it again each week at this hour, with a league"),
    )
    async def open(
        self,
        reply: Reply,
        opponent: discord.User | None = None,
        mode: str | None = None,
        variant: str | None = None,
        deals: int = 1,
        hours: int = USUAL_HOURS,
        name: str = "",
        weekly: bool = False,
    ) -> None:
        database, guild_id = self.core.database, reply.venue.guild_id
        settings = await load_settings(database, guild_id)
        if not await may_play_here(reply, settings):
            return
        if opponent and opponent.bot:
            raise Refused("A contest is between people. `/war daily` is one that you can play now.")
        guest_id = guest(reply, opponent).user_id if opponent else None
        rules = await rules_asked_for(database, guild_id, settings, mode, variant)
        wish = Wish(*rules, guest_id, deals, hours, name.strip(), weekly)
        wish = wish if mode or variant else wish.with_choices()
        await open_contest(
            self.core, self.runner, reply, f"C{reply.interaction.id:X}", wish, settings
        )

    async def _instead_of_a_challenge(self, reply: Reply, click: Click) -> None:
        """The lapsed table mentions its two players. The first to click opens it for both."""
        message, venue, database = reply.interaction.message, reply.venue, self.core.database
        if message is None or (request := Request.parse(click)) is None:
            raise Refused(Reason.UNKNOWN_BUTTON)
        if reply.person.id not in message.raw_mentions:
            raise Refused(_FOR_THOSE_TWO)
        settings, label = await load_settings(database, venue.guild_id), None
        if not await may_play_here(reply, settings):
            return
        if request.variant:
            with suppress(Refused):  # If it has been deleted, its rules are played with no name.
                label = (await variants.with_code(database, venue.guild_id, request.variant)).label
        [other] = set(message.raw_mentions) - {reply.person.id}
        id = f"C{message.id:X}"
        wish = Wish(request.mode, request.house, label, other).with_choices()
        if not await open_contest(self.core, self.runner, reply, id, wish, settings):
            await self._play(reply, Click(Action.CONTEST, id))

    async def _find(self, reply: Reply, click: Click, only: int | None = None) -> Contest:
        contest, here = await self.runner.current(click.subject, only), reply.venue
        # A server may have added or removed the bot since.
        if contest is None or contest.plan.venue.channel_id != here.channel_id:
            raise Refused(screens.OVER)
        return contest

    async def _clicked(self, reply: Reply, click: Click, only: int | None = None) -> Contest:
        """Where no timer can bring the card up to date, the response to a click on it does."""
        contest, cards = await self._find(reply, click, only), self.runner.cards
        if click.action not in (screens.PLAY, screens.CALL_OFF, screens.STOP):
            return contest
        unreachable = not rights.can_post_unasked(reply.interaction, reply.venue)
        if not (unreachable or contest.plan.venue.is_chat or contest.over):
            cards.note_click(cards.state(contest), reply, on_it=True)
        elif whole := await self.runner.current(contest.id):
            await cards.refresh(cards.state(whole), reply)
            if whole.settled:
                cards.discard(whole.id)
        return contest

    async def _play(self, reply: Reply, click: Click) -> None:
        """Their deal that is going, or else their next, or else their last result."""
        user_id, presenter = reply.person.id, self.core.presenter
        contest = await self._clicked(reply, click, only=user_id)
        if contest.over:
            await self._ranking(reply, Click(screens.RANKING, contest.id))
            return
        if contest.plan.invited and user_id not in contest.invited:
            raise Refused(_FOR_THOSE_TWO)
        show = presenter.show if click.action == screens.NEXT_DEAL else presenter.post
        await show(await self._deal_of(reply, contest), reply)

    async def _deal_of(self, reply: Reply, contest: Contest) -> Match:
        plan, live, theirs = contest.plan, self.core.live, contest.attempts
        deal = sum(each.cards is not None for each in theirs)
        if deal == len(theirs) < plan.deals:
            terms = Terms(OWNER, contest.id, (deal, plan.deals), seed_secret_until=plan.ends_at)
            match = attempts.propose(reply.person, plan.mode, plan.house, plan.settings, terms)
            match.variant, (user_id, name) = plan.variant, reply.person
            noted = partial(
                queries.begin, contest, Attempt(user_id, deal, name, match.id, None, None)
            )
            with suppress(Overtaken):  # By a double click, unless they have been forgotten.
                return await live.open(match, plan.seeds[deal], [noted])
            again = await queries.find(self.core.database, contest.id, only=user_id)
            theirs = again.attempts if again else []
        if not (theirs and theirs[-1].match_id and (found := await live.read(theirs[-1].match_id))):
            raise Refused("You have had your attempt at this contest.")
        return found

    async def _ranking(self, reply: Reply, click: Click) -> None:
        contest, user_id = await self._find(reply, click), reply.person.id
        if contest.stage is Stage.CANCELLED:
            await reply.tell(screens.cancelled(reply.t))
            return
        if not (contest.over or user_id in contest.done):
            raise Refused("You will see the ranking once you have played.")
        page = click.number * (turning := click.action == screens.PAGE)
        screen = partial(screens.ranking, reply.t, user_id=user_id, page=page)
        content = await self.runner.cards.content(reply.t, contest, screen)
        await self.core.sender.answer(reply, reply.edit if turning else reply.tell, content)
        await self.runner.catch_up(contest, reply)

    async def _cancel(self, reply: Reply, click: Click) -> None:
        contest, user_id = await self._clicked(reply, click), reply.person.id
        if contest.over:
            await self._ranking(reply, Click(screens.RANKING, contest.id))
            return
        # Or whoever was losing could take the result away.
        unspoilt = all(each.user_id == user_id for each in contest.attempts)
        declines = user_id == contest.guest_id and not contest.attempts_of(user_id)
        if not (declines or (unspoilt and contest.belongs_to(user_id)) or _organises(reply)):
            raise Refused(
                "Its host can call it off until someone else has begun. "
                "After that it takes Manage Events or Manage Messages."
            )
        if click.action == screens.CALL_OFF:
            await reply.tell(screens.confirm_cancelling(reply.t, contest))
            return
        await self.runner.stop(contest.series)
        await reply.edit(screens.cancelled(reply.t))

    async def _stop_repeating(self, reply: Reply, click: Click) -> None:
        """From the card of any week. It takes no result away, so its host always may."""
        contest = await self._clicked(reply, click)
        going = await queries.going_in(self.core.database, contest.series)
        if going and going.plan.repeats:
            if not (going.belongs_to(reply.person.id) or _organises(reply)):
                raise Refused(
                    "Only its host, or someone with Manage Events or Manage Messages, can stop it."
                )
            if click.action == screens.STOP:
                await reply.tell(screens.confirm_stopping(reply.t, contest))
                return
            await self.runner.stop(contest.series, at_once=False)
        await (reply.tell if click.action == screens.STOP else reply.edit)(screens.stopped(reply.t))


def _organises(reply: Reply) -> bool:
    return rights.may_organise(reply.interaction) and not reply.venue.is_chat
