"""The one list of features. Each comes after those that it builds on."""

from ..about.feature import ABOUT
from ..accounts.feature import ACCOUNTS
from ..calendars.feature import CALENDARS
from ..core.housekeeping import CORE
from ..cups.feature import CUPS
from ..deals.feature import DEALS
from ..house_bots.feature import HOUSE_BOTS
from ..invitations.feature import INVITATIONS
from ..leagues.feature import LEAGUES
from ..moderation.feature import MODERATION
from ..players.feature import PLAYERS
from ..previews.feature import PREVIEWS
from ..profiles.feature import PROFILES
from ..quick.feature import QUICK
from ..races.feature import RACES
from ..ratings.feature import RATINGS
from ..results.feature import RESULTS
from ..reviews.feature import REVIEWS
from ..talk.feature import TALK
from ..watching.feature import WATCHING
from ..webhooks.feature import WEBHOOKS

FEATURES = (
    CORE,
    PLAYERS,
    DEALS,
    RACES,
    RESULTS,
    REVIEWS,
    ACCOUNTS,
    HOUSE_BOTS,
    LEAGUES,
    RATINGS,
    QUICK,
    PROFILES,
    INVITATIONS,
    CUPS,
    CALENDARS,
    PREVIEWS,
    WEBHOOKS,
    TALK,
    MODERATION,
    WATCHING,
    ABOUT,
)

SCHEMAS = {feature.name: feature.schema for feature in FEATURES}
