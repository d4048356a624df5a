"""Ann and Bob at one table, for tests that choose each click."""

import asyncio
import re
from dataclasses import dataclass

from tests.loopback import Guild, Interaction, Member, Message, Rig, Version, until
from tests.process.ledger import Ledger, Saved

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
    return round_of(version), *re.findall(r"\w+[♠♥♦♣]", version.text)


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
        guild: Guild | None = None,
        mode: str = "classic",
    ) -> "Duel":
        ann, bob, channel = rig.member("Ann"), rig.member("Bob"), rig.channel(guild)
        rig.slash(ann, channel, "war play", opponent=bob, mode=mode)
        table = await rig.message_in(channel, lambda shown: "Accept" in shown.labels, PATIENCE)
        rig.click(bob, table, "Accept")
        await table.until(lambda shown: "Play to the end" in shown.labels, PATIENCE)
        return cls(rig, ledger, ann, bob, table)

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

    async def open_hand(self, member: Member) -> Message:
        response = await self.click(member, "My hand")
        assert not response.missed
        return await until(
            lambda: next(
                (each for each in [response.message, *response.follow_ups] if each and each.owner),
                None,
            ),
            PATIENCE,
        )

    def pick(self, panel: Message) -> Interaction:
        assert panel.owner
        return self.rig.click(panel.owner, panel, panel.now.labels[0])
