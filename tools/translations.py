"""Keeps locales/LANG.po in step with the source, and builds what the page loads.

python -m tools.translations update | build | check | hard-coded [PART-OF-PATH]
"""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parents[1]
LOCALES = ROOT / "locales"
BUILT = ROOT / "server/soliracer_server/web/built/locales"


def catalogue_files() -> list[Path]:
    return sorted(LOCALES.glob("*.po"))


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, locale=path.stem.replace("-", "_"), abort_invalid=True)


def write(path: Path, catalogue: Catalog) -> None:
    for message in catalogue:
        # Babel guesses these whenever it copies a message, and none of ours is Python's.
        message.flags -= {"python-format", "python-brace-format"}
    with path.open("wb") as file:
        write_po(file, catalogue, width=0, include_lineno=False, ignore_obsolete=True)


def template() -> Catalog:
    """Every message in the source."""
    from .messages import all_messages  # Every test run builds, and needs no parser for that.

    catalogue = Catalog(project="Soliracer")
    known: dict[str, str | tuple[str, str]] = {}
    for english, file, context, note in all_messages():
        key = _key(Message(english, context=context))
        if known.setdefault(key, english) != english:
            raise SystemExit(f"{file}: {english!r} would be looked up as {known[key]!r} is.")
        place = "/".join(file.parts[-2:])
        catalogue.add(
            english, locations=[(place, 0)], auto_comments=[note] if note else [], context=context
        )
    return catalogue


def update() -> None:
    source = template()
    for path in catalogue_files():
        catalogue = read(path)
        source.creation_date = catalogue.creation_date
        catalogue.update(source, no_fuzzy_matching=True, keep_user_comments=True)
        write(path, catalogue)


def _forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [text or ""] if text is None or isinstance(text, str) else list(text)


def _key(message: Message) -> str:
    """What ui/i18n.js looks the message up by."""
    english = _forms(message.id)[0]
    if not message.context:
        return english
    context, _, reason = message.context.partition(": ")
    return f"server\x04{reason}" if context == "server" else f"{message.context}\x04{english}"


def build() -> None:
    BUILT.mkdir(parents=True, exist_ok=True)
    for path in catalogue_files():
        catalogue = read(path)
        # gettext numbers the forms, and the browser names them.
        rule, order = catalogue.locale.plural_form, ("zero", "one", "two", "few", "many")
        named = [it for it in order if it in rule.tags][: catalogue.num_plurals - 1]
        messages = {
            _key(it): it.string
            for it in catalogue
            if it.id and all(_forms(it.string)) and not it.fuzzy
        }
        whole = {"plurals": [*named, "other"], "messages": messages}
        text = json.dumps(whole, ensure_ascii=False, separators=(",", ":"))
        (BUILT / f"{path.stem}.json").write_text(text, "utf-8")


def _placeholders(text: str) -> set[str]:
    return set(re.findall(r"\{(.*?)\}", text))


def faults_of(catalogue: Catalog, source: Catalog) -> Iterator[str]:
    wanted = {(it.context, tuple(_forms(it.id))) for it in source if it.id}
    for message in (*catalogue, *catalogue.obsolete.values()):
        if not message.id:
            continue
        key = message.context, tuple(_forms(message.id))
        forms, names = _forms(message.string), _placeholders(key[1][-1])
        # The form for one may spell its number out.
        spelt = {"count"} if len(forms) > 1 else set()
        if key not in wanted:
            yield f"obsolete: {message.id!r}"
        elif not all(forms):
            yield f"missing: {message.id!r}"
        elif message.fuzzy:
            yield f"fuzzy: {message.id!r}"
        elif _placeholders(forms[0]) | spelt != names | spelt or any(
            _placeholders(form) != names for form in forms[1:]
        ):
            yield f"placeholders differ: {message.id!r}"
        wanted.discard(key)
    yield from sorted(f"missing: {english[0]!r}" for _, english in wanted)


def translation_faults() -> list[str]:
    source = template()
    return [
        f"{path.name}: {fault}"
        for path in catalogue_files()
        for fault in faults_of(read(path), source)
    ]


def hard_coded_words(part_of_path: str = "") -> list[str]:
    from .messages import WEB, hard_coded, scripts

    return [
        f"{path.relative_to(WEB)}:{line}: {text}"
        for path in scripts()
        if part_of_path in path.as_posix()
        for line, text in hard_coded(path.read_text("utf-8"))
    ]


COMMANDS = {
    "update": update,
    "build": build,
    "check": lambda: translation_faults() + hard_coded_words(),
    "hard-coded": hard_coded_words,
}

if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1] not in COMMANDS:
        sys.exit(__doc__)
    sys.exit("\n".join(COMMANDS[sys.argv[1]](*sys.argv[2:]) or []) or None)
