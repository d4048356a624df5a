"""People who play one match in a chat, a click at a time, so that a test can act between clicks."""

import asyncio
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from itertools import cycle

from tests.process.duel import PATIENCE, is_over, private_answer, round_of
from tests.process.ledger import Ledger, Saved
from tests.support.loopback import Chat, ChatKind, Interaction, Member, Message, Rig, Version, until

_PANELS = {"Wild cards", "My hand"}
_MOST_CLICKS = 200


@dataclass
class ChatParty:
    """Only the first of its people has the app. One person alone plays the computer."""

    rig: Rig
    ledger: Ledger
    chat: Chat
    mode: str
    sent: list[Interaction] = field(default_factory=list)
    cards_played: int = 0  # From private panels.

    @classmethod
    def gather(
        cls, rig: Rig, ledger: Ledger, kind: ChatKind, mode: str, *, alone: bool = False
    ) -> "ChatParty":
        people = [rig.member("Ann", has_app=True), *([] if alone else [rig.member("Bob")])]
        return cls(rig, ledger, rig.chat(kind, *people), mode)

    def __str__(self) -> str:
        return f"{self.mode} for {len(self.chat.people)} in {self.chat.name}"

    @property
    def table(self) -> Version:
        """The lowest message with buttons: one that no token can reach is left behind."""
        return next(each.now for each in reversed(self.chat.messages) if each.now.buttons)

    @property
    def callers(self) -> set[str]:
        """The processes that have used this chat's tokens."""
        tokens = {f"token-{each.id}" for each in self.sent}
        return {call.process for call in self.rig.requests if tokens & set(call.path.split("/"))}

    async def saved(self) -> Saved:
        return await self.ledger.match_in(self.chat)

    async def shows(self, label: str) -> None:
        await self.rig.message_in(self.chat, lambda shown: label in shown.labels, PATIENCE)

    async def reaches_round(self, number: int) -> None:
        await until(lambda: round_of(self.table) >= number, PATIENCE, f"round {number} of {self}")

    def click(self, person: Member, label: str, panel: Message | None = None) -> Interaction:
        self.sent.append(self.rig.click(person, panel or self.table, label))
        return self.sent[-1]

    async def deal(self, **rules: object) -> None:
        async for _ in self._sit_down(rules):
            pass

    async def everyone(self, label: str) -> None:
        for person in self.chat.people:
            await self.click(person, label)

    async def play(self, **rules: object) -> AsyncIterator[None]:
        """Stops after each click, once the chat shows what the database holds."""
        async for _ in self._sit_down(rules):
            yield
        panels: dict[Member, Message] = {}
        for person in cycle(self.chat.people):
            if is_over(self.table):
                return
            assert len(self.sent) < _MOST_CLICKS, f"{self} is stuck at {self.table.text!r}"
            panel, labels = panels.pop(person, None), self.table.labels
            if panel and panel.now.labels[1:]:
                await self.click(person, panel.now.labels[0], panel)
                self.cards_played += 1
            elif (openers := _PANELS & set(labels)) and not (panel and self.mode == "wild"):
                panels[person] = await private_answer(self.click(person, *openers))
            else:
                await self.click(person, labels[0])
            await self._caught_up()
            yield

    async def _sit_down(self, rules: dict[str, object]) -> AsyncIterator[None]:
        """A DM has an open challenge, a server a named one, and a group a lobby."""
        (host, *guests), kind = self.chat.people, self.chat.kind
        steps: list[tuple[Member, str]] = []
        if not guests:
            rules = rules | ({} if kind is ChatKind.BOT_DM else {"opponent": self.rig.bot_user})
        elif kind is ChatKind.SERVER:
            rules, steps = rules | {"opponent": guests[0]}, [(guests[0], "Accept")]
        else:
            steps = [(guests[0], "Join")]
            steps += [(host, "Add computer"), (host, "Start")] * (kind is ChatKind.GROUP)
        self.sent.append(self.rig.slash(host, self.chat, "war play", mode=self.mode, **rules))
        for person, label in steps:
            await self.shows(label)
            yield
            before = self.table
            await self.click(person, label)
            await until(lambda was=before: self.table is not was, PATIENCE, f"{label} in {self}")
        await self.shows("Play to the end")
        yield

    async def _caught_up(self) -> None:
        for _ in range(PATIENCE * 10):
            saved, shown = await self.saved(), self.table
            if is_over(shown):
                return
            if saved.live and (self.mode == "speed" or round_of(shown) == saved.replay()[-1]):
                return
            await asyncio.sleep(0.1)
        raise TimeoutError(f"{self} still reads {shown.text!r} after {saved.lines}")
