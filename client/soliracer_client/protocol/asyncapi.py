"""The protocol as an AsyncAPI 3 document, generated from the message types."""

import inspect
from typing import Any

import msgspec

from .catalogue import EVENTS, REPLY_TO, SERVER_MESSAGES
from .common import PROTOCOL_VERSION, Message
from .lean import PartialBoard, PartialStandings
from .replies import Board, Error
from .requests import Move

_CHANNEL = "#/channels/socket"
_PARTIALS = PartialStandings, PartialBoard
_DESCRIPTION = """\
JSON text frames over one WebSocket, described from the server's side. Every message has a `type`.
A request may carry an integer `id`, and gets exactly one reply, or an `error`, with the same `id`.
Events have no `id`. Ignore fields and event types that you do not know. Times are milliseconds
since the Unix epoch, on the server's clock."""


def document() -> dict[str, Any]:
    """The document as plain JSON values. Messages are keyed by the names of their Python types."""
    messages: tuple[type[Message], ...] = (*REPLY_TO, *SERVER_MESSAGES, *_PARTIALS)
    payloads, schemas = msgspec.json.schema_components(
        messages, ref_template="#/components/schemas/{name}"
    )
    operations = {
        wire_name(request): _operation("receive", request) | {"reply": _on_channel(reply, Error)}
        for request, reply in REPLY_TO.items()
    }
    operations[wire_name(Move)]["reply"] = _on_channel(Board, PartialBoard, Error)
    operations |= {f"{wire_name(event)}_event": _operation("send", event) for event in EVENTS}
    operations["partial_standings_event"] = _operation("send", PartialStandings)
    return {
        "asyncapi": "3.0.0",
        "info": {
            "title": "Soliracer",
            "version": str(PROTOCOL_VERSION),
            "description": _DESCRIPTION,
        },
        "defaultContentType": "application/json",
        "channels": {
            "socket": {
                "address": "/ws",
                "messages": {
                    message.__name__: {"$ref": f"#/components/messages/{message.__name__}"}
                    for message in messages
                },
            }
        },
        "operations": operations,
        "components": {
            "messages": {
                message.__name__: {
                    "name": wire_name(message),
                    "description": inspect.getdoc(message),
                    "correlationId": {"location": "$message.payload#/id"},
                    "payload": payload,
                }
                for message, payload in zip(messages, payloads, strict=True)
            },
            "schemas": _as_draft_7(schemas),
        },
    }


def wire_name(message: type[Message]) -> str:
    """The `type` field of a message."""
    return str(message.__struct_config__.tag)


def _operation(action: str, message: type[Message]) -> dict[str, Any]:
    return {"action": action, "description": inspect.getdoc(message), **_on_channel(message)}


def _on_channel(*messages: type[Message]) -> dict[str, Any]:
    return {
        "channel": {"$ref": _CHANNEL},
        "messages": [{"$ref": f"{_CHANNEL}/messages/{message.__name__}"} for message in messages],
    }


def _as_draft_7(schema: Any) -> Any:
    """msgspec writes JSON Schema 2020-12, and AsyncAPI reads draft 7. Only tuples differ."""
    if isinstance(schema, (list, tuple)):
        return [_as_draft_7(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    converted = {key: _as_draft_7(value) for key, value in schema.items()}
    if "prefixItems" in converted:
        converted["items"] = converted.pop("prefixItems")
    return converted
