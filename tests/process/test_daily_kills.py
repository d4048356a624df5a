"""A real kill in the middle of a daily attempt."""

from tests.process.duel import PATIENCE, private_answer
from tests.process.ledger import Ledger


async def test_a_kill_changes_nobodys_skill(rig, either_database):
    bot = rig.process(database=either_database, pictures=False)
    rig.skip_to_noon()
    await bot.start()
    channel = rig.channel(rig.guild())
    for name in ("Ann", "Bob"):
        player, killed = rig.member(name), name == "Bob"
        table = await private_answer(rig.slash(player, channel, "war daily"))
        while "Share" not in (before := table.now).labels:
            rig.click(player, table, "To next war")
            await table.until(lambda shown, was=before: shown.text != was.text, PATIENCE)
            if not killed:
                await bot.restart()
                killed = True
    assert "1 of 2" in table.now.text
    ann, bob = await Ledger(either_database).rows("SELECT skill, score FROM daily_attempts")
    assert ann == bob
    assert None not in ann
