"""A seeded mix of clicks, stale clicks, timeouts, restarts and faults, and what must survive it."""

import random
import sqlite3
from collections import Counter
from contextlib import closing

import pytest

from bot.engine.cards import DECK
from bot.engine.modes import Mode
from bot.engine.record import Verified
from bot.matches import records, seating
from bot.storage import database
from tests.play.club import buttons_of, labels, text_of

STEPS = 120
FAULTS = [
    ("POST", "/interactions/*", 500, 0),
    ("POST", "/interactions/*", 404, 10062),
    ("*", "/webhooks/*", 401, 50027),
    ("PATCH", "*", 404, 10008),
    ("*", "/channels/*", 403, 50013),
    ("*", "*", 503, 0),
    ("*", "*", 429, 0),
    ("*", "*", 400, 200000),
]
# Rare, so that most matches get somewhere.
ENDS_A_MATCH = {"Decline", "Cancel", "Leave", "Play to the end"}


class Mischief:
    def __init__(self, club, chance):
        self.club, self.chance = club, chance
        self.people = [club.alice, club.bob, club.carol]
        self.old_buttons = []

    async def play(self):
        club, pick = self.club, self.chance.choice
        options = {"mode": pick(list(Mode)).value, "rounds": pick([3, 8, 20])}
        if opponent := pick([club.bob, club.bob, club.computer, None]):
            options["opponent"] = opponent
        await club.alice.slash(club.channel, "war play", **options)

    async def click(self):
        if self.club.match is None:
            return await self.play()
        who = self.chance.choice(self.people)
        history = self.club.channel.history(viewer=who)
        offered = [(m, b) for m in history for b in buttons_of(m) if not b.disabled][-7:]
        if offered:
            weights = [0.15 if button.label in ENDS_A_MATCH else 1 for _, button in offered]
            ((message, button),) = self.chance.choices(offered, weights)
            self.old_buttons.append((who, message, button.custom_id))
            await self.club.click_id(who, message, button.custom_id)
        return None

    async def stale_click(self):
        there = {message.id for message in self.club.channel.history()}
        if old := [click for click in self.old_buttons[-8:] if click[1].id in there]:
            await self.club.click_id(*self.chance.choice(old))

    async def command(self):
        command = self.chance.choice(["war table", "war resign", "war play"])
        await self.chance.choice(self.people).slash(self.club.channel, command)

    async def wait(self):
        await self.club.wait(self.chance.choice([0.3, 2.5, 2.5, 61, 61, 320]))

    async def restart(self):
        self.club.env.backend.faults.clear()
        await self.club.restart(down_for=self.chance.choice([0, 5_000]))

    async def fault(self):
        method, path, status, code = self.chance.choice(FAULTS)
        times = self.chance.randint(1, 2)
        self.club.env.inject_error(method, path, status=status, code=code, times=times)

    async def delete(self):
        if messages := self.club.public():
            await self.club.admin.delete(messages[-1])

    async def locked_click(self):
        with closing(sqlite3.connect(self.club.config.database)) as other:
            other.execute("BEGIN IMMEDIATE")
            await self.click()

    async def step(self):
        often = {self.click: 30, self.stale_click: 5, self.wait: 5, self.fault: 3, self.command: 2}
        odds = often | dict.fromkeys([self.restart, self.delete, self.locked_click], 1)
        await self.chance.choices(list(odds), list(odds.values()))[0]()


def assert_cards_are_conserved(game):
    cards = Counter(game.aside)
    for seat in game.seats:
        cards.update(seat.pile + seat.won + seat.hand + seat.wilds + seat.laid)
    assert cards == Counter(DECK * game.rules.decks)


@pytest.fixture
def hurried(monkeypatch):
    monkeypatch.setattr(database, "_LOCK_WAIT_SECONDS", 0.01)
    # SimCord would sit through a short wait for a retry in real time.
    monkeypatch.setattr("bot.ui.tables._RETRY_AFTER", (200, 300))


@pytest.mark.parametrize("seed", range(8))
async def test_whatever_happens_the_channel_stays_playable_and_the_books_balance(
    hurried, club, monkeypatch, faulty, caplog, seed
):
    chance = random.Random(seed)
    monkeypatch.setattr(seating, "new_seed", lambda: chance.randbytes(32).hex())
    mischief = Mischief(club, chance)
    for _ in range(STEPS):
        await mischief.step()
        if club.match and club.match.game:
            assert_cards_are_conserved(club.match.game)
    assert "Unexpected error" not in caplog.text

    club.env.backend.faults.clear()
    if club.match:
        await club.slash(club.alice, "war table")
        assert labels(club.table)
    for person in mischief.people:
        if club.match and club.match.game and club.match.seat_of(person.id) is not None:
            await club.click(person, "Play to the end")
    if club.match:
        assert club.match.game is None
        await club.wait(301)
    await club.duel()
    await club.both("Play to the end")
    assert club.over

    hall, played = club.env.bot.hall, Counter()
    for (match_id,) in club.sql("SELECT id FROM matches WHERE snapshot IS NOT NULL"):
        match = await hall.find(match_id, club.guild.id)
        assert_cards_are_conserved(match.game)
        assert isinstance((await records.verify(hall, match))[1], Verified)
        people = [player.name for player in match.players if not player.computer]
        played.update(people if len(people) > 1 else [])
    board = text_of((await club.slash(club.carol, "leaderboard")).response).splitlines()[1:-1]
    games = {
        line.split()[1]: sum(int(word) for word in line.split() if word.isdigit()) for line in board
    }
    assert games == played
