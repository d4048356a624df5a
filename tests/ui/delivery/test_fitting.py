"""Whatever a screen draws, the message is within Discord's limits."""

import random

import discord
import pytest

from bot.ui.delivery.fitting import message_fields, shorten
from bot.ui.frames.frame import Frame
from bot.ui.i18n import Languages

ENGLISH = Languages().english


def size(text):
    return len((text or "").encode("utf-16-le")) // 2


def any_frame(chance):
    def text():
        lines, width = chance.choice([1, 3, 40]), chance.choice([5, 80, 700])
        return "\n".join(chance.choice("a_🎉") * width for _ in range(lines))

    embeds = [discord.Embed(title=text(), description=text()) for _ in range(chance.randint(1, 3))]
    for embed in embeds:
        embed.set_footer(text=text())
        for _ in range(chance.randrange(7)):
            embed.add_field(name=text(), value=text())
    return Frame(text(), embeds)


@pytest.mark.parametrize("seed", range(40))
async def test_any_frame_is_cut_to_fit_and_is_itself_left_alone(seed):
    frame = any_frame(random.Random(seed))
    before = repr([embed.to_dict() for embed in frame.embeds])

    pieces = []
    for embed in message_fields(ENGLISH, frame, discord.Permissions.all())["embeds"]:
        pieces += [(embed.title, 256), (embed.description, 4_096), (embed.footer.text, 2_048)]
        pieces += [piece for f in embed.fields for piece in ((f.name, 256), (f.value, 1_024))]
    plain = message_fields(ENGLISH, frame, discord.Permissions.none())

    assert all(0 < size(text) <= limit for text, limit in pieces)
    assert sum(size(text) for text, _ in pieces) <= 6_000
    assert (size(plain["content"]) <= 2_000, list(plain["embeds"])) == (True, [])
    assert repr([embed.to_dict() for embed in frame.embeds]) == before


async def test_only_the_longest_piece_is_cut():
    places, war = "place\n" * 400, "layer of a war\n" * 260 + "Ann takes it."
    frame = Frame(embeds=[discord.Embed(description=text) for text in (places, war)])
    first, second = message_fields(ENGLISH, frame, discord.Permissions.all())["embeds"]
    assert first.description == places
    assert second.description.endswith("Ann takes it.")
    assert "\n…\n" in second.description


def test_lines_go_from_the_middle():
    assert shorten("one\ntwo\nthree\nfour\nfive", 15) == "one\ntwo\n…\nfive"
    assert shorten("🎉" * 9, 6) == "🎉🎉…"


@pytest.mark.parametrize(("piece", "limit"), [("title", 256), ("footer", 2_048), ("value", 1_024)])
async def test_one_piece_just_over_its_limit_is_cut_however_short_the_rest(piece, limit):
    texts = dict.fromkeys(("title", "footer", "value"), "") | {piece: "🎉" * (limit // 2 + 1)}
    embed = discord.Embed(title=texts["title"]).set_footer(text=texts["footer"])
    if texts["value"]:
        embed.add_field(name="", value=texts["value"])
    (sent,) = message_fields(ENGLISH, Frame(embeds=[embed]), discord.Permissions.all())["embeds"]
    assert (
        0 < max(map(size, [sent.title, sent.footer.text, *(f.value for f in sent.fields)])) <= limit
    )
