"""The built-in bots, which live beside the solver."""

from soliracer_engine.bots import BOTS

__all__ = ["BOTS"]
