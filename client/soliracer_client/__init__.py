"""Play on a Soliracer server: `connect`, then `play` a strategy or make the moves yourself."""

from soliracer_engine.bots import BOTS

from .client import Client, connect
from .errors import ClientError
from .protocol import replies, requests
from .protocol.replies import Board, Race, Standings
from .runner import play
from .strategy import Strategy, StrategyError
from .taking_invitations import stay

__all__ = [
    "BOTS",
    "Board",
    "Client",
    "ClientError",
    "Race",
    "Standings",
    "Strategy",
    "StrategyError",
    "connect",
    "play",
    "replies",
    "requests",
    "stay",
]
