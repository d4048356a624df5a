"""People who play one match to its summary, going by what is on their screens."""

import asyncio
import random
import time
from dataclasses import dataclass, field

from tests.process.duel import PATIENCE, is_over, private_answer, round_of
from tests.support.loopback import Interaction, Member, Message, Rig, Version, until

_PANELS = {"Wild cards", "My hand"}


@dataclass
class Party:
    """Two people meet by a challenge, and more in a lobby. Nobody waits for anybody else."""

    rig: Rig
    mode: str
    size: int
    table: Message = field(init=False)
    clicks: list[tuple[str, Interaction]] = field(default_factory=list)  # Any card is a "card".

    def __str__(self) -> str:
        return f"{self.mode} for {self.size}"

    async def needless_failures(self) -> list[str]:
        """A click may fail only if its decision can close without it: a flip, or a wild."""
        may_fail = {"Flip", "Pass"} | ({"card"} if self.mode == "wild" else set())
        return [
            label for label, click in self.clicks if label not in may_fail and (await click).failed
        ]

    async def play(self, **rules: object) -> None:
        people = [self.rig.member(f"Player {seat + 1}") for seat in range(self.size)]
        await self._sit_down(people, rules)
        async with asyncio.TaskGroup() as group:
            for person in people:
                group.create_task(self._play_as(person))
        await self.table.until(is_over, PATIENCE)

    async def _sit_down(self, people: list[Member], rules: dict[str, object]) -> None:
        rig, (host, *guests), channel = self.rig, people, self.rig.channel()
        opponent = {"opponent": guests[0]} if self.size == 2 else {}
        rig.slash(host, channel, "war play", mode=self.mode, **opponent, **rules)
        self.table = await rig.message_in(channel, lambda shown: shown.labels, PATIENCE)
        if opponent:
            await self._click(guests[0], self.table.on_screen, "Accept")
        else:
            await asyncio.gather(*map(self._join, guests))
            await self.table.until(
                lambda shown: all(person.name in shown.text for person in people), PATIENCE
            )
            await self._click(host, self.table.on_screen, "Start")
        await self.table.until(lambda shown: "Play to the end" in shown.labels, PATIENCE)

    async def _join(self, guest: Member) -> None:
        await asyncio.sleep(random.Random(f"{self} {guest.name}").uniform(0, 1.5))
        while (await self._click(guest, self.table.on_screen, "Join")).failed:
            await asyncio.sleep(0.5)

    async def _play_as(self, person: Member) -> None:
        chance = random.Random(f"{self} {person.name}")
        decided: set[str] = set()  # The ids of the buttons that this person has used.
        panel, panel_round = None, 0
        while True:
            await asyncio.sleep(chance.uniform(0.05, 0.5))
            # They are spared the click that races the end of the match, which is bound to fail.
            if is_over(self.table.now):
                return
            idle = time.monotonic() - self.table.now.at
            assert idle < PATIENCE, f"{self} is stuck at {self.table.now.text!r}"
            shown = self.table.on_screen
            opener = next(iter(_PANELS & set(shown.labels)), None)
            if opener and round_of(shown) > panel_round:
                panel_round = round_of(shown)
                if panel is None or chance.random() < 0.4:
                    panel = await self._open(person, shown, opener) or panel
            elif panel and _undecided(cards := panel.on_screen, decided):
                await self._decide(person, cards, decided)
            elif "Slap" in shown.labels:
                if chance.random() < 0.15:
                    await self._click(person, shown, "Slap")
            elif shown.labels[0] in ("Flip", "Pass") and _undecided(shown, decided):
                await self._decide(person, shown, decided)

    async def _open(self, person: Member, shown: Version, label: str) -> Message | None:
        click = self._click(person, shown, label)
        if (response := await click).failed:
            return None
        # If the match ended meanwhile, the answer may be the summary in place of a panel.
        await until(
            lambda: response.message.owner or response.follow_ups or is_over(self.table.now),
            PATIENCE,
            f"a panel in {self}",
        )
        return None if is_over(self.table.now) else await private_answer(click)

    async def _decide(self, person: Member, shown: Version, decided: set[str]) -> None:
        if not (await self._click(person, shown, shown.labels[0])).failed:
            decided.add(shown.custom_id(shown.labels[0]))

    def _click(self, person: Member, shown: Version, label: str) -> Interaction:
        click = self.rig.click(person, shown, label)
        self.clicks.append(("card" if shown.message.ephemeral else label, click))
        return click


def _undecided(shown: Version, decided: set[str]) -> bool:
    """Whether its first button is one that this person has not used."""
    return bool(shown.labels) and shown.custom_id(shown.labels[0]) not in decided
