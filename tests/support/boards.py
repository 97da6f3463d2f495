"""Boards as a server would send them, made without one."""

from soliracer_client.protocol.replies import Board


def board_of(position, seq=0):
    return Board(
        race="TEST",
        game=position.rules.game,
        options=position.rules.options,
        seq=seq,
        view=position.view,
        legal=position.legal_moves(),
        status=position.status,
        started_at=0,
        ends_at=0,
    )
