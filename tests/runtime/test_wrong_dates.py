"""The host's date may be wrong, and nothing that cannot be undone may follow from it."""

import pytest

from bot.runtime.deadlines import Deadline, Kind
from tests.cogs.daily.test_daily import finish, seed
from tests.cogs.seasons.test_seasons import announcements, arranged
from tests.support.knockout import Knockout

HOUR, DAY = 3_600, 86_400


def moves(club):
    return club.sql("SELECT * FROM moves")


@pytest.mark.parametrize("dated", [True, False])
@pytest.mark.parametrize("wrong_by", [2 * HOUR, 35 * DAY, -35 * DAY])
async def test_a_start_on_the_wrong_date_does_nothing_early_or_late(club, wrong_by, dated):
    await arranged(club)
    await finish(club, club.alice)
    cup = await Knockout(club, 4).sign_up(starts_in=60)
    club.sql("INSERT INTO servers (guild_id, left_at) VALUES (7, ?)", club.env.now().timestamp())

    def kept():
        servers = club.sql("SELECT * FROM servers")
        return moves(club), seed(club), servers, cup.tables(), announcements(club)

    before = kept()
    club.set_host_clock(wrong_by)
    await club.restart(dated=dated)
    await club.wait(60)
    assert kept() == before
    await club.board()
    assert kept() == before

    await club.wait(HOUR - 59)
    assert (len(cup.tables()), len(announcements(club))) == (2, 1)


@pytest.mark.parametrize("wrong_by", [35 * DAY, -35 * DAY])
@pytest.mark.parametrize("removed", [False, True])
async def test_what_was_stored_on_the_wrong_date_is_kept_for_30_days(club, wrong_by, removed):
    club.set_host_clock(wrong_by)
    await club.restart()
    await club.beat(club.alice, club.bob)
    if removed:
        club.env.backend.remove_guild(club.guild.id)
        await club.env.settle()
    club.set_host_clock(0)
    await club.restart(down_for=29 * DAY)
    assert moves(club)
    await club.wait(2 * DAY)
    assert not moves(club)
    assert bool(club.sql("SELECT * FROM servers")) != removed


@pytest.mark.parametrize("news", ["command", "message"])
async def test_with_no_date_header_any_stamped_event_tells_the_time(club, news):
    await club.beat(club.alice, club.bob)
    await club.restart(down_for=31 * DAY, dated=False)
    await club.wait(HOUR)
    assert moves(club)
    await (club.board() if news == "command" else club.bob.send(club.channel, "Hello"))
    assert not moves(club)


async def test_only_a_matchs_own_timers_run_before_discord_has_told_the_time(club):
    await club.duel(minutes=1)
    await club.both("Flip")
    await club.restart(dated=False)
    ran, handlers = set(), club.env.bot.core.timers.handlers
    with club.env._bot_scope():
        for kind in {"backup", *handlers} - {*Kind}:

            async def note(subject, kind=kind):
                ran.add(kind)

            handlers[kind] = note
            club.env.bot.core.timers.deadlines.set(Deadline(kind), club.now)
    await club.wait(75)
    assert club.over
    assert not ran
