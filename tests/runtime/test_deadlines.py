"""The queue of deadlines, and the clock that they are on."""

import random

import pytest

from bot.runtime.clock import Clock
from bot.runtime.deadlines import Deadline, DeadlineQueue, Kind
from tests.support.still_clock import StillClock


@pytest.mark.parametrize("seed", range(5))
def test_a_deadline_comes_due_on_time_and_again_until_it_is_set_or_cancelled(seed):
    chance, queue, expected, now = random.Random(seed), DeadlineQueue(), {}, 0
    deadlines = [Deadline(kind, subject) for kind in Kind for subject in "AB"]
    for _ in range(2_000):
        deadline = chance.choice(deadlines)
        if chance.random() < 0.2:
            queue.cancel(deadline)
            expected.pop(deadline, None)
        else:
            expected[deadline] = now + chance.randrange(30)
            queue.set(deadline, expected[deadline])
        assert not expected or queue.next_at <= min(expected.values())
        now += chance.randrange(4)
        due = [deadline for deadline, at in expected.items() if at <= now]
        assert sorted(queue.take_due(now)) == sorted(due)
        expected |= dict.fromkeys(due, now + 10)


def test_the_least_delayed_event_tells_discords_time(monkeypatch):
    monkeypatch.setattr("bot.runtime.clock.time", StillClock())
    clock = Clock(10_000 + 7_200)
    for delay in (5, 0.1, 30):
        clock.hear(10_000 - delay)
    assert clock.skew == pytest.approx(-7_200.1)
