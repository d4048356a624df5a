"""What the places of time zones are called in each language."""

from babel import Locale
from babel.core import get_global


def oldest_name(zone: str) -> str:
    """The same for every name that a zone has had, such as Asia/Saigon for Asia/Ho_Chi_Minh."""
    return (
        zone
        if zone in get_global("zone_territories")
        else get_global("zone_aliases").get(zone, zone)
    )


def city_and_country(zone: str, language: str) -> tuple[str, str]:
    """The country is empty if it has none."""
    locale, zone = Locale.parse(language, sep="-"), oldest_name(zone)
    city = locale.time_zones.get(zone, {}).get("city", zone.rpartition("/")[2])
    return city, locale.territories.get(get_global("zone_territories").get(zone, ""), "")
