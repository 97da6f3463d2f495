import json

from soliracer_server.accounts import limits
from soliracer_server.players import moderating
from tests.accounts.authenticator import ORIGIN, Authenticator, challenge_for


async def test_a_passkey_signs_its_player_in_on_any_server_until_it_is_removed(club, other):
    ada, guest = await club.players("Ada", "Guest")
    device = Authenticator()
    credential = device.create(await challenge_for(ada))
    added = await (await other.again(ada)).ok("add_passkey", credential=credential)
    [passkey] = added["passkeys"]
    assert (passkey["origin"], passkey["used_at"]) == (ORIGIN, None)
    assert (await ada.ok("add_passkey", credential=credential))["passkeys"] == [passkey]
    assert (await device.add_to(guest))["code"] == "not_allowed"

    answer = device.get(await challenge_for(guest))
    signed_in = await (await other.again(guest)).ok("sign_in", credential=answer)
    assert (await club.connect(token=signed_in["token"])).player == ada.player
    assert (await club.again(ada)).player == ada.player
    assert await guest.refused("sign_in", credential=answer) == "not_allowed"
    await challenge_for(guest)
    assert await guest.refused("sign_in", credential=answer) == "bad_message"

    await moderating.ban(club.server.site, ada.player)
    assert (await device.sign_in(guest))["code"] == "not_allowed"
    await moderating.lift_ban(club.server.site, ada.player)
    ada = await club.again(ada)
    await guest.ok("remove_passkey", passkey=passkey["passkey"])
    assert (await ada.ok("passkeys"))["passkeys"][0]["used_at"] == club.now
    assert (await ada.ok("remove_passkey", passkey=passkey["passkey"]))["passkeys"] == []
    assert (await device.sign_in(guest))["code"] == "not_found"


async def test_wrong_late_and_malformed_answers_are_refused(club):
    ada, guest = await club.players("Ada", "Guest")
    device, forged = Authenticator(), Authenticator()
    await device.add_to(ada)
    forged.id = device.id
    assert (await forged.sign_in(guest))["code"] == "bad_message"

    late = device.get(await challenge_for(guest))
    club.wait(limits.CHALLENGE_S)
    assert await guest.refused("sign_in", credential=late) == "not_allowed"
    device.origin = "https://cards.example.net"
    assert (await device.sign_in(guest))["code"] == "bad_message"
    assert "https" in (await Authenticator("http://cards.example.org").add_to(ada))["message"]

    cut = json.loads(Authenticator().create(await challenge_for(ada)))
    cut["response"]["attestationObject"] = cut["response"]["attestationObject"][:40]
    for credential in (json.dumps(cut), "", "[]", '{"id": "\\u0000"}'):
        assert await ada.refused("add_passkey", credential=credential) == "bad_message"
        await challenge_for(ada)

    for _ in range(limits.PASSKEYS_PER_PLAYER - 1):
        assert (await Authenticator().add_to(ada))["type"] == "passkeys"
    assert (await Authenticator().add_to(ada))["code"] == "full"


async def test_a_passkey_has_a_name_and_works_from_a_device_that_has_counted_less(club):
    ada, guest = await club.players("Ada", "Guest")
    device = Authenticator()
    credential = device.create(await challenge_for(ada))
    [added] = (await ada.ok("add_passkey", credential=credential, name=" iPhone "))["passkeys"]
    assert (added["name"], added["credential_id"]) == ("iPhone", json.loads(credential)["id"])
    for wire, name in ((ada, "Old phone"), (guest, "Stolen")):
        await wire.ok("rename_passkey", passkey=added["passkey"], name=name)
    assert (await ada.ok("passkeys"))["passkeys"][0]["name"] == "Old phone"
    for device.count in (9, 2):
        assert (await device.sign_in(guest))["player"] == ada.player
