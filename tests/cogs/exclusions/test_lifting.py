"""Who may lift an exclusion."""

from tests.cogs.exclusions.test_exclusions import exclude
from tests.support.club import said


async def test_someone_who_has_lost_manage_server_since_asking_cannot_lift_one(club):
    await club.beat(club.alice, club.bob)
    await exclude(club, club.alice)
    asked = await club.slash(club.admin, "war-admin exclude", player=club.alice, off=True)
    for role in club.env.backend.get_guild(club.guild.id).roles.values():
        if role.name == club.admin.name:
            role.permissions = 0
    assert "Manage Server" in said(await club.click(club.admin, "Lift exclusion", asked.response))
    assert "Alice" not in await club.board()
