"""A server's own variants."""

import hashlib

import discord
import pytest

from tests.support.club import buttons_of, labels, open_club, said, text_of
from tests.support.knockout import Knockout

RULES = {"mode": "classic", "wilds": 2, "face_down": "3", "rounds": 12}
SAVE = "war-admin save-variant"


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
    await club.solo(mode="low", rounds=5)
    assert "in place of" in said(await club.confirm(club.admin, SAVE, name="v0"))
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
    busy = (await club.slash(club.alice, "war play", variant="Ours")).response
    await club.click(club.alice, "Play in a thread", busy)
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


async def with_a_board(club, name):
    await save(club, name)
    await club.duel(variant=name)
    await club.both("Play to the end")


async def asked_to_replace(club, name, **rules):
    await club.solo(**rules or {"mode": "low"})
    asked = (await club.slash(club.admin, SAVE, name=name)).response
    await club.slash(club.admin, "war-admin end")
    return asked


async def test_other_rules_under_a_used_name_are_saved_only_once_that_is_confirmed(club):
    name = "🃏" * 32
    await with_a_board(club, name)
    rules = {"mode": "high-stakes", "rounds": 1000, "minutes": 60, "decks": 2, "wilds": 3}
    asked = await asked_to_replace(club, name, **rules)
    assert "empties its board" in text_of(asked)
    assert all(len(b.custom_id) <= 100 and b.custom_id.isascii() for b in buttons_of(asked))
    assert "Alice" in await club.board(variant=name)
    await club.restart()
    await club.click(club.admin, "Replace variant", asked)
    assert ("in place of" in text_of(asked), labels(asked)) == (True, [])
    assert "Nobody is on this board" in await club.board(variant=name)
    await club.solo(variant=name)
    assert {"mode": club.match.mode, **club.match.house.chosen()} == rules


async def test_replacing_takes_manage_server_at_the_click_too(club):
    await with_a_board(club, "Ours")
    asked = await asked_to_replace(club, "Ours")
    rights = {"permissions": discord.Permissions(manage_messages=True).value}
    club.env.backend.edit_role(club.guild.id, club.guild.roles["Ada"].id, rights)
    await club.env.settle()
    assert "Manage Server" in said(await club.click(club.admin, "Replace variant", asked))
    assert "Alice" in await club.board(variant="Ours")


async def test_an_old_question_replaces_no_variant_but_the_one_that_it_asked_about(club):
    await save(club, "Ours")
    old, new = [await asked_to_replace(club, "Ours", mode=mode) for mode in ("low", "short")]
    await club.click(club.admin, "Replace variant", new)
    assert "changed or deleted" in said(await club.click(club.admin, "Replace variant", old))
    await club.solo(variant="Ours")
    assert club.match.mode == "short"


@pytest.mark.parametrize(("again", "shown"), [("İKİLİ", "İkili"), ("İKILI", "İKILI")])
async def test_the_same_rules_under_a_used_name_ask_nothing_and_keep_the_board(club, again, shown):
    await with_a_board(club, "İkili")
    assert "Saved" in await save(club, again)
    assert await suggested(club, "war play") == [shown]
    assert "Alice" in await club.board(variant="ikili")


async def test_a_name_is_found_however_it_is_capitalised_or_accented_and_by_its_label(club):
    typed_for = {
        "İkili": ["ikili", "IKILI", "İKİLİ", "ıkılı"],  # noqa: RUF001
        "Kırmızı": ["KIRMIZI", "kirmizi"],  # noqa: RUF001
        "Πόλεμος": ["ΠΟΛΕΜΟΣ"],
        "Straße": ["STRASSE"],
        "Éclair": ["eclair", "E\u0301CLAIR"],
        "Bob\u2019s \u2665\ufe0f": ["bob's \u2665"],
    }
    await club.beat(club.alice, club.bob)
    for name, spellings in typed_for.items():
        await club.slash(club.admin, SAVE, name=name)
        for typed in spellings:
            (choice,) = await club.bob.autocomplete(club.channel, "war play", "variant", typed[:4])
            assert name in await club.board(variant=typed)
            assert name in await club.board(variant=choice["name"])


async def test_names_that_differ_by_an_accent_are_two_variants(club):
    await save(club, "Bàn")
    assert "Saved." in await save(club, "Bán", mode="low")
    assert "Bán" in await club.board(variant="BÁN")
    assert "no such variant" in said(await club.slash(club.bob, "leaderboard", variant="ban"))


async def test_variants_stored_as_two_names_keep_their_boards_and_are_each_in_reach(club):
    await with_a_board(club, "İkili")
    identity = "i\u0307kili/classic/[('face_down', '3'), ('rounds', '12'), ('wilds', '2')]"
    code = hashlib.sha256(identity.encode()).hexdigest()[:12]
    assert club.sql("SELECT DISTINCT variant FROM results") == [(code,)]
    club.sql(
        "INSERT INTO variants SELECT guild_id, 'ikili', replace(definition, 'İ', 'i') FROM variants"
    )
    assert await suggested(club, "war play", "iki") == ["ikili", "İkili"]
    await club.click(club.admin, "Replace variant", await asked_to_replace(club, "ikili"))
    assert "Alice" in await club.board(variant="İkili")
    await club.slash(club.admin, "war-admin delete-variant", name="ikili")
    assert "Alice" in await club.board(variant="ikili")
    await club.click(club.admin, "Replace variant", await asked_to_replace(club, "ikili"))
    assert await suggested(club, "war play") == ["İkili"]
    await club.slash(club.admin, "war-admin delete-variant", name="ikili")
    assert club.sql("SELECT * FROM variants") == []
