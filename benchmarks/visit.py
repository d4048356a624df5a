"""One visit to every command, suggestion, button and menu. It leaves the channel as it was.

The server's busiest member plays, and is the one asked about. Everyone else is new each time.
"""

from discord import Permissions

from benchmarks.history import History, stranger
from benchmarks.stopwatch import Stopwatch, clicks_on, offers
from bot.engine.computer import Level
from bot.engine.house_rules import HouseRules
from bot.engine.modes import Mode
from bot.ui.frames.buttons import Action, Click
from bot.ui.frames.request import Request
from cogs.profile.screens import Page
from cogs.report.screens import SEPARATORS
from cogs.standings.ranking import Measure
from tests.support.loopback import Channel, ChatKind, Member, Message

_FLIPS = 40  # So that most are of cards that have been drawn before.
FLIP = "flip", "alone, with a picture"
SUMMARY = "to a summary"
THINKS = "thinks"  # Ends the note of an answer that plays games through, or judges choices.
WHOLE = "the whole history"  # Ends that of one that must read or change all of it.


class Visit:
    def __init__(self, watch: Stopwatch, channel: Channel, history: History, number: int) -> None:
        self.watch, self.rig, self.channel, self.history = watch, watch.rig, channel, history
        self.click, self.pick, self._number = watch.click, watch.pick, number
        self.ann, self.regular = history.members[0], history.members[1 + number]
        self.bob, self.cat = stranger(self.rig), stranger(self.rig)
        self.ada = stranger(self.rig, Permissions.all().value)

    async def slash(
        self, who: Member, command: str, note: str = "", /, **options: object
    ) -> Message:
        return await self.watch.slash(who, self.channel, command, note, **options)

    async def everything(self) -> None:
        await self._alone()
        await self._duel()
        await self._lobby()
        await self._home()
        await self._variants()
        await self._boards()
        await self._profile()
        await self._daily()
        await self._contests()
        await self._tournaments()
        await self._settings()

    async def _solo(self, who: Member) -> Message:
        bot = self.rig.bot_user
        return await self.slash(who, "war play", "the computer", opponent=bot, mode="classic")

    async def _end(self) -> Message:
        return await self.slash(self.ada, "war-admin end")

    def _newest(self, action: str) -> Message:
        return next(each for each in reversed(self.channel.messages) if offers(each, action))

    async def _alone(self) -> None:
        ann, bob, click = self.ann, self.bob, self.click
        table = await self._solo(ann)
        await click(ann, table, "next-war")
        for _ in range(_FLIPS):
            if not offers(table, "flip"):
                table = await self._solo(ann)
            await click(ann, table, *FLIP)
        if not offers(table, "flip"):
            await self._solo(ann)
        await self.slash(ann, "war rules", "of a match")
        await click(ann, await self.slash(ann, "war table"), "to-the-end", f"alone, {SUMMARY}")
        await self.slash(ann, "war table", "after its end")
        await self._solo(bob)
        await click(bob, await self._solo(bob), "go-on")
        table = await click(bob, await self._solo(bob), "new", SUMMARY)
        await click(bob, await self.slash(bob, "war resign"), "resign", SUMMARY)
        await click(bob, table, "rematch", "alone")
        await click(bob, await click(bob, table, "rematch", "when busy"), "rematch-new", SUMMARY)
        await self.watch.use(self.ada, table, Click("end-solos", "-"))
        dm = self.rig.chat(ChatKind.BOT_DM, self.cat)
        table = await self.watch.slash(self.cat, dm, "war play", f"in a DM, {THINKS}")
        while not offers(table, "lay") and offers(table, "flip"):
            await click(self.cat, table, "flip", f"in a DM with advice, {THINKS}")
        if offers(table, "lay"):
            await click(self.cat, table, "lay", f"in a DM with advice, {THINKS}")

    async def _duel(self) -> None:
        ann, bob, click = self.ann, self.bob, self.click
        table = await self.watch.time(
            "Challenge to War",
            "",
            lambda: self.rig.menu(ann, self.channel, "Challenge to War", bob),
        )
        await click(bob, table, "decline")
        table = await self.slash(ann, "war play", "a challenge", opponent=bob, mode="hand")
        await click(bob, table, "accept")
        for player in (ann, bob):
            panel = await click(player, table, "panel")
            await click(player, await click(player, panel, "refresh"), "card")
        await click(ann, table, "to-the-end", "first of two")
        await click(bob, table, "to-the-end", f"with a head-to-head, {THINKS}")
        review = await click(bob, table, "review", THINKS)
        await click(bob, review, "review-details", THINKS)
        await self.slash(bob, "war verify")
        await self.slash(ann, "war play", "a challenge", opponent=self.cat, mode="speed")
        await click(bob, await click(bob, table, "rematch", "when busy"), "rematch-thread")
        busy = await self.slash(bob, "war play", "when busy")
        await click(bob, busy, "thread")
        table = await click(self.cat, self._newest("accept"), "accept")
        for player in (ann, self.cat):
            await click(player, table, "flip", "at speed")
        await self.watch.use(ann, table, Click(Action.SLAP, clicks_on(table)[0].subject))
        await self._end()

    async def _lobby(self) -> None:
        ann, click = self.ann, self.click
        await click(ann, await self.slash(ann, "war play", "a lobby"), "cancel")
        lobby = await self.slash(ann, "war play", "a lobby")
        for action in ("join", "leave", "join"):
            await click(self.cat, lobby, action)
        for action in ("computer", "no-computer", "computer", "start"):
            await click(ann, lobby, action)
        for player in (ann, self.cat):
            await click(player, lobby, "flip", "three at the table")
        await self._end()

    async def _home(self) -> None:
        ann, click, pick = self.ann, self.click, self.pick
        home = await self.slash(ann, "war help")
        await click(ann, home, "home", "a friend", subject="friend")
        await self._end()
        await click(ann, home, "home", "the computer", subject="computer")
        await self._end()
        await click(ann, home, "home", "the leaderboard", subject="leaderboard")
        rules = await click(ann, home, "home", "the rules", subject="rules")
        for page in (1, 2, -1):
            await pick(ann, rules, "rules", 0, page, "a page")
        await self.slash(ann, "war rules", mode="hand")
        panel = await click(ann, home, "customise")
        for nth, value in ((1, 0), (2, "classic")):
            await pick(ann, panel, "customise", nth, value, "a pick")
        await click(ann, panel, "customise", "house rules", nth=-1)
        for nth in (0, 1):
            await pick(ann, panel, "customise", nth, 0, "a house rule")
        await click(ann, panel, "play")
        await self._end()

    async def _variants(self) -> None:
        ada, name = self.ada, self.cat.name
        await self._solo(ada)
        await self.slash(ada, "war-admin save-variant", THINKS, name=name)
        await self.slash(ada, "war play", "a lobby", mode="hand")
        asked = await self.slash(ada, "war-admin save-variant", "over another", name=name)
        await self.click(ada, asked, "replace-variant", THINKS)
        for command in ("war play", "war contest", "war tournament", "leaderboard"):
            await self.watch.suggest(ada, self.channel, command, "variant", name[:2])
        await self.watch.suggest(ada, self.channel, "war-admin delete-variant", "name", "")
        await self.slash(ada, "war-admin delete-variant", name=name)
        await self._end()
        await self._end()

    async def _boards(self) -> None:
        who = self.regular
        for by in Measure:
            await self.slash(who, "leaderboard", f"by {by}", by=by.value)
        for period in ("week", "month", "last-month"):
            await self.slash(who, "leaderboard", period, period=period)
        for period in ("all", "month"):
            await self.slash(who, "leaderboard", f"by daily, {period}", by="daily", period=period)
        await self.slash(
            who, "leaderboard", "by rating, last-month", by="rating", period="last-month"
        )
        await self.watch.suggest(who, self.channel, "leaderboard", "season", "2")
        board = await self.slash(who, "leaderboard", "by wins")
        await self.click(who, board, "page", nth=-1)
        for nth, value in enumerate(("wars", "month", "classic")):
            await self.pick(who, board, "board", nth, value, value)

    async def _profile(self) -> None:
        profile = await self.slash(self.bob, "stats", player=self.ann)
        for page in Page:
            await self.pick(self.bob, profile, "profile", 0, page.value, page.value)

    async def _play_out(self, who: Member, table: Message, action: str) -> None:
        """To each war in turn, which leaves no choice to the computer, so that it is scored."""
        while offers(table, action):
            await self.click(
                who, table, action, f"a scored deal, {THINKS}", nth=-2 * (action == "daily")
            )

    async def _daily(self) -> None:
        ann, bob = self.ann, self.bob
        table = await self.slash(bob, "war daily")
        await self.click(bob, table, "daily", "a flip")
        await self._play_out(bob, table, "daily")
        await self.click(bob, await self.click(bob, table, "share"), "todays-deal", "its result")
        if not self._number:
            await self._play_out(ann, await self.slash(ann, "war daily"), "daily")
        await self.slash(ann, "war daily", "the result, with a year's streak")

    async def _contests(self) -> None:
        ann, bob, ada, click, use = self.ann, self.bob, self.ada, self.click, self.watch.use
        card = await self.slash(ada, "war contest", THINKS, opponent=bob, deals=2)
        table = await click(bob, card, "contest-play")
        await self._play_out(bob, table, "next-war")
        await click(bob, table, "contest-next")
        instead = Request(Mode.WILD, HouseRules(), Level.NORMAL, None).click(Action.CONTEST)
        for each in (await use(ada, card, instead, THINKS), card):
            await click(ada, await click(ada, each, "contest-cancel"), "contest-cancelled")
        card = await self.slash(ada, "war contest", THINKS, weekly=True)
        await click(ada, await click(ada, card, "contest-stop"), "contest-stopped")
        await use(ann, card, Click("contest-ranking", self.history.this_week), "an open one")
        ranking = await use(ann, card, Click("contest-result", self.history.last_week), "a league")
        await use(ann, ranking, Click("contest-page", self.history.last_week, 1), "a league")
        await use(self.cat, card, Click("contest-play", self.history.this_week), "a crowded one")

    async def _tournaments(self) -> None:
        ada, click, channel = self.ada, self.click, self.rig.channel()
        await self.watch.suggest(ada, channel, "war tournament", "starts-at", "Friday 20:00")
        bracket = await self.watch.slash(ada, channel, "war tournament", mode="classic")
        players = [self.regular, *(stranger(self.rig) for _ in range(3))]
        for player in (self.cat, *players):
            await click(player, bracket, "enter")
        await click(self.cat, bracket, "withdraw")
        await click(ada, bracket, "begin", "with two tables")
        await self.watch.slash(ada, channel, "war tournament", "its bracket")
        thread = self.channel.guild.channels[-1]
        asked = await self.watch.slash(ada, thread, "war-admin end", "a pairing")
        await click(ada, asked, "really-end", SUMMARY)
        for player in players:
            if player.mention not in "".join(each.now.content for each in thread.messages):
                asked = await click(player, bracket, "withdraw", "once begun")
                await click(player, asked, "really-withdraw", SUMMARY)
                break
        channel = self.rig.channel()
        bracket = await self.watch.slash(ada, channel, "war tournament", starts_in=60)
        await click(ada, await click(ada, bracket, "call-off"), "really-call-off")

    async def _settings(self) -> None:
        ada = self.ada
        panel = await self.slash(ada, "war-admin settings")
        for page in ("game", "language", "channels", "idle", "table", "zone", "reset"):
            await self.watch.use(ada, panel, Click("settings", page), page)
        await self.watch.use(ada, panel, Click("settings", "idle.shot_clock"), "a change", "60")
        await self.slash(ada, "war-admin settings", "a change", reset=True)
        await self.watch.suggest(ada, self.channel, "war-admin settings", "time-zone", "ber")
        for command in ("war-admin seasons", "war-admin daily"):
            await self.slash(ada, command, channel=self.channel)
            await self.slash(ada, command, "off", off=True)
        for note, typed in (("", ""), ("a name", self.ann.name[:3]), ("a letter", "a")):
            await self.watch.suggest(ada, self.channel, "war-admin void", "match", typed, note)

    async def removals(self) -> None:
        """Of an ordinary member, and an old match. They make some of the bot's totals cold."""
        ada, click, members = self.ada, self.click, self.history.members
        leaving, forgotten = (members[len(members) // 2 + 2 * self._number + n] for n in (0, 1))
        asked = await self.slash(ada, "war-admin void", match=self.history.match_ids[self._number])
        await click(ada, asked, "void")
        await click(ada, await self.slash(ada, "war-admin exclude", player=leaving), "exclude")
        await self.slash(ada, "war-admin exclude", "the list")
        asked = await self.slash(ada, "war-admin exclude", "off", player=leaving, off=True)
        await click(ada, asked, "lift-exclusion")
        asked = await self.slash(ada, "war-admin remove-player", player=leaving)
        await click(ada, asked, "remove-player")
        await click(forgotten, await self.slash(forgotten, "forget-me"), "forget", WHOLE)
        await click(ada, await self.slash(ada, "war-admin reset-leaderboard"), "dismiss")

    async def whole_history(self) -> None:
        report = await self.slash(self.ada, "war-admin report", WHOLE)
        await self.watch.use(self.ada, report, Click("report-files", next(iter(SEPARATORS))), WHOLE)
        asked = await self.slash(self.ada, "war-admin reset-leaderboard")
        await self.click(self.ada, asked, "reset", WHOLE)
