"""A league's webhook."""

from typing import Literal

from ..common import Event

WebhookService = Literal["discord", "slack", "json"]


class Webhook(Event, kw_only=True):
    """A league's webhook, without its secret address. Also an event, to the league's organisers.

    `hosts` are those that the operator allows; with none, webhooks are off. `host` and `service`
    are null if the league has no webhook. It is `stopped` once the receiver has said that the
    address is gone or barred. `waiting` counts the posts that have yet to arrive, and none is
    sent before `held_until`, at the receiver's wish.
    """

    league: str
    hosts: list[str]
    host: str | None
    service: WebhookService | None
    stopped: bool
    waiting: int
    held_until: int | None
    delivered_at: int | None
    failed_at: int | None
    failure: str | None
