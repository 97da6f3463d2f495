"""The `master` bot, the strongest that is built in."""

from ..expert import Expert


class Master(Expert):
    """Plays as `expert` does."""
