"""Which lines a phone is given when not all of them fit."""

from bot.ui.frames import phone

LONG = "x" * 50


def test_spare_lines_go_in_their_order_and_only_until_the_rest_fit():
    lines = [LONG, "a", "b"]
    assert [phone.shed(lines, ["c", "b", "a"], room) for room in (4, 3, 1)] == [
        lines,
        [LONG, "a"],
        [LONG],
    ]


def test_the_first_form_that_wraps_least_is_taken():
    assert phone.tidiest([[LONG], ["a\nb"], ["c"]]) == ["a\nb"]


def test_wide_letters_take_more_room_and_markup_takes_none():
    assert phone.tidiest([["王" * 21], ["ж" * 40], [f"**{'x' * 40}**"]])[0].startswith("**")
