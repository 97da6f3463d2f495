"""The vocabulary that requests and replies are made of."""

import re
from typing import Annotated, Generic, Literal, TypeVar

import msgspec
from msgspec import Meta

PROTOCOL_VERSION = 1

MAX_MOVES_PER_REQUEST = 200
MAX_TIME_LIMIT_S = 24 * 3600
MAX_COUNTDOWN_S = 300
MAX_CLOSES_IN_S = 31 * 24 * 3600
MAX_PAGE_ROWS = 200
TOP_ROWS = 50

Mode = Literal["live", "open"]
Kind = Literal["friends", "challenge", "practice", "relaxed", "quick", "daily", "cup"]
UnratedBy = Literal["house_rules", "boards", "outage"]
CutShort = Literal["idle", "absent", "void"]
RaceState = Literal["waiting", "running", "finished"]
Level = Literal["easy", "medium", "hard"]
HouseLevel = Literal["easy", "medium", "hard", "master"]
Division = Literal["all", "humans", "bots"]
Membership = Literal["pending", "member", "removed"]
ModerationAction = Literal[
    "rename",
    "mute",
    "unmute",
    "ban",
    "unban",
    "unlist",
    "void",
    "restore",
    "delete_line",
    "dismiss",
]
ErrorCode = Literal[
    "bad_message",
    "bad_token",
    "not_found",
    "not_allowed",
    "not_running",
    "illegal_move",
    "bad_seq",
    "full",
    "rate_limited",
    "unavailable",
]

Count = Annotated[int, Meta(ge=0, le=2**31 - 1)]
PageSize = Annotated[int, Meta(ge=1, le=MAX_PAGE_ROWS)]
TimeLimit = Annotated[int, Meta(ge=1, le=MAX_TIME_LIMIT_S)]
BestDays = Annotated[int, Meta(ge=1, le=31)]
BoardDelay = Annotated[int, Meta(ge=0, le=600)]
Key = Annotated[str, Meta(min_length=1, max_length=200)]


def _wire_name(class_name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", class_name.removeprefix("Get")).lower()


class Message(msgspec.Struct, tag_field="type", tag=_wire_name, kw_only=True):
    """A frame. Its `type` is the class's name in snake case, without any leading `Get`."""

    id: int | msgspec.UnsetType = msgspec.UNSET


Reply = TypeVar("Reply", bound=Message)


class Request(Message, Generic[Reply], kw_only=True):
    """What a client may ask. It gets exactly one `Reply`, or an `error`."""

    def subscription(self) -> str | None:
        """What this subscribes a connection to, other than a race. A new one asks again."""
        return None


class Event(Message, kw_only=True):
    """What may also come unasked."""
