"""What `warbot run` says and asks for when it starts, and how it refuses to."""

import re
import sqlite3
from contextlib import closing

import discord
from yarl import URL

from bot.config import Config
from bot.storage.database import Database
from tests.process.duel import PATIENCE, Duel
from tests.support.databases import prepare
from tests.support.loopback import COMMANDS, GATEWAY, until


async def refusal(bot):
    """The one line, apart from progress notes, that a start which fails leaves behind."""
    assert await bot.spawn().exited(2 * PATIENCE) == 1
    (line,) = [line for line in bot.output.splitlines() if " INFO " not in line]
    return line


async def test_a_start_asks_for_no_more_than_it_needs_and_syncs_commands_only_once(
    rig, ledger, new_programs
):
    bot = await rig.start()

    invite = URL(re.search(r"https://discord\.com/oauth2/\S+", bot.output)[0]).query
    assert invite["client_id"] == str(rig.bot_user.id)
    assert set(invite["scope"].split()) == {"bot", "applications.commands"}
    assert {name for name, asked in discord.Permissions(int(invite["permissions"])) if asked} == {
        "read_messages",
        "send_messages",
        "send_messages_in_threads",
        "embed_links",
        "attach_files",
        "read_message_history",
        "create_public_threads",
    }
    privileged = discord.Intents(members=True, presences=True, message_content=True)
    assert [login.intents & privileged.value for login in rig.gateway.identifies] == [0]
    await until(lambda: "Synced" in bot.output, PATIENCE, "the sync to be noted")
    assert rig.commands.puts == 1
    assert await bot.terminate() == 0

    looked = rig.faults.delay("GET", COMMANDS, 0)
    await bot.start()
    await looked.hit(timeout=PATIENCE)
    await Duel.deal(rig, ledger)
    assert rig.commands.puts == 1
    assert "Traceback" not in bot.output


async def test_a_missing_token_is_one_line(rig):
    assert "DISCORD_TOKEN" in await refusal(rig.process(token=None))
    assert not rig.requests


async def test_a_rejected_token_is_one_line_and_is_not_tried_again(rig, new_programs):
    line = await refusal(rig.process(token="not.this.one"))
    assert "rejected the token" in line
    assert "not.this.one" not in line
    assert [call.status for call in rig.requests] == [401]


async def test_a_gateway_that_is_down_at_the_start_is_named_as_the_cause(rig):
    rig.faults.fail("GET", GATEWAY, status=503)
    bot = rig.process().spawn()

    assert await bot.exited(2 * PATIENCE) == 1
    assert bot.output.splitlines()[-1] == "Could not reach Discord's gateway."


async def test_a_corrupt_database_is_one_line_and_is_left_untouched(rig, tmp_path):
    file = tmp_path / "war.db"
    file.write_bytes(rubble := b"SQLite format 3\0" + bytes(range(256)) * 32)

    assert "damaged" in await refusal(rig.process(database=file))
    assert file.read_bytes() == rubble
    assert not rig.requests


async def test_a_newer_database_is_one_line_and_is_left_untouched(rig, tmp_path):
    file = tmp_path / "war.db"
    database = Database(Config(database=file).database_url)
    await prepare(database)
    await database.close()
    with closing(sqlite3.connect(file)) as newer, newer:
        newer.execute("UPDATE alembic_version SET version_num = '9999'")
    before = file.read_bytes()

    assert "newer release" in await refusal(rig.process(database=file))
    assert file.read_bytes() == before
    assert not rig.requests
