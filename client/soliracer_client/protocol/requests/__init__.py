"""What a client may ask, a module for each feature."""

# ruff: noqa: F403

from .cups import *
from .house_bots import *
from .leagues import *
from .players import *
from .races import *
from .results import *
