"""A server's own variants."""

import discord
import pytest

from tests.support.club import open_club, said, text_of
from tests.support.knockout import Knockout

RULES = {"mode": "classic", "wilds": 2, "face_down": "3", "rounds": 12}


async def save(club, name, **rules):
    await club.solo(**rules or RULES)
    answer = said(await club.slash(club.admin, "war-admin save-variant", name=name))
    await club.slash(club.admin, "war-admin end")
    return answer


async def suggested(club, command, typed="", option="variant"):
    return [c["value"] for c in await club.admin.autocomplete(club.channel, command, option, typed)]


async def test_it_is_saved_played_named_and_ranked(either_database, monkeypatch):
    async with open_club(monkeypatch, database=either_database, pictures=False) as club:
        answer = await save(club, "  Friday   Night ")
        assert "usually takes 12 rounds" in answer
        assert "⚠️" not in answer
        await club.slash(club.admin, "war-admin settings", pickup="won-pile")
        await club.restart()
        for command in ("war play", "war tournament", "leaderboard"):
            assert await suggested(club, command, "NIGHT") == ["Friday Night"]
        await club.beat(club.carol, club.bob)
        monkeypatch.undo()
        await club.duel(variant="friday night")
        rules = club.match.rules
        assert (rules.wilds, rules.face_down, rules.rounds, rules.pickup) == (
            2,
            "3",
            12,
            "shuffled",
        )
        assert club.table.embeds[0].footer.text.startswith("Friday Night · ")
        await club.both("Play to the end")
        await club.click(club.alice, "Rematch")
        assert "Friday Night" in club.table.embeds[0].title
        board = await club.board(variant="Friday Night")
        assert ("Alice" in board, "Carol" in board, "Friday Night" in board) == (True, False, True)

        await club.slash(club.admin, "war-admin delete-variant", name="FRIDAY NIGHT")
        assert await suggested(club, "war-admin delete-variant", option="name") == []
        assert "no such variant" in said(
            await club.slash(club.bob, "leaderboard", variant="friday night")
        )


async def test_the_latest_finished_match_will_do_and_none_is_refused(club):
    assert "had none" in said(await club.slash(club.admin, "war-admin save-variant", name="x"))
    await club.beat(club.alice, club.bob, mode="short")
    assert "half the cards" in said(
        await club.slash(club.admin, "war-admin save-variant", name="x")
    )


async def test_games_that_rarely_end_get_a_warning(club):
    assert "rarely end" in await save(club, "Endless", mode="hand", rounds=0, decks=2)


async def test_with_a_rule_changed_it_is_no_longer_the_variant(club):
    await save(club, "Ours")
    assert "own mode" in said(await club.solo(variant="Ours", mode="hand"))
    await club.solo(variant="Ours", rounds=1)
    assert (club.match.rules.wilds, "Ours" in club.text) == (2, False)


async def test_a_server_keeps_25_and_a_name_used_again_replaces_its_rules_and_its_board(club):
    await save(club, "V0")
    await club.duel(variant="V0")
    await club.both("Play to the end")
    for number in range(1, 26):
        answer = said(await club.slash(club.admin, "war-admin save-variant", name=f"V{number}"))
    assert "25 variants at most" in answer
    assert "in place of" in await save(club, "v0", mode="low", rounds=5)
    assert len(await suggested(club, "war play")) == 25
    assert "Nobody is on this board" in await club.board(variant="V0")


@pytest.mark.parametrize("name", [" ", "\u200b", "x" * 33, "a\x00b"])
async def test_a_name_that_cannot_be_shown_is_refused(club, name):
    assert "1 to 32 characters" in await save(club, name)


async def test_its_name_stays_text_everywhere_even_without_embeds(club):
    name = "**[a](https://b.c)** @everyone"
    await save(club, name)
    await club.slash(club.alice, "war play", variant=name)
    assert "https:\u200b" in club.table.embeds[0].title
    await club.slash(club.admin, "war-admin end")
    denied = {club.guild.default_role: discord.PermissionOverwrite(embed_links=False)}
    club.channel = club.guild.create_text_channel("plain", overwrites=denied)
    await club.solo(variant=name)
    assert not any(raw in club.table.content for raw in ("@everyone", "https://", "[a]"))


async def test_it_goes_into_a_thread_and_into_a_tournament(club):
    await save(club, "Ours")
    knockout = await Knockout(club, 3).start(variant="Ours")
    champion = await knockout.play_out()
    assert champion.name in await club.board(by="titles", variant="Ours")
    assert champion.name not in await club.board(by="titles", mode="hand")
    await club.slash(club.bob, "war play")
    await club.click(club.alice, "Play in a thread", (await club.solo(variant="Ours")).response)
    assert "Ours" in text_of(club.table_in(club.threads()[-1]))


async def test_another_server_sees_none_and_a_damaged_one_is_left_out(club):
    await save(club, "One")
    await save(club, "Two")
    club.sql("UPDATE variants SET definition = replace(definition, '12', '-1') WHERE key = 'one'")
    assert await suggested(club, "war play") == ["Two"]
    elsewhere = club.env.create_guild("Elsewhere")
    zoe, there = club.member("Zoe", elsewhere), elsewhere.create_text_channel("cards")
    await club.env.settle()
    assert "no such variant" in said(await club.slash(zoe, "war play", there, variant="Two"))


async def test_a_name_that_draws_nothing_is_refused(club):
    await club.solo()
    for name in ("\u3164", "\u2800\u2800", "\uffa0", "\u200b", "\U0001d159"):
        answer = await club.slash(club.admin, "war-admin save-variant", name=name)
        assert "can be seen" in said(answer)
