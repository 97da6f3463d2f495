from soliracer_client.protocol import requests

from ..core.chores import Chore
from ..core.features import Feature
from ..leagues.hooks import admitted_to_race
from ..players.hooks import check_rename, check_speaker, guests_lapsing, player_erased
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
        requests.GetConduct: conduct,
        requests.Moderate: moderate,
        requests.GetModerationLog: log.read,
    },
    bulk_requests={requests.GetPace: pace.pace, requests.GetReports: reports.open_reports},
    hooks=[
        check_speaker.calls(refuse_if_muted),
        check_rename.calls(log.refuse_removed_name),
        admitted_to_race.calls(reports.moderators_if_reported),
        guests_lapsing.calls(log.named_among),
        player_erased.calls(log.forget_words),
    ],
    notices={reports.ReportsAltered: reports.tell_moderators},
    chores=[Chore("old reports", log.prune, every_s=3600)],
)
