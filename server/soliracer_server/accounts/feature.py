from soliracer_client.protocol import requests

from ..core.features import Feature
from . import cookie, passkeys, signing_out
from .links import note_address
from .own_data import own_data
from .schema import SCHEMA

ACCOUNTS = Feature(
    name="accounts",
    schema=SCHEMA,
    requests={
        requests.GetPasskeys: passkeys.passkeys,
        requests.GetPasskeyChallenge: passkeys.challenge,
        requests.AddPasskey: passkeys.add,
        requests.RenamePasskey: passkeys.rename,
        requests.RemovePasskey: passkeys.remove,
        requests.SignIn: passkeys.sign_in,
        requests.ReplaceToken: signing_out.replace_token,
        requests.EraseMe: signing_out.erase_me,
    },
    bulk_requests={requests.GetOwnData: own_data},
    posts=cookie.POSTS,
    on_start=[note_address],
)
