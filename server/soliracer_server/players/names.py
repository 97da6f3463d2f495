"""Names and other text that people type, in any script."""

import unicodedata

from ..core import limits
from ..core.refusal import Refusal

# PRECIS refuses these, but emoji, flags and several scripts are ordinarily typed with them.
_DECORATIONS = dict.fromkeys(
    (
        0x200C,
        0x200D,
        0x0640,
        0x00B7,
        0x30FB,
        0x05F3,
        0x05F4,
        0x0375,
        *range(0xFE00, 0xFE10),
        *range(0xE0020, 0xE01F0),
    )
)
# Copying, pasting and dictating bring these along unseen.
_STRAYS = dict.fromkeys(
    (
        *(0xFEFF, 0xFFFC, 0x00AD, 0x061C, 0x200B, 0x200E, 0x200F),
        *range(0x202A, 0x202D),
        *range(0x2060, 0x206A),
    )
)
_OVERRIDES = "\u202d\u202e"
# Letters and symbols by their category, which are drawn as nothing.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0\U0001d159"


def clean_name(name: str) -> str:
    """A player's name tells people apart, so it follows PRECIS too."""
    from precis_i18n import get_profile

    name = clean_title(name, "A name", limits.NAME_LENGTH)
    letters = "".join(char for char in name.translate(_DECORATIONS) if not _is_new_emoji(char))
    try:
        get_profile("FreeFormClass").enforce(letters)
    except UnicodeEncodeError as error:
        char = error.object[error.start]
        raise Refusal(
            "bad_message",
            "unfit_for_a_name",
            "A name cannot hold {character} there.",
            character=_code_point(char),
        ) from None
    return name


def clean_title(text: str, what: str, longest: int) -> str:
    """Any line of ordinary text. `what` begins the refusal's sentence."""
    text = unicodedata.normalize("NFC", text.translate(_STRAYS).strip())
    if not 1 <= len(text) <= longest:
        raise Refusal(
            "bad_message",
            "text_length",
            "{what} has 1 to {longest} characters, not {length}.",
            what=what,
            longest=longest,
            length=len(text),
        )
    for char in text:
        if unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") or char in _OVERRIDES:
            raise Refusal(
                "bad_message",
                "control_character",
                "{what} cannot hold a control or invisible character ({character}).",
                what=what,
                character=_code_point(char),
            )
    if not any(map(_can_be_seen, text)):
        raise Refusal(
            "bad_message", "blank_text", "{what} needs a character that can be seen.", what=what
        )
    return text


def _code_point(char: str) -> str:
    return f"U+{ord(char):04X}"


def _can_be_seen(char: str) -> bool:
    return (unicodedata.category(char)[0] in "LNPS" and char not in _BLANKS) or _is_new_emoji(char)


def _is_new_emoji(char: str) -> bool:
    """Phones learn of new emoji before Python does."""
    return 0x1F300 <= ord(char) <= 0x1FAFF and unicodedata.category(char) == "Cn"
