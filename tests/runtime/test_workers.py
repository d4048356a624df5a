import os
import signal
import subprocess
import sys
from contextlib import closing

import pytest

from bot.engine.cards import parse_card
from bot.runtime.workers import Workers, WorkFailed


def test_work_runs_elsewhere_and_comes_back_in_order():
    with closing(Workers(2)) as workers:
        assert workers.submit(os.getpid).result() != os.getpid()
        assert list(workers.map(abs, range(0, -30, -1))) == list(range(30))


def test_a_worker_that_dies_or_raises_fails_only_its_own_call_and_quotes_nothing():
    with closing(Workers(1)) as workers:
        with pytest.raises(WorkFailed, match="lost"):
            workers.submit(os._exit, 1).result()
        with pytest.raises(WorkFailed, match="ValueError") as raised:
            workers.submit(parse_card, "secret").result()
        assert "secret" not in str(raised.value)
        assert workers.submit(abs, -1).result() == 1
    with pytest.raises(WorkFailed, match="stopping"):
        workers.submit(abs, -1).result()


def test_a_worker_does_not_outlive_a_bot_that_is_killed():
    script = (
        "import os; from bot.runtime.workers import Workers; workers = Workers(1);"
        "print(workers.submit(os.getpid).result(), flush=True); os.kill(os.getpid(), 9)"
    )
    # Its output ends only once the worker, which shares it, has gone too.
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert (ran.returncode, ran.stderr) == (-9, b"")
    assert int(ran.stdout) > 0


@pytest.mark.slow
@pytest.mark.parametrize("size", [1, 5_000_000], ids=["awaited", "being written to"])
def test_a_frozen_worker_is_killed_logged_and_replaced(size, caplog):
    with closing(Workers(1, seconds=3)) as workers:
        frozen = workers.submit(os.getpid).result()
        os.kill(frozen, signal.SIGSTOP)
        missed, queued = workers.submit(len, bytes(size)), workers.submit(os.getpid)
        with pytest.raises(WorkFailed, match="no answer in 3 s"):
            missed.result()
        assert queued.result() != frozen
    assert f"Worker {frozen} gave no answer" in caplog.text
    with pytest.raises(ProcessLookupError):
        os.kill(frozen, 0)
