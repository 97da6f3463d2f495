"""A league's webhook, which only its organisers may ask about."""

from .. import replies
from ..common import Request


class GetWebhook(Request[replies.Webhook], kw_only=True):
    """Whether the league has a webhook, and how it fares."""

    league: str


class SetWebhook(Request[replies.Webhook], kw_only=True):
    """Post the league's news to `url`, in place of any other. Its host tells the `service`."""

    league: str
    url: str
    service: replies.WebhookService | None = None


class TestWebhook(Request[replies.Webhook], kw_only=True):
    """Queue a test post, and end any stop or hold. A `webhook` event tells the outcome."""

    league: str


class RemoveWebhook(Request[replies.Webhook], kw_only=True):
    """Forget the address, and the posts that wait for it."""

    league: str
