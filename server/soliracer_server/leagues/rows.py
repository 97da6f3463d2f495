"""What is stored of leagues."""

from soliracer_client.protocol.common import Membership

from ..core import limits
from ..db.rows import Row
from ..players.names import clean_title
from ..races.store.rows import Terms


class LeagueRow(Terms, kw_only=True):
    """A public league has no organiser and no links."""

    id: str
    name: str
    time_zone: str
    public: bool
    approval: bool
    best_days: int | None
    organiser: str | None = None
    invite_link: str | None = None
    view_link: str | None = None
    creator: str | None = None
    create_key: str | None = None
    created_at: int
    ended_at: int | None = None


class MemberRow(Row, kw_only=True):
    player: str
    name: str
    bot: bool
    membership: Membership


def clean_league_name(name: str) -> str:
    return clean_title(name, "A league's name", limits.LEAGUE_NAME_LENGTH)
