"""The `master` bot, the strongest that is built in. docs/strength.md says how it plays."""

from .player import Master

__all__ = ["Master"]
