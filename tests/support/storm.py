"""A seeded mix of play, chats, tournaments, restarts, lost rights and errors, and what survives.

A test runs a few storms, and `make soak` runs many.
"""

import logging
import random
import sqlite3
from collections import Counter
from contextlib import closing, contextmanager
from copy import deepcopy

import pytest

from bot.analysis.replay import Verified
from bot.cli import simulated_chat
from bot.engine.cards import DECK
from bot.engine.modes import Mode
from bot.engine.state import Ending
from bot.matches import orders, seating, timeouts
from bot.matches.match import Order
from bot.runtime.deadlines import Deadline, Kind
from bot.storage import database
from cogs.review import verification
from tests.support.chats import DAY, TOKENS_DIE, open_chats
from tests.support.club import buttons_of
from tests.support.knockout import deny

STEPS = 75
FAULTS = [
    ("POST", "/interactions/*", 500, 0),
    ("POST", "/interactions/*", 404, 10062),
    ("*", "/webhooks/*", 401, 50027),
    ("PATCH", "*", 404, 10008),
    ("*", "/channels/*", 403, 50013),
    ("*", "*", 503, 0),
    ("*", "*", 429, 0),
    ("*", "*", 400, 200000),
    ("*", "*", 400, 400001),
]
IDLE_TIMES = {"ping_after": 15, "sit_in_after": 25, "close_after": 40}
RIGHTS = ["send_messages", "send_messages_in_threads", "create_public_threads", "embed_links"]
# Rare, so that most matches get somewhere.
ENDS_A_MATCH = {"Decline", "Cancel", "Leave", "Withdraw", "Play to the end"}
AGAIN_WITHIN = 10  # A deadline that could not be acted on is tried again this soon.


