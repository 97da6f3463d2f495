"""How one server is set up: the core's settings, and each feature's."""

from dataclasses import dataclass

from ..about.settings import AboutSettings
from ..core import settings
from ..leagues.league_file import LeagueSettings
from ..webhooks.addresses import WebhookSettings


@dataclass(frozen=True, kw_only=True)
class Settings(settings.Settings, AboutSettings, LeagueSettings, WebhookSettings):
    pass
