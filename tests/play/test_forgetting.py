"""/forget-me, as far as the disk and the operator."""

from bot.storage import forget_requests
from tests.support import phases
from tests.support.club import open_club


async def test_it_names_the_operator_and_leaves_the_name_in_no_file(tmp_path, monkeypatch):
    contact = "@everyone <@1> war_admin@example.org"
    settings = {"database": str(tmp_path / "war.db"), "pictures": False, "contact": contact}
    async with open_club(monkeypatch, **settings) as club:
        await phases.summary(club)
        await phases.war(club)
        question = (await club.slash(club.alice, "forget-me")).response
        assert f"`{contact}`" in question.content
        await club.click(club.alice, "Forget me", question)
        assert set(club.pinged()) == {club.bob.id}  # By the challenges.
        saved = b"".join(file.read_bytes() for file in tmp_path.glob("war.db*"))
        assert b"Bob" in saved
        assert b"Alice" not in saved


async def test_a_request_that_comes_too_late_for_the_match_still_takes_its_result(club):
    await club.duel()
    request = forget_requests.Request(club.alice.id, club.guild.id, club.match.id)
    await club.both("Play to the end")
    for key in (request.key, "forget me", f"forget {10**19 - 1} 1 X"):  # The others are damage.
        club.sql("INSERT INTO notes VALUES (?, '')", key)
    await club.restart()
    await club.wait(1)
    assert club.traces_of(club.alice) == []
    assert "Bob" in await club.board()
