"""What a client may ask, a module for each feature."""

# ruff: noqa: F403

from .accounts import *
from .cups import *
from .house_bots import *
from .invitations import *
from .leagues import *
from .moderation import *
from .players import *
from .quick import *
from .races import *
from .ratings import *
from .results import *
from .reviews import *
from .talk import *
from .watching import *
from .webhooks import *
