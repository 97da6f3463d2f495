"""Replaying a record that somebody brings. It may be from any server, or from the arena."""

import msgspec

from soliracer_client.protocol import replies, requests
from soliracer_engine import InvalidRecord, Record, deal, read_record, verify_record

from ..core.peer import Peer
from ..core.refusal import Refusal
from ..core.site import Site
from ..results.frames import Timed, page_of_frames
from .shared_worker import Checker


def verified(data: bytes) -> Record | str:
    """In the child process: the record, or what is wrong with it."""
    try:
        record = read_record(data)
        verify_record(record)
    except InvalidRecord as error:
        return str(error)
    return record


async def replay_record(site: Site, peer: Peer, request: requests.ReplayRecord) -> replies.Replay:
    record = await site.get(Checker).run(peer, verified, msgspec.json.encode(request.record))
    if isinstance(record, str):
        raise Refusal("bad_message", "invalid_record", "{why}", why=record)
    moves = _moves_of(record, request.player)
    opening = deal(record.game, record.seed, record.options, relaxed=record.relaxed)
    frames = await page_of_frames(opening, moves, request.offset, request.limit)
    return replies.Replay(
        race=record.race or "", player=request.player, frame_count=len(moves), frames=frames
    )


def _moves_of(record: Record, player: str | None) -> list[Timed]:
    if player is None:
        if record.solution is None:
            raise Refusal(
                "not_found", "record_has_no_win", "This record has no winning line: name a player."
            )
        return [(None, None), *((move, None) for move in record.solution)]
    for row in record.players:
        if row.player == player:
            return [(None, 0), *zip(row.moves, row.elapsed_ms, strict=True)]
    raise Refusal(
        "not_found", "not_in_record", "This record has no player {player!r}.", player=player[:40]
    )
