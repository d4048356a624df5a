"""What the command line costs, and whether everything fits a host of 512 MB.

Each call is a new program, and its processor time (the least of three runs, or of one if it writes)
is set against that of `import discord`. Those that open the database run on two sizes of it.

Then the bot runs on the larger one, and takes its daily backup. 200 tables play with pictures,
avatars and names in twelve scripts, four people play `hard` and ask for reviews, a tournament is
set for a time in words, and `warbot backup` runs again and again. All those processes are in one
cgroup (version 1, made inside our own) with no swap. Where the machine refuses that, nothing is
capped, and the row says so. A cgroup is not charged for files that were already cached, so their
resident memory is added up as well, which counts every shared page once for each process.
"""

import asyncio
import os
import re
import resource
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import cycle
from pathlib import Path

from discord import Permissions

from benchmarks.history import write_history
from benchmarks.load import each, flat_out, loopback
from benchmarks.report import Row, ms
from benchmarks.table import Table, posted
from benchmarks.thinking import _play, _review
from bot.analysis.record import write_record
from bot.engine import game
from bot.engine.rules import Rules
from tests.engine.table import play_out
from tests.support.loopback import BotProcess, Rig, until

_CAP = 512_000_000
_TARGETS = {"--version": 0.5, "simulate --games 1": 1}
_WARBOT = ("-c", "from bot.cli import main; main()")
_NAMES = "Zoë Дмитрий Ελένη 王小明 さくら 김민준 محمد דניאל प्रिया สมชาย தமிழ் 🦊🎲"


async def _cost(*arguments: object, runs: int = 1) -> float:
    times = []
    for _ in range(runs):
        before = _childrens_seconds()
        await _finish(await _spawn(*arguments))
        times.append(_childrens_seconds() - before)
    return min(times)


def _childrens_seconds() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


async def _spawn(*arguments: object) -> asyncio.subprocess.Process:
    ours = ("WARBOT_", "DISCORD_", "PYTHONDONTWRITEBYTECODE")
    return await asyncio.create_subprocess_exec(
        sys.executable,
        *map(str, arguments),
        env={name: value for name, value in os.environ.items() if not name.startswith(ours)},
        stdout=asyncio.subprocess.DEVNULL,
    )


async def _finish(program: asyncio.subprocess.Process) -> None:
    if code := await program.wait():
        raise RuntimeError(f"A command exited with {code}")


async def _without_a_database(folder: Path, runs: int) -> dict[str, float]:
    rules, record = Rules(), folder / "record.json"
    lines = play_out(end := game.deal(rules, 2, "host"))
    result = [seat.place for seat in end.seats], [seat.count() for seat in end.seats]
    record.write_bytes(write_record(rules, 2, "host", lines, *result))
    calls = {words: words.split() for words in (*_TARGETS, "--help")}
    calls["verify"] = ["verify", str(record)]
    return {name: await _cost(*_WARBOT, *words, runs=runs) for name, words in calls.items()}


async def _on_the_database(rig: Rig, user_id: int) -> dict[str, float]:
    """`run` is timed up to where it has registered its commands, and through its stop."""
    rig.portal["privacy_policy_url"] = "https://example.org/privacy"
    bot, before = rig.process(), _childrens_seconds()
    await (await bot.start()).terminate()
    costs = {"run": _childrens_seconds() - before}
    before = _childrens_seconds()
    if await bot.spawn("check", "--online").exited(120):
        raise RuntimeError(bot.output)
    costs["check --online"] = _childrens_seconds() - before
    copy, elsewhere = rig.folder / "copy.db", rig.folder / "moved" / "config.toml"
    for name, *words in [["check"], ["migrate"], ["backup", copy], ["restore", copy]]:
        costs[name] = await _cost(*_WARBOT, name, *words, "--config", bot.config)
    elsewhere.parent.mkdir()
    elsewhere.touch()
    costs["migrate --from"] = await _cost(
        *_WARBOT, "migrate", "--from", copy, "--config", elsewhere
    )
    costs["forget"] = await _cost(*_WARBOT, "forget", user_id, "--config", elsewhere)
    return costs


@contextmanager
def _cgroup() -> Iterator[Path | None]:
    own = re.search(r":memory:/(.*)", Path("/proc/self/cgroup").read_text())
    group = Path("/sys/fs/cgroup/memory", own[1], f"warbot-{os.getpid()}") if own else None
    try:
        if group:
            group.mkdir()
    except OSError:
        group = None
    try:
        if group:
            (group / "memory.limit_in_bytes").write_text(str(_CAP))
            (group / "memory.swappiness").write_text("0")
        yield group
    finally:
        if group:
            group.rmdir()


def _resident(pid: int) -> int:
    with suppress(OSError):  # It has just ended.
        return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * resource.getpagesize()
    return 0


def _workers(pid: int) -> list[int]:
    """Until it runs its own program, a child shows all of its parent's memory."""
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            parent = int(stat.read_text().rpartition(")")[2].split()[1])
            if parent == pid and b"bot.runtime.worker" in stat.with_name("cmdline").read_bytes():
                found.append(int(stat.parent.name))
    return found


