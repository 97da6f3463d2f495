"""What is stored of leagues."""

from soliracer_client.protocol.common import Membership
from soliracer_client.protocol.replies.leagues import Place, WhyOut
from soliracer_engine.games import VARIANTS, rules_for

from ..core import limits
from ..db.rows import Row
from ..players.names import clean_title
from ..races.store.rows import Terms


class LeagueRow(Terms, kw_only=True):
    """A public league has no organiser and no links. In another, `organiser` is one of several.

    The terms are those of its next daily. `moves` counts the changes to `moved_entries`.
    """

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
    moves: int = 0

    def name_under(self, terms: Terms) -> str:
        """A public league that is named after its game is named after each day's."""
        return usual_name(terms) if self.public and self.name == usual_name(self) else self.name


class MemberRow(Row, kw_only=True):
    player: str
    name: str
    bot: bool
    banned: bool
    membership: Membership
    why_out: WhyOut | None
    organises: bool
    joined_at: int

    @property
    def place(self) -> Place:
        return self.why_out or self.membership


def usual_name(terms: Terms) -> str:
    """After its game, or the well-known variant that its house rules make."""
    titles = (it.title for it in VARIANTS if rules_for(it.game, it.options) == terms.rules)
    return f"Daily {next(titles, terms.rules.title)}"


def clean_league_name(name: str) -> str:
    return clean_title(name, "A league's name", limits.LEAGUE_NAME_LENGTH)
