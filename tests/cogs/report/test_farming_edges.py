"""The least that marks a pair as farmers."""

import pytest

from cogs.report.figures import Pair


@pytest.mark.parametrize(
    ("matches", "won", "short", "marked"),
    [(10, 8, 5, True), (10, 7, 5, False), (10, 8, 4, False), (5, 4, 3, True), (4, 4, 4, False)],
)
def test_it_takes_five_matches_four_fifths_won_by_one_and_half_of_them_short(
    matches, won, short, marked
):
    for wins in [(won, matches - won), (matches - won, won)]:
        assert Pair(matches, *wins, short=short).looks_farmed == marked
