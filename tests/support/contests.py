"""Playing a contest's deals in SimCord, by the buttons of a private table."""

from tests.support.club import labels


def eager(club, offered):
    return next((label for label in offered if label[-1] in "♠♥♦♣"), offered[0])


def never(club, offered):
    return club.t("To next war")


def skipping(club, offered):
    return club.t("Play to the end")


def private(result):
    """In a chat, the response goes to the card."""
    return next(m for m in [result.response, *result.followups] if m and m.ephemeral)


async def play_deal(club, who, table, choose):
    while club.t("Review") not in (offered := labels(table)):
        await club.click(who, choose(club, offered), table)


async def play_out(club, who, table, choose):
    await play_deal(club, who, table, choose)
    while club.t("Next deal") in labels(table):
        await club.click(who, "Next deal", table)
        await play_deal(club, who, table, choose)


async def enter(club, who, card, choose=never):
    table = private(await club.click(who, "Play", card))
    await play_out(club, who, table, choose)
    return table
