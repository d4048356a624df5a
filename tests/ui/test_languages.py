"""The catalogue, and that what players read goes through it."""

import re

import pytest
from babel.messages import pofile

from bot.engine.modes import Mode
from bot.ui.i18n import Languages, languages
from tests.support import catalogue, phases
from tests.support.club import labels, open_club
from tests.support.rule_pages import read_rules

ENGLISH = languages.CATALOGUES / "en.po"


def test_the_english_catalogue_holds_every_message_of_the_source():
    assert ENGLISH.read_text(encoding="utf-8") == catalogue.english(), "run `make catalogue`"


def translate(folder, name, locale, words):
    with ENGLISH.open("rb") as file:
        messages = pofile.read_po(file)
    messages.locale = locale
    messages._num_plurals = messages._plural_expr = None
    messages.fuzzy = False
    for message in filter(lambda message: message.id, list(messages)):
        if message.pluralizable:
            forms = range(messages.num_plurals)
            message.string = tuple(words(message.id[min(form, 1)], form) for form in forms)
        else:
            message.string = words(message.id, 0)
    with (folder / f"{name}.po").open("wb") as file:
        pofile.write_po(file, messages)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "en.po").write_bytes(ENGLISH.read_bytes())
    monkeypatch.setattr(languages, "CATALOGUES", tmp_path)
    return tmp_path


def test_a_language_has_its_own_plurals_numbers_and_lists(folder):
    translate(folder, "pl", "pl", lambda text, form: f"{text} [{form}]")
    t = Languages().find("pl")
    forms = [t.plural("{count} card", "{count} cards", count) for count in (1, 22, 25_000)]
    assert forms == ["1 card [0]", "22 cards [1]", "25\N{NO-BREAK SPACE}000 cards [2]"]
    assert t.listed("ABC") == "A, B i C"
    assert t("Not in the catalogue, {name}", name="{x}") == "Not in the catalogue, {x}"
    assert Languages().find("de") is None


async def test_a_new_translation_is_synced_and_names_stay_english(folder, monkeypatch):
    async with open_club(monkeypatch, database=str(folder / "war.db")) as club:
        translate(folder, "de", "de", lambda text, _: f"»{text}")
        mark = club.mark
        await club.restart()
        (put,) = [call.json for call in club.calls_since(mark) if call.method == "PUT"]
    war = next(command for command in put if command["name"] == "war")
    play = next(option for option in war["options"] if option["name"] == "play")
    mode = next(option for option in play["options"] if option["name"] == "mode")
    for described in (war, play, *play["options"]):
        assert described["description_localizations"] == {"de": f"»{described['description']}"}
        assert not described.get("name_localizations")
    assert mode["choices"][0]["name_localizations"]["de"].startswith("»Wild Card War")


def read_by_players(value, key=""):
    if isinstance(value, dict) and "label" in value:  # A menu option's value is not shown.
        return [value["label"]]
    if isinstance(value, dict):
        return [text for key, each in value.items() for text in read_by_players(each, key)]
    if isinstance(value, list):
        return [text for each in value for text in read_by_players(each)]
    shown = key in ("content", "title", "description", "name", "value", "text", "label")
    return [value] if shown and isinstance(value, str) else []


async def test_no_word_reaches_a_player_without_going_through_the_catalogue(folder, monkeypatch):
    """The pseudo-language keeps each English sentence, between marks. Buttons stay findable."""
    translate(folder, "en", "en_GB", lambda text, _: f"⟦{text}⟧")
    async with open_club(monkeypatch, database=str(folder / "war.db")) as club:
        click, mark = club.click, club.mark

        async def click_marked(who, label, message=None):
            offered = labels(message or club.table)
            return await click(who, label if label in offered else f"⟦{label}⟧", message)

        club.click = click_marked
        for phase in phases.LIVE:
            await phase(club)
            await club.slash(club.carol, "war play")
            await club.click(club.carol, labels(club.table)[0])
            await club.wait(61)
            await club.resign(club.bob)
            await club.slash(club.admin, "war-admin end")
        for mode in Mode:
            await read_rules(club, mode=mode.value)
        for command in ("leaderboard", "stats", "war verify", "forget-me", "war-admin settings"):
            await club.slash(club.admin, command)
        await club.slash(club.alice, "stats")
        texts = read_by_players([call.json for call in club.calls_since(mark)])

    assert len(texts) > 300
    for text in texts:
        while (outer := re.sub(r"⟦[^⟦⟧]*⟧", "", text)) != text:
            text = outer
        not_words = r"Alice|Bob|Carol|Ada|`[^`]*`|<[^>]*>|[JQKA][♠♥♦♣]"
        assert not re.search(r"[A-Za-z]", re.sub(not_words, "", text)), text
