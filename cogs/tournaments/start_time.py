"""Reading a day and time as people type them, in the server's zone."""

import asyncio
import math
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import regex

from bot.runtime.calendar import HOUR, Calendar
from bot.runtime.refusals import Refused
from bot.ui.i18n.weekdays import weekday
from cogs.tournaments.time_words import respelled
from cogs.tournaments.tournament import LONGEST_SIGN_UP_MINUTES

_LONGEST_TYPED = 100
_FURTHEST = 60 * LONGEST_SIGN_UP_MINUTES + HOUR  # A week in which clocks go back is longer.
_USUAL_TIME = "20:00"
# Where dateparser's code is not the first part of Discord's.
_LOCALES = {"en-GB": "en-GB", "zh-TW": "zh-Hant", "no": "nb"}
_TIMESTAMP = regex.compile(r"<t:(\d{1,11})(?::[a-zA-Z])?>")
_LABEL = regex.compile(r".* (\d{4}-\d\d-\d\d \d\d:\d\d) · \S+")
_TIME_OF_DAY = regex.compile(r"\d(:\d\d| ?[ap]\.?m\b)", regex.IGNORECASE)
_LAST_NUMBER = regex.compile(r"(.+)(?<![Tt]hứ) (\d\d?)")  # "Thứ 7" is Saturday.
# Its first use of a language would hold up clicks, and its caches are not made for two threads.
_reader = ThreadPoolExecutor(1, "start-time")


async def read(typed: str, locale: str, calendar: Calendar, now: float) -> int:
    """The moment meant by a member with this Discord locale. Raises Refused."""
    typed, moment = typed.strip(), None
    if stamp := _TIMESTAMP.fullmatch(typed):
        moment = int(stamp[1])
    elif len(typed) <= _LONGEST_TYPED:
        loop = asyncio.get_running_loop()
        moment = await loop.run_in_executor(_reader, _moment, typed, locale, calendar, now)
    if moment is None:
        raise Refused("For `starts-at`, type a day and a time, such as Friday 20:00.")
    if not now < moment <= now + _FURTHEST:
        raise Refused("`starts-at` must be in the future, and at most a week from now.")
    return moment


async def suggestions(
    typed: str, locale: str, language: str, calendar: Calendar, now: float
) -> dict[str, str]:
    """How it was read. Until a time of day is typed, the evening is offered."""

    async def reading(words: str) -> int | None:
        with suppress(Refused):
            return await read(words, locale, calendar, now)
        return None

    moment = await reading(typed)
    if not moment and (last := _LAST_NUMBER.fullmatch(typed.strip())):
        # After words that name a day, as in "Friday 8", it is an hour. In "Jan 8" it is not.
        day, hour = last[1], int(last[2])
        if await reading(f"{day} {_USUAL_TIME}") not in (None, await reading(_USUAL_TIME)):
            moment = await reading(f"{day} {hour + 12 * (hour < 12)}:00")
    if not (moment or _TIME_OF_DAY.search(typed)):
        moment = await reading(f"{typed} {_USUAL_TIME}")
    if not moment:
        return {}
    local = calendar.local(moment)
    label = f"{weekday(local, language)} {local:%Y-%m-%d %H:%M} · {calendar.zone}"
    return {f"<t:{moment}:F>": label}


def _moment(typed: str, locale: str, calendar: Calendar, now: float) -> int | None:
    if label := _LABEL.fullmatch(typed):  # Discord may send a suggestion's label for its value.
        typed = label[1]
    # Nobody types a microsecond, so an answer that has it was counted from now: "in 2 hours".
    base = calendar.local(now).replace(tzinfo=None, microsecond=1)
    for language in (_LOCALES.get(locale, locale.partition("-")[0]), "en"):
        if (plain := respelled(typed, language, f"{base:%Y-%m-%d}")) is None:
            return None
        # By itself, "future" would put today's weekday a week on while its hour is still ahead.
        if (found := _parsed(plain.typed, language, base, "current_period")) is None:
            continue
        too_soon = plain.not_today and found.date() == base.date()
        if too_soon or _placed(found, base, calendar, now) <= now:
            later = _parsed(plain.typed, language, base, "future") or found
            next_day = found + timedelta(days=1)
            # On a month's last day, dateparser takes "8:00" to the 1st of the wrong month.
            found = next_day if later.day == next_day.day == 1 else later
        return _placed(found, base, calendar, now)
    return None


def _parsed(typed: str, language: str, base: datetime, preference: str) -> datetime | None:
    """None unless it has a time of day."""
    from dateparser.date import DateDataParser  # Only a bot that needs it pays for its memory.

    settings = {
        "RELATIVE_BASE": base,
        "TIMEZONE": "UTC",  # So that it counts on a plain wall clock, and ignores the host's zone.
        "PREFER_DATES_FROM": preference,
        "RETURN_TIME_AS_PERIOD": True,
    }
    with suppress(ValueError, OverflowError):
        found = DateDataParser(locales=[language], settings=settings).get_date_data(typed)
        return found.date_obj if found.period == "time" else None
    return None


def _placed(found: datetime, base: datetime, calendar: Calendar, now: float) -> int:
    if found.microsecond == base.microsecond and not found.tzinfo:
        return 60 * math.ceil((now + (found - base).total_seconds()) / 60)
    return int(found.replace(tzinfo=found.tzinfo or ZoneInfo(calendar.zone)).timestamp())
