"""Load: pairs who play short matches as fast as they are answered, and remember what they saw."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from tests.process.duel import PATIENCE, round_of
from tests.process.ledger import Ledger, Saved
from tests.support.loopback import BotProcess, Channel, Kind, Member, Rig, Version, until
from tests.support.loopback.interactions import Token

# Short, so that openings and results are part of the load. Nobody can run out of cards, so every
# flip takes a click from each player.
_RULES = {"mode": "classic", "rounds": 8, "face_down": "1"}
_MOST_SECONDS = 120


@dataclass
class Seen:
    """One match as its players know it. A decision is named by the id of its Flip button."""

    rounds: dict[str, int] = field(default_factory=dict)  # By decision, in the order shown.
    final_round: int | None = None
    clicks: defaultdict[tuple[str, Member], list[Token]] = field(
        default_factory=lambda: defaultdict(list)
    )

    def check(self, saved: Saved) -> None:
        logged = saved.replay()
        shown = [*self.rounds.values(), *filter(None, [self.final_round])]
        assert shown == logged[: len(shown)], f"{saved.id} showed {shown}, but logged {logged}"
        answered = sum(
            any(token.kind is Kind.UPDATE for token in tokens) for tokens in self.clicks.values()
        )
        assert saved.orders >= answered, f"{saved.id} lost a click that was answered"
        assert saved.orders <= len(self.clicks), f"{saved.id} counted a click twice"
        assert len(saved.lines) == saved.orders // 2, f"{saved.id} made a move without two clicks"
        assert saved.results == (0 if saved.live else 2), f"{saved.id} has {saved.results} results"


class Crowd:
    """With `to`, every command and click is sent to each of those processes."""

    def __init__(
        self, rig: Rig, ledger: Ledger, tables: int, to: Sequence[BotProcess] | None = None
    ) -> None:
        self.ledger = ledger
        self.seen: defaultdict[str, Seen] = defaultdict(Seen)
        self.clicks = 0
        self._rig, self._to = rig, to
        self._pair = rig.member("Ann"), rig.member("Bob")
        channels = [rig.channel(rig.guilds[n % len(rig.guilds)]) for n in range(tables)]
        self._decisions_seen = dict.fromkeys(channels, 0)
        self._audited: set[str] = set()

    @asynccontextmanager
    async def playing(self) -> AsyncIterator[None]:
        """Keep every table busy. The block begins once each of them has moved on."""
        async with asyncio.timeout(_MOST_SECONDS), asyncio.TaskGroup() as group:
            tasks = [group.create_task(self._play(channel)) for channel in self._decisions_seen]
            await self.plays_on()
            yield
            for task in tasks:
                task.cancel()

    async def plays_on(self) -> None:
        # Two, because the first may only be the repainting of a move made earlier.
        goals = {channel: seen + 2 for channel, seen in self._decisions_seen.items()}
        await until(
            lambda: all(self._decisions_seen[channel] >= goal for channel, goal in goals.items()),
            PATIENCE,
            "every table to move on",
        )

    async def finish(self) -> None:
        """Play out the matches that are open, and begin no more.

        `/war table` can miss one that is still being opened, or meet a dropped connection.
        """
        channels = ", ".join(str(channel.id) for channel in self._decisions_seen)
        live = f"SELECT id FROM matches WHERE live AND channel_id IN ({channels})"
        async with asyncio.timeout(_MOST_SECONDS):
            while True:
                async with asyncio.TaskGroup() as group:
                    for channel in self._decisions_seen:
                        group.create_task(self._play(channel, again=False))
                if not await self.ledger.rows(live):
                    return

    async def audit(self, *, everything: bool = True) -> list[Saved]:
        """Check what was shown against the log. Without `everything`, skip what is settled."""
        for channel in self._decisions_seen:
            self._look(channel)
        due = set(self.seen) if everything else set(self.seen) - self._audited
        where = "true" if everything else f"id IN ({', '.join(map(repr, ['', *due]))})"
        matches = await self.ledger.matches(where)
        assert not due - {saved.id for saved in matches}, "A match that was shown is lost"
        for saved in matches:
            seen = self.seen.get(saved.id, Seen())
            seen.check(saved)
            if seen.final_round:
                self._audited.add(saved.id)
        return matches

    async def _play(self, channel: Channel, again: bool = True) -> None:
        rig, to, bob = self._rig, self._to, self._pair[1]
        while True:
            table = self._look(channel)
            if table and "Flip" in table.labels:
                await self._flip(table)
            elif table and "Accept" in table.labels:
                await rig.click(bob, table, "Accept", to=to)
            elif again and await self._ask(channel, "war play", opponent=bob, **_RULES):
                continue
            # The channel is taken by a match whose table was never posted, or we are finishing.
            elif not await self._ask(channel, "war table") and not again:
                return

    async def _ask(self, channel: Channel, command: str, **options: object) -> bool:
        """Whether a command was answered with a table, rather than a private refusal."""
        response = await self._rig.slash(self._pair[0], channel, command, to=self._to, **options)
        if response.kind is Kind.DEFERRED_MESSAGE:
            return not (await until(lambda: response.follow_ups, PATIENCE))[0].ephemeral
        return response.message is None or not response.message.ephemeral

    async def _flip(self, table: Version) -> None:
        """Ann is impatient, and clicks twice."""
        ann, bob = self._pair
        button = table.custom_id("Flip")
        clicks = [self._rig.click(who, table, "Flip", to=self._to) for who in (ann, bob, ann)]
        self.clicks += len(clicks)
        for click in clicks:
            self._match(button).clicks[button, click.token.member].append(click.token)
        for click in clicks:
            await click

    def _look(self, channel: Channel) -> Version | None:
        """The newest message with buttons, taking note of what it shows."""
        table = next((each.now for each in reversed(channel.messages) if each.now.labels), None)
        if table and "Flip" in table.labels:
            button = table.custom_id("Flip")
            rounds = self._match(button).rounds
            self._decisions_seen[channel] += button not in rounds
            rounds.setdefault(button, round_of(table))
        elif table and "Rematch" in table.labels:
            self._match(table.custom_id("Rematch")).final_round = round_of(table)
        return table

    def _match(self, button: str) -> Seen:
        return self.seen[button.split(":")[2]]
