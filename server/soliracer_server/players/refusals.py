"""Refusals about a player that several features give."""

from ..core.refusal import Refusal


def no_such_player() -> Refusal:
    return Refusal("not_found", "no_such_player", "There is no such player.")


def house_bot() -> Refusal:
    return Refusal(
        "not_allowed", "is_a_house_bot", "That is a house bot, which the server itself plays."
    )
