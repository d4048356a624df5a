"""Asking a bot for one answer at a time, and noting the processor time that each cost it."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from bot.ui.frames.buttons import Click
from tests.support.loopback import BotProcess, Channel, Interaction, Member, Message, Rig

_STILL_FOR = 0.01
# Any other answer that is only words is a refusal, which is cheap and would flatter.
_ONLY_WORDS = {
    *("/war table", "/war verify", "/war-admin end", "/war-admin delete-variant", "end-solos"),
    *("resign", "thread", "rematch-thread", "void", "exclude", "lift-exclusion", "remove-player"),
    *("forget", "reset", "contest-cancelled", "contest-stopped"),
    *(
        "really-end",
        "really-withdraw",
        "really-call-off",
        "dismiss",
        "/war-admin report",
        "report-files",
    ),
}


def clicks_on(message: Message) -> list[Click]:
    """Its buttons and menus that can be used."""
    ids = (each["custom_id"] for each in message.now.buttons if not each.get("disabled"))
    return [*filter(None, map(Click.parse, ids))]


def offers(message: Message, action: str) -> bool:
    return any(click.action == action for click in clicks_on(message))


class Stopwatch:
    """An answer lasts until the bot is idle again, so all that it sets off is counted."""

    def __init__(self, rig: Rig, bot: BotProcess) -> None:
        self.rig, self._bot = rig, bot
        # By what was used, and a note. That is a button's action, "/command" or "/command option".
        self.costs = defaultdict[tuple[str, str], list[float]](list)

    async def slash(
        self, who: Member, where: Channel, command: str, note: str = "", /, **options: object
    ) -> Message:
        return await self.time(
            f"/{command}", note, lambda: self.rig.slash(who, where, command, **options)
        )

    async def suggest(
        self, who: Member, where: Channel, command: str, option: str, typed: str, note: str = ""
    ) -> None:
        def send() -> Interaction:
            return self.rig.suggest(who, where, command, option, typed)

        if not (await self._timed(f"/{command} {option}", note, send)).token.choices:
            raise RuntimeError(f"Nothing was suggested for {typed!r} in /{command} {option}")

    async def click(
        self,
        who: Member,
        on: Message,
        action: str,
        note: str = "",
        *,
        subject: str = "",
        nth: int = 0,
    ) -> Message:
        """The `nth` button with this action, and whose subject ends so."""
        return await self.use(who, on, _find(on, action, subject, nth), note)

    async def pick(
        self, who: Member, on: Message, action: str, nth: int, value: str | int, note: str
    ) -> Message:
        """From the `nth` menu with this action: that value, or the option with that index."""
        click = _find(on, action, "", nth)
        if isinstance(value, int):
            [menu] = (each for each in on.now.buttons if each["custom_id"] == click.custom_id)
            value = str(menu["options"][value]["value"])
        return await self.use(who, on, click, note, value)

    async def use(
        self, who: Member, on: Message, click: Click, note: str = "", *picked: str
    ) -> Message:
        """It need not be on the message, for some buttons take minutes or days to appear."""
        return await self.time(
            click.action, note, lambda: self.rig.use(who, on, click.custom_id, *picked)
        )

    async def time(self, used: str, note: str, send: Callable[[], Interaction]) -> Message:
        """Returns the newest message that answered it."""
        token = (await self._timed(used, note, send)).token
        answer = token.follow_ups[-1] if token.follow_ups else token.original
        assert answer
        if not (answer.now.embeds or answer.now.buttons or used in _ONLY_WORDS):
            raise RuntimeError(f"{used} ({note}) was refused: {answer.now.text}")
        return answer

    async def _timed(self, used: str, note: str, send: Callable[[], Interaction]) -> Interaction:
        before = self._read()[0]
        if (await (interaction := send())).failed:
            raise TimeoutError(f"{used} ({note}) was not answered within 3 s")
        self.costs[used, note].append(await self.idle() - before)
        return interaction

    async def idle(self) -> float:
        """Returns the seconds used so far."""
        last = None
        while (now := self._read()) != last or now[1]:
            last = now
            await asyncio.sleep(_STILL_FOR)
        return now[0]

    def _read(self) -> tuple[float, bool]:
        """Seconds used by the bot and its workers, and whether any is running or at the disk."""
        seconds, busy, processes = 0.0, False, [self._bot.pid]
        for pid in processes:
            with suppress(OSError):  # It has just ended.
                seconds += time.clock_gettime(~pid << 3 | 2)  # Linux's clock for that process.
                for thread in Path(f"/proc/{pid}/task").iterdir():
                    busy |= (thread / "stat").read_text().rpartition(") ")[2][0] in "RD"
                    processes += map(int, (thread / "children").read_text().split())
        return seconds, busy


def _find(on: Message, action: str, subject: str, nth: int) -> Click:
    found = [c for c in clicks_on(on) if c.action == action and c.subject.endswith(subject)]
    if not -len(found) <= nth < len(found):
        raise LookupError(f"No {action} {subject} among {clicks_on(on)} under {on.now.text!r}")
    return found[nth]
