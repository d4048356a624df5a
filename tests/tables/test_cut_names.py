"""Wherever a user's text is shortened, a flag, a family or an accent is kept or dropped whole."""

import pytest

from bot.ui.delivery.fitting import shorten
from bot.ui.frames import text
from bot.ui.i18n import Languages
from bot.ui.pictures.names import drawable
from tests.cogs.game.test_threads import turned_away
from tests.cogs.variants.test_variants import save
from tests.support.club import text_of
from tests.support.knockout import Knockout
from tests.tables.test_names import strings_in

ENGLISH = Languages().english
CLUSTERS = ["🇧🇷", "👨‍👩‍👧", "👍🏽", "❤️", "q\u0301", "कि", "\u1112\u1161\u11ab"]
# Each way to shorten a name, and the most characters that it may leave.
CUTS = {
    "in a message": (text.plain, 32),
    "in a list": (lambda name: text.raw_distinct(ENGLISH, [name])[0], 32),
    "in a bracket": (lambda name: text.raw_distinct(ENGLISH, [name], 16)[0], 16),
    "beside its twin": (lambda name: text.raw_distinct(ENGLISH, [name, name])[1], 32),
    "to fit Discord": (lambda name: shorten(name, 30), 30),
}


@pytest.mark.parametrize("cluster", CLUSTERS)
@pytest.mark.parametrize("place", CUTS)
def test_a_name_is_cut_between_whole_letters(place, cluster):
    cut, longest = CUTS[place]
    for before in range(1, 35):
        kept = cut("a" * before + cluster * 20)
        assert longest // 2 <= len(kept) <= longest
        assert kept.replace(cluster, "").lstrip("a") in ("", "…", " (2)")


def test_a_picture_gets_a_whole_flag_or_none_of_it():
    for before in range(28, 34):
        assert drawable("a" * before + "🇧🇷" * 5).replace("🇧🇷", "").strip("a…") == ""


def test_a_letter_with_more_marks_than_there_is_room_for_is_kept_bare():
    assert text.raw_distinct(ENGLISH, ["Z" + "\u0301" * 20 + "oe"], 16) == ["Z…"]


async def test_a_tournament_shows_no_half_of_a_flag(club):
    club.alice = club.member("Captain Banana🇧🇷!")
    await Knockout(club, 4).start()
    said = "\n".join(strings_in([call.json for call in club.calls_since(0) if call.json]))
    assert "Captain Banana…" in said
    assert "🇧" not in said.replace("🇧🇷", "")


async def test_the_second_of_two_equal_names_loses_its_flag_whole(club):
    club.alice, club.bob = (club.member("a" * 27 + "🇧🇷") for _ in range(2))
    await club.duel("7S 2S", "8H 3H")
    assert "a" * 27 + " (2)" in text_of(club.table)


@pytest.mark.parametrize("letters", [24, 27])
async def test_the_name_of_a_thread_ends_before_a_flag_that_does_not_fit(club, letters):
    await save(club, "v" * 32)
    club.alice, club.bob = club.member("a" * 32), club.member("b" * letters + "🇧🇷!!")
    busy = await turned_away(club, opponent=club.bob, variant="v" * 32)
    await club.click(club.alice, "Play in a thread", busy)
    (thread,) = club.threads()
    assert thread.name == f"{'v' * 32} · {'a' * 32} and {'b' * letters}…"
