"""Whatever a file within the size limit holds, `warbot verify` refuses it in a line and 512 MB."""

import subprocess
import sys
from pathlib import Path

import pytest

from bot.analysis.record import MAX_RECORD_BYTES
from tests.analysis.test_replay import RECORD

resource = pytest.importorskip("resource")

ROOM = MAX_RECORD_BYTES - 2 * len(RECORD)
NESTED = "[" * 50 + "]" * 50


def many(item):
    return ",".join([item] * (ROOM // (len(item.encode()) + 1)))


# Each goes in front of the record's own fields, which are sound.
FIELDS = {
    "numbers for moves": lambda: f'"moves":[{many("0")}]',
    "lists for moves": lambda: f'"moves":[{many(NESTED)}]',
    "objects for moves": lambda: f'"moves":[{many("{}")}]',
    "short moves": lambda: '"moves":[' + many('"ā"') + "]",
    "one long move": lambda: '"moves":["😀' + "ab " * (ROOM // 3) + '"]',
    "long seed": lambda: f'"seed":"{"a" * ROOM}"',
    "long number": lambda: f'"seats":{"9" * ROOM}',
    "long result": lambda: f'"result":{{"counts":[],"places":[{many("999")}]}}',
    "nulls for places": lambda: f'"result":{{"places":[{many("null")}]}}',
    "deep": lambda: f'"moves":{"[" * (ROOM // 2)}{"]" * (ROOM // 2)}',
    "unknown field": lambda: f'"x":[{many(NESTED)}]',
    "unknown rule": lambda: f'"rules":{{"x":[{many(NESTED)}]}}',
    "many fields": lambda: ",".join(f'"{n}":0' for n in range(ROOM // 11)),
    "repeated field": lambda: many('"moves":[]'),
    "repeated object": lambda: many('"rules":{}'),
}


@pytest.mark.slow
@pytest.mark.parametrize("fields", FIELDS.values(), ids=FIELDS)
def test_a_huge_record_is_refused_in_one_line_under_a_memory_cap(fields, tmp_path):
    (tmp_path / "r.json").write_bytes(f"{{{fields()},".encode() + RECORD[1:])
    ran = subprocess.run(
        [Path(sys.executable).with_name("warbot"), "verify", "r.json"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=60,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (512 << 20, 512 << 20)),
    )
    assert (ran.returncode, ran.stderr.count("\n")) == (1, 1), ran.stderr[-500:]
    assert "is refused" in ran.stderr
    assert "too big" not in ran.stderr
    assert len(ran.stderr) < 200
