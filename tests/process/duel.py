"""Ann and Bob at one table, for tests that choose each click."""

import asyncio
import re
from dataclasses import dataclass

from tests.process.ledger import Ledger, Saved
from tests.support.loopback import Channel, Guild, Interaction, Member, Message, Rig, Version, until

PATIENCE = 30  # Seconds to wait for anything that Discord sets no deadline on.


def round_of(version: Version) -> int:
    found = re.search(r"Round (\d+)", version.title)
    assert found, f"No round in {version.title!r}"
    return int(found[1])


def decision(version: Version) -> tuple[object, ...]:
    """Tells one decision of a match from the next, even within a round.

    Flip's id changes with each. A table that has no Flip is told by the cards that it shows.
    """
    if "Flip" in version.labels:
        return (version.custom_id("Flip"),)
    alt_text = version.picture.description if version.picture else ""
    return round_of(version), *re.findall(r"\w+[♠♥♦♣]", f"{version.text} {alt_text}")


def is_over(version: Version) -> bool:
    return "Rematch" in version.labels


async def private_answer(interaction: Interaction) -> Message:
    """What only the one who asked is shown, whether or not it was deferred."""
    response = await interaction
    assert not response.failed

    def find() -> Message | None:
        sent = [response.message, *response.follow_ups]
        return next((m for m in sent if m and m.owner and not m.now.loading), None)

    return await until(find, PATIENCE, "a private answer")


@dataclass
class Duel:
    rig: Rig
    ledger: Ledger
    ann: Member
    bob: Member
    table: Message

    @classmethod
    async def deal(
        cls,
        rig: Rig,
        ledger: Ledger,
        where: Guild | Channel | None = None,
        mode: str = "classic",
        *,
        computer: bool = False,
        ann: Member | None = None,
        bob: Member | None = None,
    ) -> "Duel":
        """With `computer`, the bot sits in Bob's place."""
        channel = where if isinstance(where, Channel) else rig.channel(where)
        ann, bob = ann or rig.member("Ann"), rig.bot_user if computer else bob or rig.member("Bob")
        rig.slash(ann, channel, "war play", opponent=bob, mode=mode)
        first = "Play to the end" if computer else "Accept"
        table = await rig.message_in(channel, lambda shown: first in shown.labels, PATIENCE)
        if not computer:
            rig.click(bob, table, "Accept")
        await table.until(lambda shown: "Play to the end" in shown.labels, PATIENCE)
        return cls(rig, ledger, ann, bob, table)

    @classmethod
    async def deal_a_pair(cls, rig: Rig, ledger: Ledger, *, computer: bool = False) -> "Duel":
        """A Speed War whose first flip will match, as about one deal in 17 does."""
        for _ in range(400):
            duel = await cls.deal(rig, ledger, mode="speed", computer=computer)
            if (await duel.saved()).opens_with_a_pair:
                return duel
        raise LookupError("No deal began with a pair")

    def click(self, member: Member, label: str = "Flip") -> Interaction:
        return self.rig.click(member, self.table, label)

    async def saved(self) -> Saved:
        return await self.ledger.match_in(self.table.channel)

    async def moves_on_from(self, before: Version) -> Saved:
        """Wait for the table to show a later decision, and check it against the database."""
        shown = await self.table.until(lambda now: decision(now) != decision(before), PATIENCE)
        saved = await self.saved()
        assert round_of(shown) == saved.replay()[-1]
        return saved

    async def flip(self) -> Saved:
        before = self.table.now
        await asyncio.gather(self.click(self.ann), self.click(self.bob))
        return await self.moves_on_from(before)

    async def everyone(self, label: str) -> None:
        await asyncio.gather(
            *(self.click(who, label) for who in (self.ann, self.bob) if not who.bot)
        )

    async def start_speed(self) -> Version:
        await self.everyone("Flip")
        return await self.table.until(lambda shown: "Slap" in shown.labels, PATIENCE)

    async def reaches_round(self, number: int, timeout: float = PATIENCE) -> Version:
        return await self.table.until(lambda shown: round_of(shown) >= number, timeout)

    async def finish(self) -> Version:
        await self.everyone("Play to the end")
        return await self.table.until(is_over, PATIENCE)

    async def first_slap(self) -> str:
        """Wait for the log to hold a slap, and return its line."""
        async with asyncio.timeout(PATIENCE):
            while not (slaps := (await self.saved()).moves("slap")):
                await asyncio.sleep(0.05)
        return slaps[0]

    async def open_hand(self, member: Member) -> Message:
        return await private_answer(self.click(member, "My hand"))

    def pick(self, panel: Message) -> Interaction:
        assert panel.owner
        return self.rig.click(panel.owner, panel, panel.now.labels[0])
