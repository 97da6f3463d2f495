"""Who may send each request of this feature."""

from tests.support.roles import ANYONE, HOST, NOBODY, Rule, lobby, reads


def stranger(cast, wire):
    return cast.stranger.player


RULES = [
    # It is for bots, and everybody here is a person.
    Rule("stand", NOBODY),
    Rule("bots", ANYONE),
    reads("invite", HOST, lobby, {"player": stranger}),
    reads("uninvite", HOST, lobby, {"player": stranger}),
    reads("invitees", HOST, lobby),
    Rule("invitations", ANYONE),
    reads("decline", ANYONE, lobby),
]
