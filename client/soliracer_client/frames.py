"""Messages to and from JSON, with room for a server that is newer than this client."""

from typing import Any

import msgspec

from .errors import ClientError
from .protocol.catalogue import SERVER_MESSAGES
from .protocol.common import Message
from .protocol.lean import PartialBoard, PartialStandings

_DECODERS = {kind.__struct_config__.tag: msgspec.json.Decoder(kind) for kind in SERVER_MESSAGES}
_PARTIAL_DECODERS: dict[str, msgspec.json.Decoder[Any]] = {
    "standings": msgspec.json.Decoder(PartialStandings),
    "board": msgspec.json.Decoder(PartialBoard),
}


class _Envelope(msgspec.Struct):
    type: str
    id: int | msgspec.UnsetType = msgspec.UNSET
    partial: Any = False
    code: Any = "bad_message"
    message: Any = ""


def encode(request: Message) -> bytes:
    try:
        return msgspec.json.encode(request)
    except (TypeError, ValueError) as error:
        raise ClientError("bad_message", f"This request cannot be sent: {error}.") from None


def decode(frame: bytes) -> Message | None:
    """The message in `frame`, or None for one to ignore. A reply is never ignored."""
    try:
        envelope = msgspec.json.decode(frame, type=_Envelope)
    except ValueError:
        return None
    try:
        is_partial = envelope.partial and envelope.type in _PARTIAL_DECODERS
        message: Message = (_PARTIAL_DECODERS if is_partial else _DECODERS)[envelope.type].decode(
            frame
        )
    except (KeyError, ValueError) as error:
        if envelope.id is msgspec.UNSET:
            return None
        if envelope.type == "error":
            return ClientError(envelope.code, str(envelope.message)).as_reply(envelope.id)
        cause = f"This client cannot read the server's {envelope.type!r} reply: {error}."
        return ClientError("bad_message", cause).as_reply(envelope.id)
    return message
