"""The bot's parts, as each feature is given them."""

from collections.abc import Sequence
from dataclasses import dataclass

from discord.ext import commands

from bot.config import Config
from bot.matches.live import LiveMatches
from bot.matches.lookup import Lookup
from bot.matches.reviewer import Reviewer
from bot.runtime.allowances import Allowances
from bot.runtime.clock import Clock
from bot.runtime.jobs import Timers
from bot.runtime.metrics import Metrics
from bot.storage.database import Database, Shards
from bot.storage.matches import MatchStore
from bot.storage.user_data import UserData
from bot.tables.clicks import TableClicks
from bot.tables.contents import TableContents
from bot.tables.presenter import Presenter
from bot.ui.delivery.avatars import Avatars
from bot.ui.delivery.error_boundary import ErrorBoundary
from bot.ui.delivery.sender import Sender
from bot.ui.delivery.threads import Threads
from bot.ui.delivery.transport import Transport
from bot.ui.i18n import Languages


@dataclass(frozen=True, slots=True)
class Core:
    client: commands.Bot
    config: Config
    metrics: Metrics
    shards: Shards
    database: Database
    store: MatchStore
    user_data: Sequence[UserData]  # Every feature's.
    clock: Clock
    timers: Timers
    allowances: Allowances
    live: LiveMatches
    lookup: Lookup
    reviewer: Reviewer
    languages: Languages
    boundary: ErrorBoundary
    transport: Transport
    sender: Sender
    threads: Threads
    avatars: Avatars
    contents: TableContents
    presenter: Presenter
    clicks: TableClicks
