"""What other features may take part in."""

from ..core.hooks import Hook

check_speaker = Hook[[str], None]()
"""A player asks to say something, or whether they may. A listener may refuse."""
