"""The limits of connections, races and leagues. A later feature has a `limits.py` of its own."""

from typing import NamedTuple

from soliracer_client.protocol import common
from soliracer_client.protocol.replies import Limits


class Rate(NamedTuple):
    per_s: float
    burst: int


FRAME_BYTES = 64 * 1024
NESTING = 16
HELLO_S = 10
UNSENT_BYTES = 1024 * 1024
STALL_S = 10
REQUEST_S = 30
PING_S = 8
OFFLINE_S = 16
SILENCE_S = 80
AWAY_S = 8
SERVER_SILENCE_S = 12
TOPICS_PER_CONNECTION = 20
CONNECTIONS = 20_000
NAME_LENGTH = 32
LEAGUE_NAME_LENGTH = 60
MOVES_PER_ATTEMPT = 10_000
PLAYERS_PER_LIVE_RACE = 1_000
PLAYERS_PER_OPEN_RACE = 200_000
RACES_PER_CONNECTION = 100
MEMBERS_PER_LEAGUE = 1_000
HOUSE_BOTS_PER_RACE = 5
HOUSE_BOTS_PER_HOST = 15
HOUSE_BOTS = 100
LISTED_RACES = 50
RECORD_PAGE_ROWS = 1_000
LOBBY_S = 6 * 3600
IDLE_S = 120

# --no-rate-limits lifts the rest.
RACES_PER_PLAYER = 50
LEAGUES_PER_PLAYER = 50
CONNECTIONS_PER_ADDRESS = 1_000
MOVES_PER_PLAYER = Rate(per_s=200, burst=400)
OTHER_REQUESTS = Rate(per_s=20, burst=200)
REQUESTS_AT_ONCE = 4
WORK_MS_PER_PLAYER = Rate(per_s=100, burst=1_000)
PEAK_WORK_MS = Rate(per_s=300, burst=60)
WORK_MS_PER_ADDRESS = Rate(per_s=400, burst=5_000)
ROUTE_WORK_MS_PER_ADDRESS = Rate(per_s=200, burst=5_000)
NEW_PLAYERS_PER_ADDRESS = Rate(per_s=0.1, burst=300)
WRONG_CODES_PER_ADDRESS = Rate(per_s=0.5, burst=200)
API_GETS_PER_ADDRESS = Rate(per_s=20, burst=400)


def published(rate_limits: bool) -> Limits:
    return Limits(
        frame_bytes=FRAME_BYTES,
        nesting=NESTING,
        hello_s=HELLO_S,
        moves_per_request=common.MAX_MOVES_PER_REQUEST,
        moves_per_attempt=MOVES_PER_ATTEMPT,
        moves_per_s=int(MOVES_PER_PLAYER.per_s) if rate_limits else None,
        requests_per_s=int(OTHER_REQUESTS.per_s) if rate_limits else None,
        time_limit_s=common.MAX_TIME_LIMIT_S,
        countdown_s=common.MAX_COUNTDOWN_S,
        closes_in_s=common.MAX_CLOSES_IN_S,
        players_per_live_race=PLAYERS_PER_LIVE_RACE,
        players_per_open_race=PLAYERS_PER_OPEN_RACE,
        house_bots_per_race=HOUSE_BOTS_PER_RACE,
        races_per_player=RACES_PER_PLAYER if rate_limits else None,
        races_per_connection=RACES_PER_CONNECTION,
        leagues_per_player=LEAGUES_PER_PLAYER if rate_limits else None,
        members_per_league=MEMBERS_PER_LEAGUE,
    )
