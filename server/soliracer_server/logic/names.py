"""Names that people choose, in any script."""

import unicodedata

from precis_i18n import get_profile

from .. import limits
from ..refusal import Refusal

_FREEFORM = get_profile("FreeFormClass")
# PRECIS refuses these, but emoji, flags, Persian and Japanese are ordinarily typed with them.
_DECORATIONS = dict.fromkeys(
    (0x200C, 0x200D, 0x0640, 0x00B7, 0x30FB, *range(0xFE00, 0xFE10), *range(0xE0020, 0xE01F0))
)
# Copying and pasting brings these along unseen.
_STRAYS = dict.fromkeys((0xFEFF, 0x200B, 0x200E, 0x200F))


def clean_name(name: str) -> str:
    return _clean(name, "A name", limits.NAME_LENGTH)


def clean_league_name(name: str) -> str:
    return _clean(name, "A league's name", limits.LEAGUE_NAME_LENGTH)


def _clean(name: str, what: str, longest: int) -> str:
    name = unicodedata.normalize("NFC", name.translate(_STRAYS).strip())
    if not 1 <= len(name) <= longest:
        raise Refusal("bad_message", f"{what} has 1 to {longest} characters, not {len(name)}.")
    letters = name.translate(_DECORATIONS)
    try:
        _FREEFORM.enforce("".join(char for char in letters if not _is_new_emoji(char)))
    except UnicodeEncodeError as error:
        char = error.object[error.start]
        raise Refusal(
            "bad_message",
            f"{what} cannot hold a control or invisible character (U+{ord(char):04X}).",
        ) from None
    if all(unicodedata.category(char)[0] in "ZM" or char == "\u2800" for char in letters):
        raise Refusal("bad_message", f"{what} needs a character that can be seen.")
    return name


def _is_new_emoji(char: str) -> bool:
    """Phones learn of new emoji before Python does."""
    return 0x1F300 <= ord(char) <= 0x1FAFF and unicodedata.category(char) == "Cn"
