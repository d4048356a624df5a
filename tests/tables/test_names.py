"""Awkward names stay plain text, and the largest match stays inside Discord's limits."""

import re

import pytest
from markdown_it import MarkdownIt

from bot.engine import policies
from bot.ui.frames.text import plain
from tests.support.club import labels
from tests.tables.test_failures import deny

AWKWARD = [
    "_a_",
    "||x||",
    "[b](http://e.x)",
    "@everyone",
    "<@123456789012345678>",
    "`x`**y**~~z~~\\",
    "# big",
    "- item",
    "1. item",
    "> quote",
    ":fire: discord.gg/x",
    "\u202eعربي",
    "🎉" * 32,
]
MARKUP = re.compile(r"@everyone|<@\d|://|(?<!\\)\|\||:\w+:|discord\.gg|\u202e")


@pytest.mark.parametrize("name", AWKWARD)
def test_an_escaped_name_reads_as_itself_and_as_nothing_else(name):
    parsed = MarkdownIt().enable("strikethrough").parse(plain(name))
    assert [token.type for token in parsed] == ["paragraph_open", "inline", "paragraph_close"]
    (token,) = parsed[1].children
    assert re.sub("[\u200b\u2068\u2069]", "", token.content) == name.replace("\u202e", "")
    assert not MARKUP.search(plain(name))


def test_right_to_left_text_cannot_reorder_its_neighbours():
    assert plain("عربي") == "\u2068عربي\u2069"


def strings_in(value):
    if isinstance(value, dict):
        value = [item for key, item in value.items() if key != "attachments"]
    return (
        [value]
        if isinstance(value, str)
        else [s for i in value if isinstance(i, str | dict | list) for s in strings_in(i)]
    )


@pytest.mark.parametrize("name", AWKWARD)
async def test_a_name_is_escaped_in_every_message_and_pings_nobody(pictured, name):
    club = pictured
    club.alice = club.member(name)
    mark = club.mark
    await club.duel("7S 2S 3S 4S", "7H AH 9H", holding=("KS", ""))
    await club.both("Flip", times=2)
    await club.play_card(club.alice, "K♠")
    await club.click(club.alice, "Rematch")
    await club.slash(club.admin, "war-admin end")
    await club.lobby([club.alice, club.bob], mode="hand")
    await club.click(club.bob, "Play to the end")
    await club.play_card(club.alice, "3♠", "My hand")
    await club.board()
    for player in (club.alice, club.bob):
        await club.slash(player, "stats")

    said = "\n".join(strings_in([call.json for call in club.calls_since(mark)]))
    assert said.count(plain(name)) > 20
    assert name not in said.replace(plain(name), "")
    assert set(club.pinged()) == {club.bob.id}


@pytest.mark.parametrize("letter", ["_", "🎉"])
@pytest.mark.parametrize("embeds", [True, False])
async def test_eight_long_names_in_a_triple_war_with_sixes_fit(
    pictured, monkeypatch, letter, embeds
):
    """SimCord refuses whatever Discord would, and a refused edit would leave the table behind."""
    club = pictured
    deny(club, embed_links=not embeds)
    monkeypatch.setattr(policies, "stake", lambda state: (5, 6))
    war = " 10C" * 5
    club.stack(
        *(f"10S{war} 10H{war} 10D{war} {top}S 2S" for top in range(2, 10)), holding=["JS QS KS"] * 8
    )
    players = [club.member(letter * 31 + str(seat)) for seat in range(8)]
    await club.lobby(players, face_down="die", rounds=1)
    for _ in range(4):
        for player in players:
            await club.click(player, "Flip")
    for player, card in zip(players, ["J♠", "Q♠", "K♠"], strict=False):
        await club.play_card(player, card)
    assert "answered with a wild K♠" in club.text
    while not club.over:
        await club.click(players.pop(), labels(club.table)[0])
    if embeds:
        assert "Triple war" in club.text
        assert sum(map(len, club.table.embeds)) <= 6_000
    assert "wins!" in club.text
    assert not any(metric.samples for metric in club.env.bot.metrics.discord_errors.collect())


async def test_every_summary_of_eight_long_names_arrives(club):
    players = [club.member("_" * 32) for _ in range(8)]
    for seed in (0, 16, 31):  # The last two end in wars that are too long to tell whole.
        club.seed(seed)
        await club.lobby(players, ties="all", rounds=10)
        for player in players:
            await club.click(player, "Play to the end")
        assert club.over
