"""What a tournament's steps ask of the database and of Discord, counted."""

import pytest
from sqlalchemy import Engine, event

from tests.support.knockout import Knockout


@pytest.fixture
def statements():
    seen = []

    def note(connection, cursor, statement, *_):
        seen.append(statement)

    event.listen(Engine, "before_cursor_execute", note)
    yield seen
    event.remove(Engine, "before_cursor_execute", note)


def reads(statements):
    return [each for each in statements if "FROM entrants" in each or "FROM verdicts" in each]


async def test_a_result_reads_its_tournament_once_in_one_statement(club, statements):
    knockout = await Knockout(club, 4).start(mode="classic")
    thread, (loser, _) = knockout.tables()[0]
    asked = (await club.slash(loser, "war resign", thread)).response
    statements.clear()
    await club.click(loser, "Resign", asked)
    assert "awaits an opponent" in knockout.text
    assert len(reads(statements)) == 1


async def test_withdrawing_from_a_match_reads_it_to_leave_and_then_to_move_on(club, statements):
    knockout = await Knockout(club, 4).start(mode="classic")
    asked = (await club.click(club.alice, "Withdraw", knockout.message)).response
    statements.clear()
    await club.click(club.alice, "Withdraw", asked)
    assert "by walkover against Alice" in knockout.text
    assert len(reads(statements)) == 2


async def test_a_start_links_its_threads_in_one_edit_and_seeks_each_match_once(
    club, statements, monkeypatch
):
    monkeypatch.setattr("cogs.tournaments.runner._FOR_THREADS", 600)  # However slow the machine.
    knockout = await Knockout(club, 8).sign_up(mode="classic")
    mark = club.mark
    statements.clear()
    await club.click(club.admin, "Start", knockout.message)
    assert all(f"<#{thread.id}>" in knockout.text for thread in club.threads())
    assert [call.method for call in club.calls_since(mark)].count("PATCH") == 1
    assert sum("FROM matches" in each for each in statements) == len(knockout.tables()) == 4