class Storm:
    def __init__(self, chats, chance):
        self.club = club = chats.club
        self.chance = chance
        self.chats = [chats.open(kind) for kind in chance.sample(list(simulated_chat.Kind), 2)]
        self.people = [club.alice, club.bob, club.carol]
        self.channels = [club.channel, club.guild.create_text_channel("second")]
        self.arena = club.guild.create_text_channel("arena")  # For tournaments.
        self.turned_a_card = set()  # Each a tournament's id and a user's.
        self.tally = Counter()
        self.seen = []  # Each match after the last step, and how it was then.

    async def play(self):
        club, pick = self.club, self.chance.choice
        options = {
            "mode": pick(list(Mode)).value,
            **pick([{"rounds": 3}, {"rounds": 12}, {"minutes": 1}]),
        }
        if opponent := pick([club.bob, club.bob, club.computer, None]):
            options["opponent"] = opponent
        await club.alice.slash(club.channel, "war play", **options)

    async def click(self, who=None):
        if self.club.match is None:
            return await self.play()
        who = who or self.chance.choice(self.people)
        return await self.click_something(who, self.club.channel)

    async def click_something(self, who, channel):
        history = channel.history(viewer=who)
        offered = [(m, b) for m in history for b in buttons_of(m) if not b.disabled][-7:]
        if offered:
            weights = [0.15 if button.label in ENDS_A_MATCH else 1 for _, button in offered]
            ((message, button),) = self.chance.choices(offered, weights)
            await who.click(message, custom_id=button.custom_id)

    async def chat(self):
        """A few clicks, after a command if nothing is being played."""
        chat, pick = self.chance.choice(self.chats), self.chance.choice
        if not chat.sql("SELECT id FROM matches WHERE live AND guild_id = ?", -chat.channel.id):
            limit = pick([{"rounds": 3}, {"rounds": 12}, {"minutes": 1}])
            await chat.alice.slash(chat.channel, "war play", mode=pick(list(Mode)).value, **limit)
            for who, label in [(chat.people[-1], "Join"), (chat.alice, "Start")]:
                await self.press(who, chat.channel, label)
        elif self.chance.random() < 0.2:
            await chat.alice.slash(chat.channel, pick(["war table", "war resign", "war play"]))
        for _ in range(self.chance.randint(1, 3)):
            await self.click_something(pick(chat.people), chat.channel)

    async def long_silence(self):
        await self.club.wait(TOKENS_DIE)

    async def crowd(self):
        """People and computers, with few enough cards that some of them go out."""
        club = self.club
        if club.match is None:
            mode = self.chance.choice(["classic", "wild", "hand"])
            await club.alice.slash(club.channel, "war play", mode=mode, **{"half-deck": True})
            clicks = [(club.bob, "Join"), (club.carol, "Join"), (club.alice, "Add computer")]
            for who, label in [*clicks, (club.alice, "Start")]:
                await self.press(who, club.channel, label)

    async def tournament(self):
        """It is opened and filled, or else somebody clicks at one of its tables."""
        club = self.club
        if not club.sql("SELECT id FROM tournaments"):
            await club.admin.slash(self.arena, "war tournament", mode="short", **{"starts-in": 1})
            for who in [*self.people, club.admin][: self.chance.randint(3, 4)]:
                await self.press(who, self.arena, "Join")
            await self.press(club.admin, self.arena, "Start")
        elif matches := [match for match in club.env.bot.core.live.matches if match.terms.summoned]:
            match = self.chance.choice(matches)
            place = next(c for c in [self.arena, *club.threads()] if c.id == match.venue.channel_id)
            for who in [*self.people, club.admin]:
                if who.id in match.user_ids and self.chance.random() < 0.8:
                    await self.press(who, place, self.chance.choice(["Flip", "Play to the end"]))

    async def press(self, who, channel, label):
        """If Discord has shown such a button."""
        buttons = [(m, b) for m in self.club.public(channel) for b in buttons_of(m)]
        for message, button in [(m, b) for m, b in buttons if b.label == label][-1:]:
            if not button.disabled:
                await who.click(message, custom_id=button.custom_id)

    async def change_rights(self):
        channel = self.chance.choice([self.arena, self.arena, self.club.channel])
        deny(self.club, channel, *self.chance.sample(RIGHTS, self.chance.randint(0, 2)))
        await self.club.env.settle()

    async def unseen_click(self):
        """Its edits are lost, which leaves stale buttons for the next click."""
        with self.club.lagging():
            await self.click()

    async def command(self):
        command = self.chance.choice(["war table", "war resign", "war play"])
        await self.chance.choice(self.people).slash(self.club.channel, command)

    async def wait(self):
        await self.club.wait(self.chance.choice([0.3, 2.5, 2.5, 16, 26, 61]))

    async def restart(self):
        self.club.env.backend.faults.clear()
        await self.club.restart(down_for=self.chance.choice([0, 5_000]))

    async def clock_step(self):
        self.club.set_host_clock(self.chance.choice([-7_200, -600, -2.5, 0, 2.5, 7_200]))

    async def fault(self):
        method, path, status, code = self.chance.choice(FAULTS)
        times = self.chance.randint(1, 2)
        self.club.env.inject_error(method, path, status=status, code=code, times=times)

    async def delete(self):
        if messages := self.club.public():
            await self.club.admin.delete(messages[-1])

    async def locked_click(self):
        with self.locked():
            await self.click()

    async def locked_wait(self):
        with self.locked():
            await self.club.wait(self.chance.choice([3, 12]))

    async def locked_click_at_a_deadline(self):
        """The click and the timer meet at the match's lock, and neither can save."""
        if match := self.club.match:
            await self.club.wait(max(timeouts.deadline(match) - self.club.now - 0.1, 0))
            self.club.env.backend.advance_clock(0.2)
        with self.locked():
            await self.click(self.club.alice)

    @contextmanager
    def locked(self):
        with closing(sqlite3.connect(self.club.config.database)) as other:
            other.execute("BEGIN IMMEDIATE")
            yield

    async def step(self):
        self.club.channel = self.chance.choices(self.channels, [3, 1])[0]
        often = {self.click: 30, self.wait: 4, self.unseen_click: 3, self.fault: 3}
        often |= {self.tournament: 8, self.chat: 14}
        sometimes = [self.command, self.clock_step, self.locked_click_at_a_deadline]
        sometimes += [self.crowd, self.change_rights]
        seldom = [self.restart, self.delete, self.locked_click, self.locked_wait]
        seldom += [self.long_silence]
        odds = often | dict.fromkeys(sometimes, 2) | dict.fromkeys(seldom, 1)
        (event,) = self.chance.choices(list(odds), list(odds.values()))
        self.tally[event.__name__] += 1
        await event()

    def check_live_matches(self):
        core, now = self.club.env.bot.core, self.club.now
        live, deadlines = core.live, core.timers.deadlines
        assert all(match == then for match, then in self.seen), "a saved match was changed"
        self.seen = [(match, deepcopy(match)) for match in live.matches]
        for match in live.matches:
            queued = deadlines.due_at(Deadline(Kind.MATCH, match.id))
            assert queued is not None, "a live match has no deadline queued"
            assert deadlines.next_at <= queued
            assert queued <= max(timeouts.deadline(match), now + AGAIN_WITHIN) + 1e-3
            longest = (
                timeouts.RESTS_AFTER
                if match.solo_id or match.venue.is_chat
                else timeouts.LAPSE_AFTER
            )
            assert queued <= now + longest + 1, "a clock step put a deadline off"
            if match.game:
                assert_cards_are_conserved(match.game)
            if match.venue.is_chat:
                assert Order.SAT_IN not in [match.players[seat].order for seat in match.people]
            elif match.game:
                assert_a_clock_runs_if_anyone_waits(match)
                self.note_who_has_played(match)

    def note_who_has_played(self, match):
        if match.terms.summoned and match.game.rounds:
            self.turned_a_card |= {(match.terms.subject, id) for id in match.user_ids}

    async def check_that_every_channel_frees_itself(self):
        club = self.club
        club.env.backend.faults.clear()
        for channel in [self.arena, *self.channels]:
            deny(club, channel)
        going = "SELECT id FROM matches WHERE live AND NOT solo_id AND guild_id > 0"
        going += " UNION SELECT id FROM tournaments"
        for _ in range(16):
            if club.sql(going):
                await club.wait(45)
        assert club.sql(going) == []
        if club.sql(unhurried := "SELECT id FROM matches WHERE live"):
            await club.wait(timeouts.RESTS_AFTER + 600)  # A late table puts its clock back.
            await club.restart(down_for=14 * DAY)
            await club.wait(5)
            assert club.sql(unhurried) == []
        for club.channel in self.channels:
            await club.duel(rounds=10)
            await club.both("Play to the end")
            assert club.over
        for chat in self.chats:
            await (chat.duel if chat.bob else chat.solo)(rounds=10)
            for who in chat.people[:2]:
                await chat.click(who, "Play to the end")
            assert chat.over

    async def check_the_books(self):
        club, played = self.club, Counter()
        live = club.env.bot.core.live
        kept = "SELECT id, guild_id FROM matches WHERE snapshot IS NOT NULL"
        for match_id, place in club.sql(kept):
            match = await live.find(match_id, place)
            assert_cards_are_conserved(match.game)
            lines = await club.env.bot.core.store.lines(match.id)
            assert isinstance((await verification.verify(match, lines))[1], Verified)
            if place == club.guild.id:
                played.update(match.players[seat].name for seat in on_the_board(match))
            self.note_who_has_played(match)
            self.tally["verified"] += 1
            self.tally["verified in chats"] += (place or 0) < 0
            self.tally["resigned before a card"] += any(not at for at, _ in match.resignations)
        titles = club.sql("SELECT tournament_id, user_id FROM titles")
        assert {*titles} <= self.turned_a_card, "a title was not played for"
        self.tally["titles"] += len(titles)
        board = (await club.board()).partition("\nYour rank")[0].splitlines()[1:-1]
        board = [line for line in board if " loss" in line]
        games = {
            line.split()[1]: sum(int(word) for word in line.split() if word.isdigit())
            for line in board
        }
        assert games == played, (board, played)


