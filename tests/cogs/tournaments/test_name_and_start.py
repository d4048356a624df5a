"""A tournament's name, the time that it starts, and the reminder before that."""

from datetime import UTC, datetime

import pytest

from bot.ui.graphemes import cut
from cogs.contests.opening import LONGEST_NAME
from tests.support.club import said, text_of
from tests.support.knockout import Knockout


async def open_with(club, **options):
    return await club.slash(club.admin, "war tournament", **options)


async def named(club, name, **options):
    cup = Knockout(club, 3)
    await open_with(club, name=name, **options)
    for player in cup.players:
        await club.click(player, "Join", club.public()[-1])
    return cup


def posts(club):
    """Without Discord's own notes that a thread was made."""
    return [each for each in club.public() if each.type.name != "thread_created"]


def reminders(club):
    return [each for each in club.public() if "If you cannot play" in text_of(each)]


@pytest.mark.parametrize("host_is_wrong_by", [0, -3 * 86_400])
async def test_it_starts_at_the_suggested_moment_in_the_servers_zone(club, host_is_wrong_by):
    await club.slash(club.admin, "war-admin settings", time_zone="Europe/Berlin")
    club.set_host_clock(host_is_wrong_by)
    await club.skip_to(2031, 1, 3, 18)
    (offered,) = await club.admin.autocomplete(
        club.channel, "war tournament", "starts-at", "fri 8pm"
    )
    assert offered["name"] == "Friday 2031-01-03 20:00 · Europe/Berlin"
    cup = await Knockout(club, 3).sign_up(starts_at=offered["value"])
    assert f"<t:{datetime(2031, 1, 3, 19, tzinfo=UTC).timestamp():.0f}:" in cup.text
    await club.wait(59 * 60)
    assert not cup.tables()
    await club.wait(61)
    assert cup.tables()


async def test_it_is_typed_in_the_members_language_and_not_the_servers(club):
    await club.skip_to(2031, 1, 3, 12)
    club.speak("en-US", ada="de")
    cup = await Knockout(club, 3).sign_up(starts_at="Freitag 20 Uhr")
    assert f"<t:{datetime(2031, 1, 3, 20, tzinfo=UTC).timestamp():.0f}:" in cup.text


async def test_a_bad_start_or_name_opens_nothing(club):
    for options, refusal in [
        ({"starts_at": "Friday"}, "a day and a time"),
        ({"starts_at": "yesterday 20:00"}, "in the future"),
        ({"starts_at": "20:00", "starts_in": 5}, "not both"),
        ({"name": "x" * 33}, "32 characters"),
    ]:
        assert refusal in said(await open_with(club, **options))
    assert not club.sql("SELECT id FROM tournaments")


async def test_entrants_are_reminded_once_ten_minutes_before(club):
    cup = await Knockout(club, 4).sign_up(starts_in=60)
    await club.click(club.bob, "Leave", cup.message)
    await club.wait(49 * 60)
    assert not reminders(club)
    await club.wait(61)
    assert club.pinged() == [each.id for each in cup.players if each is not club.bob]
    await club.restart(down_for=360)
    await club.wait(60)
    assert len(reminders(club)) == 1


@pytest.mark.parametrize(("minutes", "down_for"), [(9, 0), (10, 0), (60, 3_700)])
async def test_no_reminder_if_it_was_opened_late_or_has_started(club, minutes, down_for):
    cup = await Knockout(club, 3).sign_up(starts_in=minutes)
    await club.restart(down_for=down_for)
    await club.wait(1 if down_for else 60 * minutes + 1)
    assert cup.tables()
    assert not reminders(club)


async def test_its_name_stays_text_from_the_sign_up_to_the_champion(club):
    cup = await named(club, "*a* · @everyone\n<@1>", starts_in=11)
    await club.wait(661)
    assert [each.name for each in club.threads()] == [
        "🏟️ 1 · Semi-final (*a* - @everyone<@1>) · Bob and Carol"
    ]
    await cup.play_out()
    shown = [f"{each.embeds[0].title} {each.embeds[0].description}" for each in posts(club)]
    assert [r"\*a\* · @" + "\u200b" + "everyone" in each for each in shown] == [True] * 3
    await club.wait(10)  # A thread is archived once its last screen has been shown.
    assert club.threads()[0].name == "🏟️ 1 · Semi-final (*a* - @everyone<@1>)"


async def test_a_name_that_automod_refuses_is_left_out_everywhere(club):
    def refuse(method, path):
        club.env.inject_error(method, path, status=400, code=200000)

    refuse("POST", "/interactions/*/callback")
    cup = await named(club, "Rude", starts_in=11)
    assert '"🏟️ Tournament · ' in club.sent()
    refuse("POST", f"/channels/{club.channel.id}/messages")
    refuse("POST", f"/channels/{club.channel.id}/threads")
    await club.wait(661)
    assert [each.name for each in club.threads()] == ["🏟️ 1 · Semi-final"]
    refuse("POST", f"/channels/{club.channel.id}/messages")
    await cup.play_out()
    _, reminder, champion = map(text_of, posts(club))
    assert "Rude" not in reminder + champion


@pytest.mark.parametrize("letter", ["*", "👩‍👩‍👧‍👦", "𝕎"])  # noqa: RUF001
async def test_the_longest_name_fits_every_title_and_thread(club, letter):
    cup = await named(club, cut(letter * 40, LONGEST_NAME), starts_in=11)
    await club.wait(661)
    assert reminders(club)
    assert club.threads()
    await cup.play_out()
    assert "We have a champion" in text_of(posts(club)[-1])
