"""How a report reads in Discord."""

import re

from bot.ui.i18n import Languages
from tests.support.crowded import crowd


async def test_no_date_is_taken_for_a_numbered_list(club):
    """Discord would number "29. Dezember" and "22. Dezember" in a row."""
    crowd(club, 3, 5)
    for language in Languages().codes:
        club.speak(language.replace("en", "en-US"))
        manager = club.member("Max", manage_guild=True, manage_messages=True)
        report = (await club.slash(manager, "war-admin report")).response
        assert not re.search(r"^\d+\. ", report.embeds[0].fields[0].value, re.MULTILINE), language
