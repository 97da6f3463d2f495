from soliracer_client.protocol import requests

from ..core.features import Feature
from ..core.timers import Timer
from ..cups.hooks import check_listing
from ..players.hooks import check_rename, check_speaker, player_erased
from . import log, pace, reports
from .actions import moderate
from .conduct import conduct
from .muting import refuse_if_muted
from .schema import SCHEMA

MODERATION = Feature(
    name="moderation",
    schema=SCHEMA,
    requests={
        requests.Report: reports.report,
        requests.GetPowers: pace.powers,
        requests.GetReports: reports.open_reports,
        requests.GetConduct: conduct,
        requests.Moderate: moderate,
        requests.GetModerationLog: log.read,
    },
    bulk_requests={requests.GetPace: pace.pace},
    hooks=[
        check_speaker.calls(refuse_if_muted),
        check_rename.calls(refuse_if_muted),
        check_listing.calls(refuse_if_muted),
        player_erased.calls(log.forget_words),
    ],
    timers=[Timer("old reports", 3600, log.prune)],
)
