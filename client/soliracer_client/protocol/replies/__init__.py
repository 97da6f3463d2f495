"""What the server sends, a module for each feature. A reply has its request's `id`."""

# ruff: noqa: F403

from .accounts import *
from .cups import *
from .general import *
from .invitations import *
from .leagues import *
from .moderation import *
from .players import *
from .races import *
from .ratings import *
from .results import *
from .reviews import *
from .talk import *
from .watching import *
from .webhooks import *
