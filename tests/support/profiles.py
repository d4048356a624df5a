"""Reading /stats through its menu."""

from cogs.profile.screens import Page
from tests.support.club import text_of
from tests.support.rule_pages import turn_to


async def profile_page(club, who, page, **options):
    """The message, turned to that page."""
    message = (await club.slash(who, "stats", **options)).response
    await turn_to(who, message, page)
    return message


async def whole_profile(club, who, **options):
    """The text of every page, one after another."""
    message = (await club.slash(who, "stats", **options)).response
    pages = [text_of(message)]
    for page in list(Page)[1:]:
        await turn_to(who, message, page.value)
        pages.append(text_of(message))
    return "\n".join(pages)
