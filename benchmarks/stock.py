"""Putting matches in a database before the bot starts, through the bot's own LiveMatches."""

import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path

from benchmarks.load import each
from bot.config import Config
from bot.engine.game import deal
from bot.engine.house_rules import HouseRules
from bot.engine.modes import Mode, make_rules
from bot.engine.tally import Tally
from bot.matches import seating
from bot.matches.live import LiveMatches
from bot.matches.match import Match, Person, Player, Stage, Venue
from bot.matches.settings import TableSettings
from bot.runtime.clock import Clock
from bot.runtime.jobs import Timers
from bot.storage.database import Database, Shards
from bot.storage.matches import MatchStore
from tests.support.databases import prepare
from tests.support.loopback import Channel, Member, Rig

TO_THE_LAST_CARD = HouseRules(rounds=0)
# These matches sit half-played for minutes, and pings for all of them are not what is measured.
_PATIENT = TableSettings(ping_after=1_800, sit_in_after=2_400, close_after=3_000)
_DOWN_FOR = 3_600  # Longer than any of those: a bot that forgot its downtime would close them all.

Seated = tuple[Match, Channel, Sequence[Member]]


def database_file(rig: Rig) -> Path:
    return rig.folder / "warbot.db"


@asynccontextmanager
async def opened(rig: Rig) -> AsyncIterator[Database]:
    rig.folder.mkdir(parents=True, exist_ok=True)
    database = Database(Config(database=str(database_file(rig))).database_url)
    try:
        await prepare(database)
        yield database
    finally:
        await database.close()


def seed(number: int) -> str:
    return f"{number:064x}"


def classic(seats: int, seed: str) -> Match:
    """Just dealt, and as yet in no channel."""
    game = deal(make_rules(Mode.CLASSIC, TO_THE_LAST_CARD, seats), seats, seed)
    players = [Player() for _ in range(seats)]
    blank = Match(
        "", Venue(0, 0), Mode.CLASSIC, TO_THE_LAST_CARD, _PATIENT, Stage.PLAYING, players, 0
    )
    return replace(blank, game=game, story=Tally.begin(game), prompt=1)


async def stock(rig: Rig, matches: Sequence[Seated]) -> None:
    async def save(seated: Seated) -> None:
        match, channel, members = seated
        venue, nobody = Venue(channel.guild.id, channel.id), Person(0, "")
        match_id = seating.propose(venue, match.mode, match.house, match.settings, nobody, []).id
        players = [Player(member.id, member.name) for member in members]
        await live.open(
            replace(match, id=match_id, venue=venue, place=venue.guild_id, players=players)
        )

    async with opened(rig) as database:  # As a bot that stopped an hour ago saw it.
        timers = Timers(Clock(time.time() - _DOWN_FOR))
        live = LiveMatches(MatchStore(database, "stock"), Shards(), timers)
        await each(matches, save, 500)
