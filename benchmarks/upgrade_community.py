"""For `upgrade.py`: a daily attempt and a tournament across it, and the standings after it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Self

from discord import Permissions

from benchmarks.table import posted
from tests.process.duel import PATIENCE, private_answer
from tests.process.ledger import Ledger, Saved
from tests.support.loopback import Channel, Member, Message, Rig, until

_TO_THE_END = "Play to the end"
_RECORD = r"(\d+) wins?, (\d+) loss(?:es)?(?:, (\d+) draw)?"


@dataclass
class Community:
    rig: Rig
    ledger: Ledger
    people: Sequence[Member]
    channel: Channel
    attempt: Message

    @classmethod
    async def leave(cls, rig: Rig, ledger: Ledger, people: Sequence[Member]) -> Self:
        """One attempt and one semi-final are finished, and another of each has had a flip."""
        channel = rig.channel()
        for who, label in zip(people, (_TO_THE_END, "Flip"), strict=False):
            attempt = await private_answer(rig.slash(who, channel, "war daily"))
            await rig.click(who, attempt, label)
        host = rig.member("Host", permissions=Permissions(manage_events=True).value)
        bracket = await posted(rig.slash(host, channel, "war tournament"))
        for who in people:
            await rig.click(who, bracket, "Join")
        await rig.click(host, bracket, "Start")
        left = cls(rig, ledger, people, channel, attempt)
        await left._press(0, _TO_THE_END)
        await left._press(1, "Flip")
        return left

    async def finish(self) -> None:
        rig, rows = self.rig, self.ledger.rows
        await rig.click(self.people[1], self.attempt, _TO_THE_END)
        await self.attempt.until(lambda shown: _TO_THE_END not in shown.labels, PATIENCE)
        await self._press(1, _TO_THE_END)
        await self._press(2, _TO_THE_END)
        await rig.message_in(self.channel, lambda shown: "a champion" in shown.title, PATIENCE)

        # Not by `Ledger.matches`: the upgrade puts all of an attempt's earlier moves in one row.
        for id, snapshot in await rows("SELECT id, snapshot FROM matches WHERE guild_id IS NULL"):
            log = await rows(f"SELECT lines FROM moves WHERE match_id = '{id}' ORDER BY seq")
            lines = [line for (text,) in log for line in text.splitlines()]
            assert Saved(id, 0, False, "", snapshot, 0, lines=lines).replay()

        names = {each.id: each.name for each in self.people}
        ((champion,),) = await rows("SELECT user_id FROM titles")
        titles = await _board(rig, r"(\d+) tournament", by="titles")
        assert titles == {names[champion]: (1,)}, titles
        scores = await rows("SELECT user_id, score FROM daily_attempts")
        daily = await _board(rig, r"(\d+) card", by="daily", period="all")
        assert len(scores) == 2
        assert daily == {names[id]: (score,) for id, score in scores}, (daily, scores)

    async def _press(self, number: int, label: str) -> None:
        """As both players of the tournament's match of that number."""

        def find() -> Message | None:
            threads = self.channel.guild.threads[number : number + 1]
            return next((m for each in threads for m in each.messages if m.now.labels), None)

        table = await until(find, PATIENCE, f"the tournament's match {number + 1}")
        called = table.versions[0].content
        for who in (each for each in self.people if each.mention in called):
            await self.rig.click(who, table, label)
        if label == _TO_THE_END:
            await table.until(lambda shown: label not in shown.labels, PATIENCE)


async def _board(rig: Rig, figures: str, **options: str) -> dict[str, tuple[int, ...]]:
    board = await posted(rig.slash(rig.member("Eve"), rig.channel(), "leaderboard", **options))
    lines = re.findall(rf"\*\*(\w+)\*\* · [^\n]*?{figures}", board.now.embeds[0]["description"])
    return {name: tuple(int(each or 0) for each in shown) for name, *shown in lines}


async def check_standings(rig: Rig, ledger: Ledger, people: Sequence[Member]) -> None:
    rows = await ledger.rows(
        "SELECT user_id, outcome, wars_won, biggest_pot FROM results WHERE ranked ORDER BY id"
    )
    records, wars, pots, streaks = {}, {}, {}, {}
    for who in people:
        _, outcomes, won, taken = zip(*(row for row in rows if row[0] == who.id), strict=True)
        records[who.name] = tuple(map(outcomes.count, ("win", "loss", "draw")))
        wars[who.name], pots[who.name] = (sum(won),), (max(taken),)
        runs = (len([*run]) for outcome, run in groupby(outcomes) if outcome == "win")
        streaks[who.name] = (max(runs, default=0),)
        stats = (await posted(rig.slash(who, rig.channel(), "stats"))).now.text
        shown = re.search(_RECORD, stats)
        assert shown, stats
        assert tuple(map(int, shown.groups("0"))) == records[who.name], (stats, records)
    for by, figures, tally in (
        ("wins", _RECORD, records),
        ("wars", r"(\d+) wars? won", wars),
        ("pot", r"(\d+) card", pots),
        ("streak", r"(\d+) in a row", streaks),
    ):
        for period in ("all", "month"):
            board = await _board(rig, figures, by=by, period=period)
            scored, listed = ({k: v for k, v in each.items() if any(v)} for each in (tally, board))
            assert listed == scored, f"{by}, {period}: {board} is not {tally}"
