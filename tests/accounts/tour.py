"""Every message of this feature, for the test that holds real frames against their schemas."""

from soliracer_client import requests as ask
from tests.accounts.authenticator import Authenticator


async def tour(ada, bo, server):
    async def challenge(client):
        return (await client.request(ask.GetPasskeyChallenge())).challenge

    device = Authenticator()
    await ada.request(ask.AddPasskey(credential=device.create(await challenge(ada))))
    await bo.request(ask.SignIn(credential=device.get(await challenge(bo))))
    [passkey] = (await ada.request(ask.GetPasskeys())).passkeys
    await ada.request(ask.RenamePasskey(passkey=passkey.passkey, name="Phone"))
    await ada.request(ask.RemovePasskey(passkey=passkey.passkey))
    await ada.request(ask.ReplaceToken())
    await ada.request(ask.GetOwnData())
    await bo.request(ask.EraseMe(player=bo.welcome.player))
