"""What the days of the week are called in each language."""

from datetime import date

from babel import Locale


def weekday(day: date, language: str) -> str:
    return str(Locale.parse(language, sep="-").days["stand-alone"]["wide"][day.weekday()])
