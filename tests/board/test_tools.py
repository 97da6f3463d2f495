"""The tools that the page's source goes through."""

from babel.messages import Catalog

from tools import translations


def test_updating_a_catalogue_adds_no_format_flags(tmp_path, monkeypatch):
    source, path = Catalog(), tmp_path / "de.po"
    source.add("Join {name}")
    translations.write(path, Catalog(locale="de", fuzzy=False))
    monkeypatch.setattr(translations, "LOCALES", tmp_path)
    monkeypatch.setattr(translations, "template", lambda: source)
    translations.update()
    assert 'msgid "Join {name}"' in path.read_text()
    assert "-format" not in path.read_text()
