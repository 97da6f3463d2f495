"""The public leagues that the operator asks for, and the TOML file that lists them."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from soliracer_client.protocol.common import BestDays, TimeLimit
from soliracer_engine import RulesError
from soliracer_engine.ranking import Tiebreak

from ..core.refusal import Refusal
from ..races.lifecycle import make_terms
from .calendar import zone_name
from .rows import LeagueRow, clean_league_name, usual_name


class BadLeagueFile(Exception):
    pass


class PublicLeague(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    id: str
    game: str | None = None
    name: str | None = None
    options: dict[str, Any] = {}
    time_limit_s: TimeLimit | None = None
    tiebreak: Tiebreak = "time"
    time_zone: str = "UTC"
    blind: bool = False
    best_days: BestDays | None = None

    def row(self, now: int) -> LeagueRow:
        options = dict(self.options)
        # TOML has no null.
        for key, word in (("redeals", "unlimited"), ("face_up", "all")):
            if str(options.get(key)).strip().lower() == word:
                options[key] = None
        terms = make_terms(
            self.game or self.id, options, self.time_limit_s, self.tiebreak, self.blind
        )
        return LeagueRow(
            **msgspec.structs.asdict(terms),
            id=self.id,
            name=clean_league_name(self.name or usual_name(terms)),
            time_zone=zone_name(self.time_zone),
            public=True,
            approval=False,
            best_days=self.best_days,
            created_at=now,
        )


DEFAULT_LEAGUES = tuple(
    PublicLeague(id=game) for game in ("forty-thieves-3", "triple-left", "klondike", "freecell")
)


@dataclass(frozen=True, kw_only=True)
class LeagueSettings:
    leagues: Sequence[PublicLeague] = DEFAULT_LEAGUES


class _File(msgspec.Struct, forbid_unknown_fields=True):
    leagues: dict[str, dict[str, Any]] = {}


def read_league_file(path: Path) -> list[PublicLeague]:
    from ftfy import guess_bytes

    try:
        text, encoding = guess_bytes(path.read_bytes())
        if not encoding.startswith("utf-"):
            raise BadLeagueFile(f"{path} is not UTF-8 text: save it as UTF-8.")
        tables = msgspec.convert(tomllib.loads(text.removeprefix("\ufeff")), _File).leagues
    except OSError as error:
        raise BadLeagueFile(f"Cannot read {path}: {error.strerror}.") from None
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        raise BadLeagueFile(f"{path} is not a file of [leagues.ID] tables: {error}.") from None

    leagues: dict[str, PublicLeague] = {}
    for written, table in tables.items():
        league_id, where = written.strip().lower(), f"{path}, league {written!r}"
        if league_id in leagues or not re.fullmatch(r"[a-z0-9-]{1,40}", league_id):
            raise BadLeagueFile(f"{where}: an id is unique, of 1 to 40 letters, digits or hyphens.")
        try:
            leagues[league_id] = msgspec.convert({**table, "id": league_id}, PublicLeague)
            leagues[league_id].row(now=0)
        except (msgspec.ValidationError, RulesError, Refusal) as error:
            raise BadLeagueFile(f"{where}: {error}") from None
    return list(leagues.values())
