/** The browser's side of WebAuthn. */

import { connection, Refusal } from "../net/connection.js";

const PUBLIC_KEY = "public-key";
const ALGORITHMS = [-7, -8, -257];
const TIMEOUT_MS = 240_000;
const USER_ID_BYTES = 16;

/** Why this address or browser allows no passkey; null if it does. */
export function whyNoPasskeys() {
  if (/^[\d.]+$|^\[/.test(location.hostname))
    return "Browsers allow no passkeys at a bare IP address, such as this site's.";
  if (!isSecureContext) return "Browsers allow no passkeys over plain HTTP, which this site uses.";
  return "PublicKeyCredential" in window ? null : "This browser has no passkeys.";
}

/** @param {ArrayBuffer} buffer */
function base64url(buffer) {
  const text = btoa(String.fromCharCode(...new Uint8Array(buffer)));
  return text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * @param {(challenge: Uint8Array<ArrayBuffer>) => Promise<any>} prompt
 * @param {string[]} fields Those of the response that the server checks.
 */
async function answerChallenge(prompt, fields) {
  const { challenge } = await connection.request("passkey_challenge", {});
  const bytes = Uint8Array.from(challenge.match(/../g) ?? [], (it) => Number.parseInt(it, 16));
  const { id, type, response } = await prompt(bytes).catch((error) => {
    const backedOut = error.name === "NotAllowedError";
    const cause = backedOut ? "it was cancelled, or this device has none" : error.message;
    throw new Refusal({ code: "not_allowed", message: `No passkey was used: ${cause}.` });
  });
  const encoded = Object.fromEntries(fields.map((name) => [name, base64url(response[name])]));
  return JSON.stringify({ id, rawId: id, type, response: encoded });
}

export async function addPasskey() {
  const { player, name } = connection.me;
  const label = `${name} #${player.slice(-4)}`;
  // With the id of an earlier passkey, a device would overwrite it, even if this one is refused.
  const id = crypto.getRandomValues(new Uint8Array(USER_ID_BYTES));
  const credential = await answerChallenge(
    (challenge) =>
      navigator.credentials.create({
        publicKey: {
          challenge,
          rp: { name: "Soliracer" },
          user: { id, name: label, displayName: label },
          pubKeyCredParams: ALGORITHMS.map((alg) => ({ type: PUBLIC_KEY, alg })),
          authenticatorSelection: { residentKey: "required", requireResidentKey: true },
          timeout: TIMEOUT_MS,
        },
      }),
    ["clientDataJSON", "attestationObject"],
  );
  return connection.request("add_passkey", { credential });
}

export async function signInByPasskey() {
  const credential = await answerChallenge(
    (challenge) => navigator.credentials.get({ publicKey: { challenge, timeout: TIMEOUT_MS } }),
    ["clientDataJSON", "authenticatorData", "signature"],
  );
  return connection.request("sign_in", { credential });
}
