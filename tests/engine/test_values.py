"""What recurs from match to match is in memory once."""

from dataclasses import replace

from benchmarks import stock
from bot.engine.moves import FLIP
from bot.matches import snapshot
from bot.matches.match import Player, Venue
from bot.matches.update import MatchUpdate


def played():
    people = {"players": [Player(1, "Ann"), Player(2, "Bob")], "venue": Venue(3, 4), "place": 3}
    update = MatchUpdate(replace(stock.classic(2, stock.seed(1)), id="ABCDEFGH", **people), 0)
    while update.game.rounds < 20:
        update.play(FLIP)
    return update.match


def recurring(match):
    packets = [packet for packets in match.memory.packets for packet in packets]
    assert packets
    return [*packets, *match.story.chart[1:]]


def test_matches_share_their_charts_points_and_known_cards():
    for ours, theirs in zip(recurring(played()), recurring(played()), strict=True):
        assert ours is theirs


def test_matches_that_are_read_back_share_those_and_their_rules():
    text = snapshot.encode(played())
    both = [snapshot.decode(text) for _ in range(2)]
    parts = ([*recurring(match), match.rules, match.house, match.settings] for match in both)
    for ours, theirs in zip(*parts, strict=True):
        assert ours is theirs
