from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class AboutSettings:
    contact: str | None = None
    about: str = ""
    """The operator's own words. A blank line parts paragraphs."""
