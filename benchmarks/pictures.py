"""What pictures cost when they are not the usual ones: many tables, charts, and new names.

Tables: two processes have 32 and 900 tables of `clicks`, where everyone has an avatar. They take
turns, in which 32 clicks are in flight and go round all the tables, so no small cache helps.

The rest is asked of a bot that has nothing else to do, with names, avatars and deals that are new
in every run. Each is the median of the bot's processor time, from the click until it is at rest.
A Flip here is a solo Flip, which always brings a new picture.
"""

import random
import re
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from pathlib import Path
from statistics import median

from discord import Permissions

from benchmarks.clicks import Runner, ratios, take_turns
from benchmarks.load import MATCHES, dealt, flat_out, loopback, pictured
from benchmarks.report import Row, ms
from benchmarks.stopwatch import Stopwatch
from benchmarks.table import GERMAN, posted
from tests.support.loopback import BotProcess, Channel, Member, Rig, until
from tests.support.loopback.world import BOT

MANY_TABLES = 900
_MOST_TIMES = 1.3
_TO_THE_END = "Play to the end"
_RULES = {"mode": "classic", "rounds": 60}  # As long as a default match, and Flip always flips.
_FLIP, _SUMMARY = "A Flip", "A summary with its chart"
_BRACKET = "A tournament's summary, with the bracket"
_MOST_FLIPS = defaultdict(lambda: 5, {_SUMMARY: 4, _BRACKET: 6})
_ALPHABETS = {
    "Latin": "az",
    "Cyrillic": "ая",
    "Chinese": "一龠",
    "Korean": "가힣",
    "Arabic": "بغ",
    "Thai": "กฮ",
    "Devanagari": "कह",
    "emoji": "🐀📷",
}


def _name(alphabet: str = "Latin") -> str:
    """Of 4 to 16 letters. One with emoji has three, beside Latin letters."""
    first, last = map(ord, _ALPHABETS[alphabet])
    count, rest = (3, _name()) if alphabet == "emoji" else (random.randint(4, 16), "")
    return "".join(chr(random.randint(first, last)) for _ in range(count)) + rest


def _thread_of(tournament: Channel, match: int) -> Channel | None:
    return next((t for t in tournament.guild.threads if t.name.split()[1] == str(match)), None)


async def _many_tables(folder: Path, many: int, turns: int) -> list[Row]:
    async with AsyncExitStack() as stack:
        runners = []
        for count in (MATCHES, many):
            rig = await stack.enter_async_context(loopback(folder / str(count)))
            rig.guilds[0].locale = GERMAN
            runner = Runner([await rig.start()], await dealt(rig, count), MATCHES)
            await flat_out(runner.tables, lambda clicks: clicks < 4 * many, MATCHES)
            runners.append(runner)
        await take_turns(runners, turns, 0.5)
        again = rig.server.avatars_fetched - 2 * many
        held = [runner.processes[0].rss / 1e6 for runner in runners]
    few, crowded = runners
    times, share = median(ratios(crowded.costs, few.costs)), pictured(crowded.presses)
    return [
        Row(
            f"A click with avatars at {many} tables, against {MATCHES}",
            f"{times:.2f}× ({crowded}; against {few}); {share:.0%} of rounds with a picture",
            f"at most {_MOST_TIMES}×",
            times <= _MOST_TIMES and share == 1,
        ),
        Row(f"Avatars fetched again at {many} tables", str(again), "none", again == 0),
        Row(
            f"For planning: clicks a second at {many} tables",
            f"{1 / median(crowded.costs):,.0f} a core",
        ),
        Row(f"Memory at {MATCHES} and {many} tables", f"{held[0]:.0f} MB and {held[1]:.0f} MB"),
    ]


class _Visitors:
    def __init__(self, rig: Rig, bot: BotProcess) -> None:
        self._rig = rig
        self._idle = Stopwatch(rig, bot).idle
        self.costs = defaultdict[str, list[float]](list)

    @asynccontextmanager
    async def _timing(self, name: str) -> AsyncIterator[None]:
        used = await self._idle()
        yield
        self.costs[name].append(await self._idle() - used)

    def _newcomer(self, alphabet: str = "Latin") -> Member:
        return self._rig.member(_name(alphabet), avatar=True)

    async def play_alone(self, alphabet: str) -> None:
        """The first picture is the deal's. Its cost includes opening the match and the fetch."""
        rig, member = self._rig, self._newcomer(alphabet)
        async with self._timing(f"The first picture for a new name and avatar: {alphabet}"):
            table = await posted(
                rig.slash(member, rig.channel(), "war play", opponent=BOT, **_RULES)
            )
        async with self._timing("The next, which adds the avatar"):
            await rig.click(member, table, "Flip")
        async with self._timing(_FLIP):
            await rig.click(member, table, "Flip")
        async with self._timing(_SUMMARY):
            await rig.click(member, table, _TO_THE_END)
            await table.until(lambda now: "Rematch" in now.labels and bool(now.attachments))

    async def hold_tournament(self, entrants: int) -> None:
        """A result that also opens the next match is more than a summary, and is set apart."""
        rig, channel = self._rig, self._rig.channel(self._rig.guild())
        host = rig.member("Host", permissions=Permissions(manage_events=True).value)
        members = {each.id: each for each in (self._newcomer() for _ in range(entrants))}
        bracket = await posted(rig.slash(host, channel, "war tournament"))
        for member in members.values():
            await rig.click(member, bracket, "Join")
        await rig.click(host, bracket, "Start")
        for number in range(entrants - 2):
            thread = await until(partial(_thread_of, channel, number + 1))
            table = await rig.message_in(thread, lambda now: _TO_THE_END in now.labels)
            one, other = re.findall(r"<@(\d+)>", table.versions[0].content)
            await rig.click(members[int(one)], table, _TO_THE_END)
            before = bracket.now
            async with self._timing("The same, and the next match" if number % 2 else _BRACKET):
                await rig.click(members[int(other)], table, _TO_THE_END)
                await bracket.until(lambda now, before=before: now is not before)


async def _first_pictures(folder: Path, turns: int, entrants: int) -> list[Row]:
    async with loopback(folder) as rig:
        visitors = _Visitors(rig, await rig.start())
        await flat_out(await dealt(rig, 8), lambda clicks: clicks < 100 * turns)  # Draws the cards.
        for _ in range(turns):
            for alphabet in _ALPHABETS:
                await visitors.play_alone(alphabet)
        await visitors.hold_tournament(entrants)
    costs = {name: median(each) for name, each in visitors.costs.items()}
    flip = costs.pop(_FLIP)
    rows = [Row("A Flip on an idle bot", ms(flip, 2))]
    for name, cost in costs.items():
        figure, most = f"{cost / flip:.1f} Flips ({ms(cost)})", _MOST_FLIPS[name]
        judged = () if "next match" in name else (f"at most {most}", cost <= most * flip)
        rows.append(Row(name, figure, *judged))
    return rows


async def measure(folder: Path, quick: bool) -> list[Row]:
    return [
        *await _many_tables(folder / "tables", *((40, 1) if quick else (MANY_TABLES, 12))),
        *await _first_pictures(folder / "first", *((1, 4) if quick else (5, 16))),
    ]
