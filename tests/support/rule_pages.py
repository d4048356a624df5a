"""Reading /war rules through its menu."""

from tests.support.club import buttons_of, text_of


def menu_of(message):
    (menu,) = buttons_of(message)
    return menu


async def turn_to(who, message, page):
    result = await who.select(message, [page])
    assert result.acknowledged
    return result.response


async def read_rules(club, **options):
    """The text of every page, by its name."""
    message = (await club.slash(club.carol, "war rules", **options)).response
    assert message.ephemeral
    return {
        option.value: text_of(await turn_to(club.carol, message, option.value))
        for option in menu_of(message).options
    }
