"""/forget-me, as far as the disk and the operator."""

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
