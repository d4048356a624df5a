"""A job that must run within some time still runs sooner if anything else asks for that."""

import pytest

from bot.runtime.clock import Clock
from bot.runtime.deadlines import Deadline
from bot.runtime.jobs import Timers

SOON, LATE = 30, 20_000


@pytest.mark.parametrize("while_it_runs", [False, True])
@pytest.mark.parametrize(("asked", "within"), [(SOON, LATE), (LATE, SOON)])
async def test_the_sooner_of_two_wakes_holds(asked, within, while_it_runs):
    timers = Timers(clock := Clock(0))

    async def work(subject):
        if while_it_runs:
            job.wake_within(subject, seconds=within)
        return asked

    job = timers.job("contest", work)
    await job.run("A")
    if not while_it_runs:
        job.wake_within("A", seconds=within)
    assert timers.deadlines.due_at(Deadline("contest", "A")) <= clock.now() + SOON
