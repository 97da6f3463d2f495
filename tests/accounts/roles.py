"""Who may send each request of this feature."""

from tests.accounts.authenticator import Authenticator, challenge_for
from tests.support.roles import ANYONE, NOBODY, Rule, other, reads


async def new_credential(cast, wire):
    return Authenticator().create(await challenge_for(wire))


async def anothers_passkey(cast):
    cast.device = Authenticator()
    return {"passkey": (await cast.device.add_to(cast.other))["passkeys"][0]["passkey"]}


async def signed_challenge(cast, wire):
    return cast.device.get(await challenge_for(wire))


RULES = [
    Rule("passkeys", ANYONE),
    Rule("passkey_challenge", ANYONE),
    Rule("add_passkey", ANYONE, fields={"credential": new_credential}),
    # They do nothing to another's passkey, which still signs in.
    reads("remove_passkey", ANYONE, anothers_passkey),
    reads("rename_passkey", ANYONE, anothers_passkey, {"name": "Mine"}),
    reads("sign_in", ANYONE, anothers_passkey, {"credential": signed_challenge}),
    Rule("replace_token", ANYONE),
    Rule("own_data", ANYONE),
    Rule("erase_me", NOBODY, fields={"player": other}),
    Rule("erase_me", ANYONE, fields={"player": lambda cast, wire: wire.player}),
]
