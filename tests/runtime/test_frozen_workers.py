"""A worker that is frozen as it starts costs its own job, and nothing else."""

import asyncio
import signal

import pytest

from bot.matches import reviewer, thinker
from bot.runtime.workers import Workers
from tests.support.club import labels, said

pytestmark = pytest.mark.slow


@pytest.fixture
def taken(monkeypatch):
    """The worker of each job so far. The first is stopped before it has read anything."""
    processes, take = [], Workers._take

    def freeze_the_first(workers):
        processes.append(take(workers))
        if len(processes) == 1:
            processes[0].send_signal(signal.SIGSTOP)
        return processes[-1]

    monkeypatch.setattr(Workers, "_take", freeze_the_first)
    return processes


async def limited(club, monkeypatch, module, seconds=4):
    monkeypatch.setattr(module, "_MOST_SECONDS", seconds)
    await club.restart()


async def test_review_answers_and_works_the_next_time(club, taken, monkeypatch):
    await limited(club, monkeypatch, reviewer)
    await club.duel(mode="short")
    await club.both("Play to the end")
    assert "a deal that wins" not in said(await club.click(club.alice, "Review"))
    assert taken[0].poll() == -signal.SIGKILL
    assert "a deal that wins" in await club.review()


async def test_hard_plays_at_a_glance_and_then_gets_its_worker_back(club, taken, monkeypatch):
    monkeypatch.setattr(thinker, "_MOST_WORKERS", 1)
    await limited(club, monkeypatch, thinker)
    await club.solo(mode="hand", level="hard", rounds=4)
    await club.click(club.alice, labels(club.table)[0])
    assert club.round == 2
    assert await asyncio.to_thread(taken[0].wait) == -signal.SIGKILL
    monkeypatch.setattr(thinker, "_SECONDS_A_CLICK", 20)
    await club.click(club.alice, labels(club.table)[0])
    assert taken[-1].poll() is None
