"""An HTTP request, as a feature's route sees it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeVar

from ..core.peer import Visitor
from ..core.refusal import Refusal
from ..core.site import Site

T = TypeVar("T")


class Call(NamedTuple):
    site: Site
    who: Visitor
    query: Mapping[str, str]
    public_url: str | None = None
    """As a `Peer` has it."""
    headers: Mapping[str, str] = {}
    """Only a POST has them, and cookies."""
    cookies: Mapping[str, str] = {}

    def choice(self, name: str, choices: Sequence[T]) -> T:
        """The first choice is the default."""
        given = self.query.get(name, str(choices[0])).strip().lower()
        for choice in choices:
            if choice == given:
                return choice
        raise Refusal(
            "bad_message",
            "not_a_choice",
            "The {name} is one of {choices}.",
            name=name,
            choices=[str(choice) for choice in choices],
        )
