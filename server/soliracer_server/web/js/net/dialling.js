/** Reaching a server, for connection.js. */

import { GUEST, identity } from "./identity.js";
import { fetchPath, openSocket } from "./paths.js";

export const HELLO_ID = 0;
export const SILENCE_MS = 6000;
const WELCOME_MS = 3 * SILENCE_MS;

/** @param {string | null} token */
export function hello(token) {
  const who = token ? { token } : { name: identity().name ?? GUEST };
  return { type: "hello", id: HELLO_ID, protocol: 1, lean: true, lean_boards: true, ...who };
}

/**
 * A second socket, once it has been welcomed.
 * @param {string} race @param {string} token
 * @returns {Promise<{socket: WebSocket, welcome: Protocol.Welcome} | null>}
 */
export function dial(race, token) {
  return new Promise((resolve) => {
    const socket = openSocket(race);
    const giveUp = () => {
      socket.close();
      resolve(null);
    };
    const timer = setTimeout(giveUp, WELCOME_MS);
    socket.onclose = giveUp;
    socket.onopen = () => socket.send(JSON.stringify(hello(token)));
    socket.onmessage = ({ data }) => {
      socket.onmessage = null;
      clearTimeout(timer);
      const welcome = JSON.parse(data);
      if (welcome.type === "welcome") resolve({ socket, welcome });
      else giveUp();
    };
  });
}

export function serverAnswers() {
  const signal = AbortSignal.timeout(SILENCE_MS);
  return fetchPath("/version", { cache: "no-store", signal }).then(
    (response) => response.ok,
    () => false,
  );
}
