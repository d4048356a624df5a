"""Finding a time zone by what people call it: a city or a country, in their own language."""

import re
import unicodedata
from functools import cache

from bot.runtime.calendar import Calendar, zones
from bot.runtime.refusals import Refused
from bot.ui.i18n.places import city_and_country, oldest_name

_MOST_CHOICES = 25
_OF_A_PLACE = re.compile(r"(A\w+|Europe|Indian|Pacific)/")  # Not such as Etc/GMT+5 or US/Eastern.
# What is offered before anything is typed, from west to east. Beside each are well-known names
# that no zone has.
COMMON = {
    "Pacific/Honolulu": "Hawaii",
    "America/Anchorage": "Alaska",
    "America/Los_Angeles": "Pacific, PST, PDT, California, San Francisco, San Diego, Seattle",
    "America/Denver": "Mountain, MST, MDT, Colorado, Salt Lake City",
    "America/Mexico_City": "Guadalajara",
    "America/Chicago": "Central, CST, CDT, Texas, Houston, Dallas, Austin",
    "America/New_York": "Eastern, EST, EDT, NYC, Washington, Boston, Miami, Atlanta, Philadelphia",
    "America/Halifax": "Atlantic",
    "America/Sao_Paulo": "Rio de Janeiro, Brasilia",
    "UTC": "GMT",
    "Europe/London": "UK, BST, England, Scotland, Wales, Manchester, Edinburgh",
    "Europe/Berlin": "CET, CEST, Munich, München, Hamburg, Frankfurt",
    "Europe/Athens": "EET, EEST",
    "Africa/Johannesburg": "Cape Town",
    "Europe/Moscow": "MSK, Saint Petersburg, St Petersburg",
    "Asia/Dubai": "Abu Dhabi, UAE",
    "Asia/Karachi": "Lahore, Islamabad",
    "Asia/Kolkata": "IST, Mumbai, New Delhi, Delhi, Bengaluru, Bangalore, Chennai, Hyderabad",
    "Asia/Dhaka": "",
    "Asia/Jakarta": "WIB",
    "Asia/Shanghai": "Beijing, 北京, Shenzhen, Guangzhou",
    "Asia/Tokyo": "JST, Osaka, Kyoto",
    "Australia/Sydney": "AEST, AEDT, Canberra",
    "Pacific/Auckland": "Wellington",
}


def label(zone: str, now: float) -> str:
    """With the time there, by which people know their own."""
    return f"{zone} · {Calendar(zone).local(now):%H:%M}"


def suggestions(typed: str, language: str, now: float) -> dict[str, str]:
    """Whole names first, then those with a word that begins so."""
    wanted, names = folded(typed), _names(language)
    found = _called(typed, language) if wanted else [*COMMON]
    found += [zone for zone in names if any(f" {wanted}" in f" {name}" for name in names[zone])]
    shown = [*dict.fromkeys(found)][:_MOST_CHOICES]
    return {zone: label(zone, now) for zone in shown}


def named(typed: str, language: str) -> str:
    """Discord sends whatever was typed if no suggestion is picked, and sometimes a pick's label."""
    typed = typed.partition(" · ")[0].strip()
    exact = [zone for zone in zones() if zone.casefold() == typed.casefold()]
    if len(found := exact or _called(typed, language)) != 1:
        raise Refused(
            "For `time-zone`, type a large city near you and pick from the list. "
            "Nothing was changed."
        )
    return found[0]


def _called(typed: str, language: str) -> list[str]:
    wanted = folded(typed)
    return [zone for zone, names in _names(language).items() if wanted in names]


@cache
def _names(language: str) -> dict[str, set[str]]:
    """By zone, with the common ones first. A zone that has been renamed is listed once."""
    places = sorted(filter(_OF_A_PLACE.match, zones()))
    listed, names = dict[str, str](), dict[str, set[str]]()
    for zone in [*COMMON, *sorted(places, key=_is_outdated)]:
        called = [zone, zone.rpartition("/")[2], *COMMON.get(zone, "").split(",")]
        called += [*city_and_country(zone, "en"), *city_and_country(zone, language)]
        shown = listed.setdefault(oldest_name(zone), zone)
        names.setdefault(shown, set()).update(filter(None, map(folded, called)))
    return names


def _is_outdated(zone: str) -> bool:
    city, _ = city_and_country(zone, "en")
    return not folded(city).startswith(folded(zone.rpartition("/")[2]))


def folded(name: str) -> str:
    """Without case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    plain = "".join(each for each in letters if not unicodedata.combining(each))
    return re.sub(r"[\W_]+", " ", plain).strip()
