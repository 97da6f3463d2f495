"""A move between the engine and its board, whether it came by the shortcut or the long way."""

from msgspec import Struct

from soliracer_client.protocol.lean import PartialBoard
from soliracer_client.protocol.replies import Board
from soliracer_engine.core import view_changes

from ...core.peer import Peer
from ...core.site import Site
from ...db.steps import Step
from ..game import Game
from ..live.exchange import Exchange
from ..live.room import Room


class Allowed(Struct, gc=False):
    """Moves that the engine has allowed. Nobody sees `after` before `step` is stored."""

    site: Site
    room: Room
    player: str
    peer: Peer | None
    before: Game
    after: Game
    step: Step

    def conclude(self, is_stored: bool) -> Board | PartialBoard | None:
        room, player, peer, after = self.room, self.player, self.peer, self.after
        room.committing.discard(self.step.attempt)
        if not is_stored:
            return None
        self.site.get(Exchange).note_move(room, player, after, self.step)
        # The move may have ended the game, or a time-out or a resignation have followed it at once.
        attempt = room.leaderboard.attempts[player]
        for other in room.connections.get(player, ()):
            if other is not peer:
                other.send_board(room.board_message(attempt, after))
        if peer and peer.board_held and attempt.status == "playing":
            clock = attempt.started_at, attempt.ends_at
            if peer.board_held == (room.code, self.before.seq, clock):
                peer.board_held = room.code, after.seq, clock
                piles, view = view_changes(self.before.position.view, after.position.view)
                return PartialBoard(partial=True, seq=after.seq, piles=piles, view=view)
        return room.board_message(attempt, after)
