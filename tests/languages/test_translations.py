"""Every word that a player reads is translated, and the checks that say so can fail."""

import json
import re
from io import BytesIO

import pytest
from babel.messages import Catalog
from babel.messages.pofile import read_po

from tools import translations
from tools.messages import WEB, hard_coded, page_messages


@pytest.mark.slow
def test_every_message_is_translated_into_every_language():
    faults = translations.translation_faults()
    assert not faults, "\n".join(["See docs/languages.md.", *faults])


@pytest.mark.slow
def test_the_page_has_no_hard_coded_words():
    faults = translations.hard_coded_words()
    assert not faults, "\n".join(["See docs/languages.md.", *faults])


def test_each_catalogue_is_built_with_its_plural_forms():
    built = {path.stem: json.loads(path.read_bytes()) for path in WEB.glob("built/locales/*")}
    assert {language: it["plurals"] for language, it in built.items()} == {
        "de": ["one", "other"],
        "es": ["one", "many", "other"],
        "fr": ["one", "many", "other"],
        "pt-BR": ["one", "many", "other"],
        "ja": ["other"],
    }
    assert built["de"]["messages"]["{count} card"] == ["{count} Karte", "{count} Karten"]


def test_each_kind_of_fault_in_a_catalogue_is_found():
    source = Catalog()
    for english in ("Sound", "New", "Empty", "Unsure", "Hi {name}", ("a card", "{count} cards")):
        source.add(english)
    catalogue = """
        msgid "Sound"
        msgstr "Gut"
        msgid "Empty"
        msgstr ""
        #, fuzzy
        msgid "Unsure"
        msgstr "Unsicher"
        msgid "Hi {name}"
        msgstr "Hallo {Name}"
        msgid "a card"
        msgid_plural "{count} cards"
        msgstr[0] "eine Karte"
        msgstr[1] "Karten"
        msgid "Gone"
        msgstr "Weg"
    """
    catalogue = read_po(BytesIO(re.sub(r"\n +", "\n", catalogue).encode()), locale="de")
    assert list(translations.faults_of(catalogue, source)) == [
        "missing: 'Empty'",
        "fuzzy: 'Unsure'",
        "placeholders differ: 'Hi {name}'",
        "placeholders differ: ('a card', '{count} cards')",
        "obsolete: 'Gone'",
        "missing: 'New'",
    ]


@pytest.mark.parametrize(
    ("code", "count"),
    [
        ('button("Join", join)', 1),
        ('h("span", "tag", "bot")', 1),
        ('h("a", { title: late ? "late" : t("early") })', 1),
        ("toast(`${name} has left`)", 1),
        ('toast(`${t("Left")} ${late ? "too late" : ""}`)', 1),
        ("t(`${name} has left`)", 1),
        ('t(late ? "a" : "b")', 1),
        ('h("div", "stack tight", t("Join {name}", { name: t("Guest") }))', 0),
        ('button(label, join, "small primary", { role: "tab" })', 0),
        ('if (key === "Enter") go(`/r/${code}`)', 0),
        ('log("Not for players"); // untranslated', 0),
    ],
)
def test_words_are_told_from_other_literals(code, count):
    assert len(list(hard_coded(code))) == count


def test_messages_are_found_inside_others_and_inside_templates():
    code = """// Translators: A verb.
        `${tContext("button", "Draw", { n: tCount("one", 'many \\u2660', 2) })}`"""
    found = [(it.context, it.english, it.note) for it in page_messages(WEB, code)]
    assert found == [("button", "Draw", "A verb."), (None, ("one", "many ♠"), None)]
