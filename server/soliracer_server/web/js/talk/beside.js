/** Chat during the player's own game. It keeps to the rail, and has nothing to type in. */

import { block } from "../players/blocks.js";
import { h, refill } from "../ui/dom.js";
import { t, tParts } from "../ui/i18n.js";
import { isMe, playerName } from "../ui/people.js";
import { button, iconButton } from "../ui/widgets.js";
import { Conversation } from "./conversation.js";

const SHOWN_MS = 6000;

/** @param {import("../races/followed.js").FollowedRace} followed @param {AbortSignal} signal */
export function chatBeside(followed, signal) {
  const talk = new Conversation({ race: followed.race.race }, signal);
  const heard = h("p", "heard");
  let fading = 0;
  /** The last one to speak, other than the player. @type {Person | null} */
  let speaker = null;
  talk.onLine((said) => {
    if (!isMe(said)) speaker = said;
    refill(heard, playerName(said), " ", h("bdi", "words", talk.wordsOf(said.text)));
    clearTimeout(fading);
    fading = setTimeout(() => refill(heard), SHOWN_MS);
  });

  const open = (/** @type {boolean} */ isOpen) => {
    // Only as it opens, so that no button changes under a finger.
    if (isOpen) refill(phrases, talk.phrases.map(phrase), speaker && blocking(speaker), held());
    phrases.hidden = !isOpen;
    opener.ariaExpanded = String(isOpen);
  };
  const phrase = (/** @type {string} */ text) => {
    const say = () => {
      open(false);
      return talk.say(text);
    };
    return button(talk.wordsOf(text), say, "glass small");
  };
  const blocking = (/** @type {Person} */ person) => {
    const act = () => {
      open(false);
      refill(heard);
      speaker = null;
      return block(person.player, true);
    };
    return button(tParts("Block {name}", { name: playerName(person) }), act, "glass small");
  };
  const held = () => talk.chat?.held && h("small", "held", talk.note);
  const phrases = h("div", "phrases");
  const opener = iconButton("talk", t("Say a phrase"), () => open(Boolean(phrases.hidden)));
  open(false);
  talk.track(() => {
    opener.hidden = !talk.maySpeak;
    if (opener.hidden) open(false);
  });
  // A click must not take the focus, or Space would press the button where it should draw.
  const onmousedown = (/** @type {Event} */ event) => event.preventDefault();
  return h("div", { class: "chat-beside", onmousedown }, opener, heard, phrases);
}
