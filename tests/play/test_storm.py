"""A few of the storms that `make soak` runs thousands of."""

import pytest

from tests.support.storm import weather


@pytest.mark.parametrize("seed", [*range(10), 12])  # In 12, someone resigns before the first card.
@pytest.mark.slow
async def test_whatever_happens_every_channel_frees_itself_and_the_books_balance(
    tmp_path, faulty, seed
):
    tally = await weather(tmp_path, seed)
    assert tally["verified"] - tally["verified in chats"] >= 2
    assert tally["verified in chats"] >= 2
