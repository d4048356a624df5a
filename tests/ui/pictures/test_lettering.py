"""Names in pictures: as they are written, and never a box or a blank."""

import pytest

from bot.engine.game import deal
from bot.engine.rules import Rules
from bot.engine.view import view
from bot.tables.pictures.table import table_scene
from bot.ui.pictures import draw, fonts, lettering, names
from bot.ui.pictures.names import drawable
from bot.ui.pictures.palette import PAPER

PACKAGED = ["Zoë Ångström", "Łukasz Weiß", "Đặng Thị Hương", "İpek Şahin", "Ωμέγα", "Наташа Їжак"]
FROM_NOTO = ["[BR] 山田", "[BR] 田中", "さくら", "김민준", "张伟", "陳美玲", "محمد علي", "דוד"]
FROM_NOTO += ["สมชาย", "प्रिया", "🔥Kai🔥", "👨\u200d👩\u200d👧"]


@pytest.fixture
def noto():
    if missing := fonts.missing_scripts():
        pytest.skip(f"this machine has no Noto fonts for {', '.join(missing)}")


@pytest.fixture
def bare(monkeypatch):
    """A machine with no fonts of its own."""

    def forget():
        for remembered in (fonts.face_for, drawable, names._start, lettering.sprite):
            remembered.cache_clear()

    monkeypatch.setattr(fonts, "_installed", dict)
    forget()
    yield
    forget()


def picture(*seated):
    return draw(table_scene(view(deal(Rules(), len(seated), "seed")), seated))


def pixels(name):
    return lettering.sprite(name, 28, 400, PAPER).mask


def test_latin_greek_and_cyrillic_need_no_font_from_the_host(bare):
    assert [drawable(name) for name in PACKAGED] == PACKAGED
    assert {"Japanese", "Arabic", "emoji"} <= set(fonts.missing_scripts())


def test_every_other_script_is_written_whole_and_no_two_names_look_alike(noto):
    assert [drawable(name) for name in FROM_NOTO] == FROM_NOTO
    assert len({pixels(name).tobytes() for name in FROM_NOTO}) == len(FROM_NOTO)
    assert names.illegible(FROM_NOTO) == []


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("\N{MATHEMATICAL BOLD CAPITAL A}\N{MATHEMATICAL FRAKTUR SMALL C}e", "Ace"),
        ("\N{FULLWIDTH LATIN CAPITAL LETTER K}\N{CIRCLED LATIN SMALL LETTER A}i", "Kai"),
        ("\N{LATIN LETTER SMALL CAPITAL K}\N{NEGATIVE SQUARED LATIN CAPITAL LETTER O}", "KO"),
        ("a\x00\u202eb\nc", "ab c"),
        ("x\u0300\u0301\u0302\u0303\u0304y", "xy"),
    ],
)
def test_fancy_alphabets_and_decoration_fold_to_plain_letters(name, drawn):
    assert drawable(name) == drawn


def test_letters_that_no_font_has_leave_neither_a_box_nor_a_blank_plate(bare):
    assert (drawable("Ken 山田"), drawable("山田")) == ("Ken …", "")
    letters = {letter for code in range(0, 0x3100, 3) for letter in drawable(f"a{chr(code)}a")}
    assert all(fonts.has(fonts.packaged(), letter) for letter in letters)
    assert not fonts.has(fonts.packaged(), "山")
    assert picture("山田", "Bob") == picture("\u3164", "Bob") != picture("Bob", "Bob")
    assert names.illegible(["山田", "Bob", "[BR] 山田"]) == [0, 2]


def test_arabic_is_joined_and_runs_from_right_to_left(noto):
    assert pixels("سسس").width < 2.7 * pixels("س").width
    letters = names.clusters("דוד 12 ab")
    assert lettering._runs(letters, "sc")[-1].text.startswith("דוד")


@pytest.mark.parametrize("letter", ["W", "山", "م", "🎉", "ดี"])
def test_a_long_name_is_cut_to_its_room(noto, letter):
    assert 60 < lettering.sprite(drawable(letter * 32), 28, 120, PAPER).mask.width <= 124
