/** The browser's side of WebAuthn. */

import { connection, Refusal } from "../net/connection.js";
import { isLoopback } from "../net/links.js";
import { t } from "../ui/i18n.js";

const PUBLIC_KEY = "public-key";
const ALGORITHMS = [-7, -8, -257];
const TIMEOUT_MS = 240_000;
const USER_ID_BYTES = 16;
/** @type {Record<string, string>} */
const FAILURES = {
  NotAllowedError: t("No passkey was used: it was cancelled, or this device has none."),
  InvalidStateError: t("This device has one of your passkeys already."),
};
/** In this order, since an iPhone says "Mac" too, and Android "Linux". */
const DEVICES = ["iPhone", "iPad", "Android", "Windows", "Mac", "Linux"]; // untranslated

/** Why this address or browser allows no passkey; null if it does. */
export function whyNoPasskeys() {
  if (/^[\d.]+$|^\[/.test(location.hostname)) {
    const why = t("Browsers allow no passkeys at a bare IP address, such as this site's.");
    const way = t("They work at localhost, which is this same site.");
    return isLoopback(location.origin) ? `${why} ${way}` : why;
  }
  if (!isSecureContext)
    return t("Browsers allow no passkeys over plain HTTP, which this site uses.");
  return "PublicKeyCredential" in window ? null : t("This browser has no passkeys.");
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
    const message =
      FAILURES[error.name] ?? t("No passkey was used: {cause}.", { cause: error.message });
    throw new Refusal({ code: "not_allowed", reason: "no_passkey_used", message });
  });
  const encoded = Object.fromEntries(fields.map((name) => [name, base64url(response[name])]));
  return JSON.stringify({ id, rawId: id, type, response: encoded });
}

/** @param {string} text */
function fromBase64url(text) {
  return Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (it) =>
    it.charCodeAt(0),
  );
}

/** @param {Protocol.Passkey[]} passkeys Those that there are, which no device may add again. */
export async function addPasskey(passkeys) {
  const held = passkeys.flatMap(({ credential_id }) => credential_id ?? []).map(fromBase64url);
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
          excludeCredentials: held.map((id) => ({ type: PUBLIC_KEY, id })),
          timeout: TIMEOUT_MS,
        },
      }),
    ["clientDataJSON", "attestationObject"],
  );
  const device = DEVICES.find((it) => navigator.userAgent.includes(it));
  return connection.request("add_passkey", { credential, name: device });
}

export async function signInByPasskey() {
  const credential = await answerChallenge(
    (challenge) => navigator.credentials.get({ publicKey: { challenge, timeout: TIMEOUT_MS } }),
    ["clientDataJSON", "authenticatorData", "signature"],
  );
  return connection.request("sign_in", { credential });
}
