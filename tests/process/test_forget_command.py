"""`warbot forget` beside running bots."""

import asyncio

import pytest

from bot.cli.forget import forget
from tests.process.duel import PATIENCE, Duel, is_over
from tests.process.ledger import Ledger


@pytest.mark.parametrize(
    ("either_database", "processes"),
    [("sqlite", 1), ("postgresql", 2)],
    indirect=["either_database"],
)
async def test_it_takes_them_out_of_a_live_match(
    rig, either_database, processes, tmp_path, monkeypatch
):
    ledger, guild = Ledger(either_database), rig.guild()
    layouts = [{"shard_count": 2, "shard_ids": [n]} for n in (0, 1)] if processes > 1 else [{}]
    await asyncio.gather(
        *(rig.start(database=either_database, pictures=False, **each) for each in layouts)
    )
    duel = await Duel.deal(rig, ledger, guild)
    await duel.flip()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WARBOT_DATABASE", either_database)
    monkeypatch.setattr("cogs.privacy.requests._WAITS", 4 * int(PATIENCE))
    await asyncio.to_thread(forget, duel.ann.id)
    assert "Ann" not in (await duel.table.until(is_over, PATIENCE)).text
    for table in ("members", "results", "matches", "notes"):
        assert str(duel.ann.id) not in repr(await ledger.rows(f"SELECT * FROM {table}"))
