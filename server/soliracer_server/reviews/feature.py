from soliracer_client.protocol import requests

from ..core.features import Feature
from . import hints, practice, records, reviewing
from .store import SCHEMA

REVIEWS = Feature(
    name="reviews",
    schema=SCHEMA,
    requests={
        requests.GetReview: reviewing.review,
        requests.Practise: practice.practise,
        requests.GetHint: hints.hint,
        requests.ReplayRecord: records.replay_record,
    },
    bulk_requests={requests.ReplayReview: reviewing.replay_review},
)
