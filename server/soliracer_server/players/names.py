"""Names that people choose, in any script."""

import unicodedata

from precis_i18n import get_profile

from ..core import limits
from ..core.refusal import Refusal

_FREEFORM = get_profile("FreeFormClass")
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
# Copying and pasting brings these along unseen.
_STRAYS = dict.fromkeys(
    (0xFEFF, 0x00AD, 0x061C, 0x200B, 0x200E, 0x200F, *range(0x202A, 0x202D), *range(0x2060, 0x206A))
)


def clean_name(name: str) -> str:
    return clean_title(name, "A name", limits.NAME_LENGTH)


def clean_title(name: str, what: str, longest: int) -> str:
    """`what` begins the refusal's sentence."""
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
