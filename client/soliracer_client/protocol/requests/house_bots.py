"""Opponents that the server plays."""

from .. import replies
from ..common import HouseLevel, Key, Request


class AddBot(Request[replies.Race], kw_only=True):
    """As host, add a house bot to a live race's lobby. The same `key` adds it once."""

    race: str
    level: HouseLevel = "medium"
    key: Key | None = None