def on_the_board(match):
    """The seats that a finished match gives a win, a loss or a draw."""
    game, people = match.game, match.people
    present = [seat for seat in people if seat not in match.left_early + match.absent]
    stayed = {*present} - {seat for round, seat in match.resignations if round < 10}
    whole = game.rounds >= 10 or game.ending in (Ending.LAST_CARD, Ending.DEADLOCK)
    counted = [s for s in present if game.seats[s].resigned or (whole and len(stayed) > 1)]
    return [*match.left_early * (len(people) > 1), *counted * (len(present) > 1)]


def assert_a_clock_runs_if_anyone_waits(match):
    awaited = orders.awaited(match, match.view())
    others = [match.players[seat] for seat in match.people if seat not in awaited]
    if any(player.order is not Order.SAT_IN and not player.missed for player in others):
        clocks = [match.players[seat].awaited_since for seat in awaited]
        assert None not in clocks, "someone is kept waiting, and no clock runs"


def assert_cards_are_conserved(game):
    cards = Counter(game.aside)
    for seat in game.seats:
        cards.update(seat.pile + seat.won + seat.hand + seat.wilds + seat.laid)
    assert cards == Counter(DECK * game.rules.decks)


class Bugs(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.found = []

    def emit(self, record):
        if record.exc_info:
            self.found.append(self.format(record))


async def weather(folder, seed):
    """One storm. Raises if anything does not hold, and otherwise says how often what happened."""
    chance, bugs = random.Random(seed), Bugs()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(database, "_LOCK_WAIT_SECONDS", 0.002)
        patch.setattr(seating, "new_seed", lambda: chance.randbytes(32).hex())
        patch.setattr(logging.root, "handlers", [*logging.root.handlers, bugs])
        async with open_chats(patch, database=str(folder / "war.db"), pictures=False) as chats:
            club = chats.club
            await club.slash(club.admin, "war-admin settings", **IDLE_TIMES)
            storm = Storm(chats, chance)
            for _ in range(STEPS):
                await storm.step()
                storm.check_live_matches()
            await storm.check_that_every_channel_frees_itself()
            await storm.check_the_books()
    assert not bugs.found, bugs.found[0]
    return storm.tally
