"""A server can add the commands without the bot user. Playing there is not having left."""

import asyncio

from tests.process.duel import PATIENCE, Duel

HOUR, DAY = 3_600, 86_400
SERVER_INSTALL = 0


async def servers_with_results(ledger):
    return dict(await ledger.rows("SELECT guild_id, count(*) FROM results GROUP BY guild_id"))


async def restart_and_catch_up(bot):
    await bot.restart()
    await asyncio.sleep(3)  # discord.py is ready two seconds after its last server.


async def test_a_restart_leaves_its_match_open_and_commands_are_for_servers_only(rig, ledger):
    bot = await rig.start(pictures=False)
    duel = await Duel.deal(rig, ledger, rig.guild(has_bot=False))
    await duel.flip()

    await restart_and_catch_up(bot)

    assert (await duel.saved()).live
    assert len((await duel.flip()).lines) == 2
    installs = {tuple(each.get("integration_types") or ()) for each in rig.commands.registered}
    assert installs == {(SERVER_INSTALL,)}


async def test_its_results_outlast_thirty_days_while_it_plays(rig, ledger):
    playing, gone = rig.guild(has_bot=False), rig.guild()
    bot = await rig.start(pictures=False)
    for guild in (playing, gone):
        await (await Duel.deal(rig, ledger, guild)).finish()
    rig.remove_guild(gone)
    await restart_and_catch_up(bot)

    await bot.terminate()
    rig.skip_time(30 * DAY - 2 * HOUR)
    await bot.start()
    await (await Duel.deal(rig, ledger, playing)).finish()
    await bot.terminate()
    rig.skip_time(4 * HOUR)
    await bot.start()

    async with asyncio.timeout(PATIENCE):  # The server that did remove the bot shows the sweep.
        while gone.id in (kept := await servers_with_results(ledger)):
            await asyncio.sleep(0.1)
    assert kept == {playing.id: 4}
