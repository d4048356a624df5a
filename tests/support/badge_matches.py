"""Matches that are long enough for badges, told round by round."""

import re

from tests.support.club import labels, text_of
from tests.support.profiles import profile_page

WIN, LOSS = ("KS", "2H"), ("2S", "KH")
WINS = [WIN] * 20


def war(ties=1, down="3H"):
    """Alice wins it, and takes this face-down card."""
    return " ".join(["9S 3S"] * ties + ["KS"]), " ".join([f"9H {down}"] * ties + ["2H"])


def piles(*rounds):
    """They open with a loss, and Alice holds an ace, so that a win is no feat in itself."""
    return plain_piles(LOSS, *rounds, *WINS, ("AS", "AH"))


def plain_piles(*rounds):
    return [" ".join(cards) for cards in zip(*rounds, *WINS, strict=True)]


async def by_hand(club, *players, table=None):
    players = players or [club.alice]
    while True:
        for player in players:
            shown = labels(table or club.table)
            if club.t("Review") in shown:
                return
            label = next(each for each in ("To next war", "Pass", "Flip") if club.t(each) in shown)
            await club.click(player, label, table)


async def alone(club, *rounds, **options):
    await club.solo(*piles(*rounds), **{"mode": "classic", "rounds": 20} | options)
    await by_hand(club)


async def stats(club, who=None):
    return text_of(await profile_page(club, who or club.alice, "badges"))


async def held(club, who=None):
    found = re.search(r"Badges · [1-9]\d* of 15\n(.*)", await stats(club, who))
    return {each.split("\xa0")[1] for each in found[1].split(" · ")} if found else set()


def match_id(club):
    return re.search(r"Match (\w+)$", club.text)[1]
