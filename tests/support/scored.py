"""A scored match at a public table, where the club's words reach it."""

from bot.engine.house_rules import HouseRules
from bot.engine.modes import Mode
from bot.matches import seating
from bot.matches.match import Person, Terms, Venue
from bot.matches.settings import TableSettings
from tests.support.club import labels


async def open_scored(club, seed, mode=Mode.WILD, secret_for=0, **house):
    """For Alice. Returns its id."""
    club.seed(seed)
    venue, alice = Venue(club.guild.id, club.channel.id), Person(club.alice.id, club.alice.name)
    guests = [seating.computer()]
    match = seating.propose(venue, mode, HouseRules(**house), TableSettings(), alice, guests)
    until = secret_for and int(club.env.now().timestamp()) + secret_for
    match.terms = Terms(scored=True, seed_secret_until=until)
    with club.env._bot_scope():
        await club.env.bot.core.presenter.open(match)
    return match.id


async def always(club, *preferred):
    """To the end, with the first of these buttons that is lit, or else the first of all."""
    while not club.over:
        lit = labels(club.table)
        await club.click(club.alice, next((each for each in preferred if each in lit), lit[0]))
