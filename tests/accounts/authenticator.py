"""A passkey in software, which signs as a browser and its authenticator would."""

import json
import os
from hashlib import sha256
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from webauthn.helpers import bytes_to_base64url, encode_cbor

ORIGIN = "https://cards.example.org"
USER_PRESENT, HAS_CREDENTIAL = 0x01, 0x40


class Authenticator:
    def __init__(self, origin=ORIGIN):
        self.origin = origin
        self.id = os.urandom(16)
        self.count = 0
        self.key = Ed25519PrivateKey.generate()

    def create(self, challenge):
        public_key = encode_cbor({1: 1, 3: -8, -1: 6, -2: self.key.public_key().public_bytes_raw()})
        credential = bytes(16) + len(self.id).to_bytes(2) + self.id + public_key
        data = self._data(USER_PRESENT | HAS_CREDENTIAL) + credential
        return self._answer(
            clientDataJSON=self._client_data("create", challenge),
            attestationObject=encode_cbor({"fmt": "none", "attStmt": {}, "authData": data}),
        )

    def get(self, challenge):
        client_data, data = self._client_data("get", challenge), self._data(USER_PRESENT)
        signature = self.key.sign(data + sha256(client_data).digest())
        return self._answer(clientDataJSON=client_data, authenticatorData=data, signature=signature)

    async def add_to(self, wire):
        return await wire.ask("add_passkey", credential=self.create(await challenge_for(wire)))

    async def sign_in(self, wire):
        return await wire.ask("sign_in", credential=self.get(await challenge_for(wire)))

    def _data(self, flags):
        return sha256(urlsplit(self.origin).hostname.encode()).digest() + bytes(
            [flags, 0, 0, 0, self.count]
        )

    def _client_data(self, verb, challenge):
        challenge = bytes_to_base64url(bytes.fromhex(challenge))
        fields = {"type": f"webauthn.{verb}", "challenge": challenge, "origin": self.origin}
        return json.dumps(fields).encode()

    def _answer(self, **parts):
        name = bytes_to_base64url(self.id)
        response = {part: bytes_to_base64url(value) for part, value in parts.items()}
        return json.dumps({"id": name, "rawId": name, "type": "public-key", "response": response})


async def challenge_for(wire):
    return (await wire.ok("passkey_challenge"))["challenge"]
