"""Two people in a channel who take turns to press Flip, and start again when their match ends.

They go by button labels, `Round N` in the title and attachments, and by no other wording. In a
German server they read German, and have avatars.
"""

import asyncio
import re
import time
from dataclasses import dataclass

from bot.ui.i18n import Languages
from tests.support.loopback import Channel, Interaction, Kind, Message, Rig, Version

_ROUND = re.compile(r"(?:Round|Runde) ([\d,.]+)")
_PATIENCE = 30
_LANGUAGES = Languages()

GERMAN = "de"


@dataclass(frozen=True, slots=True)
class Press:
    sent_at: float  # time.monotonic()
    latency: float  # Until the table changed. A deferral does not stop this clock.
    deferred: bool
    missed: bool
    new_round: bool
    uploaded: int  # Bytes of new picture.


def round_of(version: Version) -> int:
    found = _ROUND.search(version.title)
    if found is None:
        raise LookupError(f"No round in the title of {version.text!r}")
    return int(re.sub(r"\D", "", found[1]))


async def posted(command: Interaction) -> Message:
    """A command's answer, once it is more than "thinking"."""
    message = (await command).message
    if message is None:
        raise TimeoutError("A command was not answered within 3 s")
    await message.until(lambda version: not version.loading, _PATIENCE)
    return message


class Table:
    message: Message

    def __init__(self, rig: Rig, channel: Channel, mode: str | None = "classic") -> None:
        self.rig, self.channel = rig, channel
        self._t, dressed = _LANGUAGES.of(channel.guild.locale), channel.guild.locale == GERMAN
        names = (f"{name} {channel.name[6:]}" for name in ("Ann", "Bob"))
        self.players = [rig.member(name, avatar=dressed) for name in names]
        self._options = {"mode": mode} if mode else {}
        self._turn = 0

    @property
    def over(self) -> bool:
        return self._t("Rematch") in self.message.now.labels

    async def deal(self) -> None:
        ann, bob = self.players
        challenge = self.rig.slash(ann, self.channel, "war play", opponent=bob, **self._options)
        self.message = await posted(challenge)
        if self._t("Accept") in self.message.now.labels:  # The floor has no challenges.
            await self.rig.click(bob, self.message, self._t("Accept"))
            await self.message.until(lambda now: self._t("Flip") in now.labels, _PATIENCE)
        self._turn = 0

    async def show(self) -> None:
        """Have the table posted, for a match that was put in the database beforehand."""
        self.message = await posted(self.rig.slash(self.players[0], self.channel, "war table"))

    async def flip(self) -> Press:
        if self.over:
            await self.deal()
        return await self.press("Flip")

    async def press(self, label: str) -> Press:
        before, sent_at = self.message.now, time.monotonic()
        player, self._turn = self.players[self._turn], 1 - self._turn
        response = await self.rig.click(player, before, self._t(label))
        if response.kind is Kind.MESSAGE:
            raise RuntimeError(f"{label} was refused: {response.version.text}")
        deferred = response.kind is Kind.DEFERRED_UPDATE
        # Thousands may be waiting, so look seldom. The version knows when it came.
        while deferred and self.message.now is before and time.monotonic() < sent_at + _PATIENCE:
            await asyncio.sleep(0.1)
        after = self.message.now
        kept = {picture.id for picture in before.attachments}
        return Press(
            sent_at,
            (time.monotonic() if after is before else after.at) - sent_at,
            deferred,
            missed=response.missed or after is before,
            new_round=round_of(after) > round_of(before),
            uploaded=sum(each.size for each in after.attachments if each.id not in kept),
        )
