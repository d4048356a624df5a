"""How a typed day and time is read."""

import random
import subprocess
import sys
import time
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import discord
import pytest

from bot.runtime.calendar import Calendar
from bot.runtime.refusals import Refused
from cogs.tournaments.start_time import read, suggestions

BERLIN = Calendar("Europe/Berlin")


def at(wall, calendar=BERLIN):
    return datetime.fromisoformat(wall).replace(tzinfo=ZoneInfo(calendar.zone)).timestamp()


FRIDAY_NOON = at("2027-01-01 12:00")
READINGS = {
    "01 20:00": {
        "en-US": "Friday 20:00|friday at 8pm|20:00|8 PM|tonight 8pm|in 8 hours|20.00|19:00 UTC",
        "de": "Freitag 20 Uhr|Freitag um 20:00 Uhr|20 Uhr|heute 20 uhr|Friday 8pm|in 8h",
        "fr": "vendredi 20h|20h|dans 8 heures|vendredi à 20 h",
        "pt-BR": "sexta 20h|hoje às 20:00",
        "es-419": "viernes a las 20:00",
        "it": "venerdì alle 20:00",
        "ru": "в пятницу в 20:00",
        "uk": "сьогодні 20:00",
        "pl": "piątek 20:00",
        "tr": "cuma 20.00",
        "vi": "thứ sáu 20h",
        "ja": "金曜日 20時|今日の午後8時",
        "zh-TW": "星期五 20:00|晚上8點",
    },
    "02 20:30": {
        "en-US": "tomorrow 8:30pm|1/2 20:30|Jan 2 20:30|2027-01-02T19:30Z|tomorrow 20.30",
        "en-GB": "2/1 20:30|2027-01-02 20:30|Saturday 8.30pm",
        "de": "2.1. 20:30|02.01.2027 20:30|2027-01-02T20:30|morgen 20.30 Uhr|Samstag 20 Uhr 30",
        "fr": "demain à 20h30|2/1 20:30|2027-01-02 20:30",
        "id": "besok 20.30",
        "nl": "morgen 20:30 uur|morgen om 20.30",
        "ko": "내일 오후 8시 30분|내일 오후 8:30",
        "zh-CN": "明天晚上8点30分|明天20:30",
    },
    "02 12:00": {"en-US": "tomorrow 12:00|12:00|in 24 hours|tomorrow noon"},
    "02 08:00": {"en-US": "8:00|8am"},
    "08 08:00": {"en-US": "Friday 8:00|next Friday 8am", "de": "Freitag 8 Uhr"},
}


@pytest.mark.parametrize(
    ("locale", "typed", "meant"),
    [
        (locale, typed, meant)
        for meant, by_locale in READINGS.items()
        for locale, ways in by_locale.items()
        for typed in ways.split("|")
    ],
)
async def test_it_is_read_as_the_member_meant_it(locale, typed, meant):
    moment = await read(typed, locale, BERLIN, FRIDAY_NOON)
    assert f"{BERLIN.local(moment):%Y-%m-%d %H:%M}" == f"2027-01-{meant}"


async def test_english_is_read_in_every_locale_of_discord():
    for locale in discord.Locale:
        for typed in ("Friday 8pm", "2027-01-01 20:00"):
            assert await read(typed, locale.value, BERLIN, FRIDAY_NOON) == at("2027-01-01 20:00")


@pytest.fixture
def host_in_samoa(monkeypatch):
    with monkeypatch.context() as meanwhile:
        meanwhile.setenv("TZ", "Pacific/Apia")
        time.tzset()
        yield
    time.tzset()


@pytest.mark.parametrize("zone", ["Europe/Berlin", "America/Los_Angeles", "Pacific/Auckland"])
async def test_a_time_is_the_next_such_in_the_servers_zone(zone, host_in_samoa):
    """Around the ends of months and years, and each change of the clocks."""
    calendar, chance = Calendar(zone), random.Random(1)
    days = ["2027-03-12", "2027-03-26", "2027-03-31", "2027-10-29", "2027-11-05", "2027-12-30"]
    for _ in range(150):
        now = at(chance.choice(days), calendar) + chance.randrange(3 * 86_400)
        today = calendar.local(now).replace(hour=chance.randrange(24), minute=30, second=0)
        ahead = [day for n in range(8) if (day := today + timedelta(n)).timestamp() > now]
        for meant, form in [(ahead[0], "%H:%M"), (chance.choice(ahead[:7]), "%A %H:%M")]:
            typed = meant.strftime(form)
            got = await read(typed, "en-US", calendar, now)
            assert got == meant.timestamp(), (typed, calendar.local(now), calendar.local(got))


@pytest.mark.parametrize("eve", ["2027-03-27 20:00", "2027-10-30 20:00"])
async def test_hours_from_now_are_real_hours_when_the_clocks_change(eve):
    assert await read("in 12 hours", "en-US", BERLIN, at(eve)) == at(eve) + 12 * 3_600
    tomorrow = BERLIN.local(await read("tomorrow 20:00", "en-US", BERLIN, at(eve)))
    assert tomorrow.hour == 20


@pytest.mark.parametrize(
    ("ways", "refusal"),
    [
        ("Friday|tomorrow|2027-01-03|20|tomorrow 8|in 2 days", "a day and a time"),
        (f"|soon|25:61|\0|<t:x>|in {'9' * 30} hours|{'1 ' * 50}|{'8pm ' * 1500}", "a day and a"),
        ("today 8:00|yesterday 20:00|2 hours ago|2020-01-01 20:00|<t:0>", "in the future"),
        ("Jan 9 20:00|in 200 hours|9999-12-31 23:59|<t:99999999999:R>", "at most a week"),
    ],
    ids=["no time of day", "nonsense", "past", "too far"],
)
async def test_what_names_no_moment_of_the_coming_week_is_refused(ways, refusal):
    for typed in ways.split("|"):
        with pytest.raises(Refused) as refused:
            await read(typed, "en-US", BERLIN, FRIDAY_NOON)
        assert refusal in refused.value.reason, typed


@pytest.mark.parametrize("typed", ["Samstag 20 Uhr", "morgen", "in 32 Stunden"])
async def test_a_suggestion_means_the_same_later_by_its_value_or_its_label(typed):
    ((value, label),) = (await suggestions(typed, "de", "de", BERLIN, FRIDAY_NOON)).items()
    assert label == "Samstag 2027-01-02 20:00 · Europe/Berlin"
    for sent in (value, label):
        assert await read(sent, "de", BERLIN, FRIDAY_NOON + 86_400) == at("2027-01-02 20:00")


@pytest.mark.slow
def test_the_library_is_not_loaded_at_the_start():
    loaded = "import sys, bot.client; sys.exit('dateparser' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", loaded], check=False).returncode == 0