class _Host:
    """Our processes, and the most that each kind has held."""

    def __init__(self, bot: BotProcess, group: Path | None) -> None:
        self.peaks = Counter[str]()
        self._bot, self._group, self._backup = bot, group, 0
        self._admit(bot.pid)

    def _admit(self, pid: int) -> None:
        if self._group:
            (self._group / "cgroup.procs").write_text(str(pid))

    async def watch(self) -> None:
        while True:
            workers = [_resident(pid) for pid in _workers(self._bot.pid)]
            now = {"the bot": _resident(self._bot.pid), "`warbot backup`": _resident(self._backup)}
            now |= {"its workers": sum(workers)}
            self.peaks |= Counter(now | {"all": sum(now.values())})
            await asyncio.sleep(0.1)

    async def back_up_during(self, work: asyncio.Future[object]) -> None:
        copy = self._bot.folder / "by-hand.db"
        while not work.done():
            program = await _spawn(*_WARBOT, "backup", copy, "--config", self._bot.config)
            self._backup = program.pid
            self._admit(program.pid)
            await _finish(program)
            copy.unlink()


async def _crowd(rig: Rig, count: int, clicks: int) -> None:
    names = cycle(_NAMES.split())
    tables = [Table(rig, rig.channel()) for _ in range(count)]
    for number, table in enumerate(tables):
        table.players = [rig.member(f"{next(names)} {number}", avatar=True) for _ in range(2)]
    await each(tables, Table.deal, 8)

    async def think(name: str) -> None:
        player = rig.member(name, avatar=True)
        await _review(rig, player, await _play(rig, player, "hard", 0, 4, []))

    async def flip(table: Table) -> None:
        await flat_out([table], lambda done: done < clicks)

    host = rig.member("Host", permissions=Permissions(manage_events=True).value)
    sign_up = await posted(
        rig.slash(host, rig.channel(), "war tournament", starts_at="tomorrow 8pm")
    )
    if "Join" not in sign_up.now.labels:
        raise RuntimeError(f"The tournament was refused: {sign_up.now.text}")
    await asyncio.gather(each(tables, flip, 16), *(think(next(names)) for _ in range(4)))


async def _memory(rig: Rig, quick: bool) -> list[Row]:
    with _cgroup() as group:
        bot = rig.process(keep_backups=1).spawn()
        host = _Host(bot, group)
        watching = asyncio.create_task(host.watch())
        try:
            await bot.ready()
            idle = bot.rss
            crowd = asyncio.ensure_future(_crowd(rig, *((12, 2) if quick else (200, 10))))
            await asyncio.gather(crowd, host.back_up_during(crowd))
            await until(lambda: "Backed up to" in bot.output, 120, "the daily backup")
            rows = [_verdict(group, host.peaks.pop("all"), bot)]
        finally:
            watching.cancel()
            await bot.terminate()
    parts = ", ".join(f"{name} {_mb(peak)}" for name, peak in host.peaks.items())
    return [*rows, Row("Resident memory at its peak", f"{parts}; just started, {_mb(idle)}")]


def _verdict(group: Path | None, resident: int, bot: BotProcess) -> Row:
    fits = bot.running and resident <= _CAP
    capped = "not capped, since no cgroup could be made"
    if group:
        kills = int(re.findall(r"oom_kill (\d+)", (group / "memory.oom_control").read_text())[0])
        charged = int((group / "memory.max_usage_in_bytes").read_text())
        capped = f"under a cgroup's cap, {_mb(charged)} with cached files, and {kills} killed"
        fits &= not kills
    figure = f"{_mb(resident)} resident; {capped}"
    return Row("The bot, its workers and backups together", figure, _mb(_CAP), fits)


def _mb(size: int) -> str:
    return f"{size / 1e6:.0f} MB"


async def measure(folder: Path, quick: bool) -> list[Row]:
    folder.mkdir(parents=True)
    runs, sizes = (1, (200, 2_000)) if quick else (3, (10_000, 100_000))
    unit = await _cost("-c", "import discord", runs=runs)
    rows = [Row("`import discord`, in processor time", ms(unit, 0))]
    for name, seconds in (await _without_a_database(folder, runs)).items():
        most, times = _TARGETS.get(name), seconds / unit
        judged = (f"at most {most}×", times <= most) if most else ()
        rows.append(Row(f"`warbot {name}`, against that", f"{times:.2f}×", *judged))
    costs = []
    for size in sizes:
        async with loopback(folder / str(size)) as rig:
            costs.append(
                await _on_the_database(
                    rig, (await write_history(rig, rig.channel(), size)).members[0].id
                )
            )
            memory = await _memory(rig, quick) if size == sizes[-1] else []
    for name in costs[0]:
        measured = f"`warbot {name}` at {sizes[0]:,} and {sizes[1]:,} results"
        rows.append(Row(measured, ", ".join(f"{cost[name] / unit:.1f}×" for cost in costs)))
    return rows + memory
