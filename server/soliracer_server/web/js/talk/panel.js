/** The chat in a lobby, beside the results, and on a cup's page. */

import { block, unblockButton } from "../players/blocks.js";
import { chatLineActions } from "../slots.js";
import { showDialog } from "../ui/dialog.js";
import { h, refill } from "../ui/dom.js";
import { announce } from "../ui/feedback.js";
import { moment } from "../ui/format.js";
import { form } from "../ui/forms.js";
import { t, tParts } from "../ui/i18n.js";
import { hueOf, isMe, nameOf, nameTag, playerName } from "../ui/people.js";
import { button, hint, iconButton, row } from "../ui/widgets.js";
import { Conversation } from "./conversation.js";

/** @import { FollowedRace } from "../races/followed.js" */

const LINE_LENGTH = 300;
const NEAR_THE_END_PX = 40;

/** What is half typed outlasts the screen, which is built anew when a race finishes. */
let draft = { key: "", text: "", focused: false };

/** @param {Conversation} talk @param {Protocol.Said} said */
function showChoices(talk, said) {
  showDialog(t("This line"), (close, closed) => {
    const choice = (/** @type {string} */ label, /** @type {() => unknown} */ action) =>
      button(label, async () => {
        await action();
        close();
      });
    return [
      h("p", "", playerName(said), ": ", h("bdi", "words", talk.wordsOf(said.text))),
      row(
        choice(t("Block this person"), () => block(said.player, true)),
        talk.chat?.in_charge && choice(t("Mute for everyone"), () => talk.mute(said.player, true)),
      ),
      hint(t("You get no chat and no invitations from one whom you block. They are not told.")),
      ...chatLineActions.collect(said, close, closed),
    ];
  });
}

/** @param {Conversation} talk @param {Protocol.Said} said @param {Person[]} company */
function lineItem(talk, said, company) {
  return h(
    "li",
    { "data-line": said.line, "--hue": hueOf(said), title: moment(said.at) },
    h("p", "", nameTag(said, company), " ", h("bdi", "words", talk.wordsOf(said.text))),
    !isMe(said) &&
      iconButton("more", t("Block or report {name}", { name: nameOf(said) }), () =>
        showChoices(talk, said),
      ),
  );
}

/** @param {Conversation} talk */
function transcript(talk) {
  const list = h("ol", { class: "chat-lines", tabindex: 0, "aria-label": t("Chat lines") });
  talk.track(() => {
    const { lines } = talk;
    const atEnd = list.scrollHeight - list.scrollTop - list.clientHeight < NEAR_THE_END_PX;
    refill(
      list,
      lines.map((said) => lineItem(talk, said, lines)),
    );
    if (atEnd) list.scrollTop = list.scrollHeight;
  });
  talk.onLine((said) => isMe(said) || announce(`${nameOf(said)}: ${talk.wordsOf(said.text)}`));
  return list;
}

/** @param {Conversation} talk @param {AbortSignal} signal */
function composer(talk, signal) {
  const input = h("input", {
    "aria-label": t("Say something"),
    placeholder: t("Say something"),
    maxlength: LINE_LENGTH,
    dir: "auto",
    autocomplete: "off",
    enterkeyhint: "send",
  });
  if (draft.key === talk.key) {
    input.value = draft.text;
    if (draft.focused) queueMicrotask(() => input.focus({ preventScroll: true }));
  }
  signal.addEventListener("abort", () => {
    const focused = Boolean(input.value) && document.activeElement === input;
    draft = { key: talk.key, text: input.value, focused };
  });
  const send = async () => {
    const text = input.value;
    if (!text.trim() || !(await talk.say(text))) return;
    // Whatever was typed while it was on its way stays.
    if (input.value.startsWith(text)) input.value = input.value.slice(text.length);
  };
  const typing = form(t("Send"), send, h("div", "field", input));
  typing.classList.add("inline");
  const phrases = row();
  const phrase = (/** @type {string} */ text) =>
    button(talk.wordsOf(text), () => talk.say(text), "small");
  talk.track(() => refill(phrases, talk.phrases.map(phrase)));
  return h("fieldset", "composer", typing, phrases);
}

/** @param {Conversation} talk */
function secondThoughts(talk) {
  const unmute = (/** @type {Person} */ person) =>
    button(
      tParts("Unmute {name}", { name: playerName(person) }),
      () => talk.mute(person.player, false),
      "quiet small",
      {
        "data-player": person.player,
      },
    );
  return [...talk.blockedHere.map(unblockButton), ...(talk.chat?.muted ?? []).map(unmute)];
}

/** @param {import("./conversation.js").Place} place @param {AbortSignal} signal */
export function chatPanel(place, signal, advice = "") {
  const talk = new Conversation(place, signal);
  const [tools, note, undoing, writing] = [h("div"), hint(), row(), composer(talk, signal)];
  talk.track(() => {
    const { chat } = talk;
    const label = chat?.on ? t("Turn chat off") : t("Turn chat on");
    refill(tools, chat?.in_charge && button(label, () => talk.turn(!chat.on), "quiet small"));
    refill(note, talk.note ?? advice);
    refill(undoing, secondThoughts(talk));
    writing.hidden = Boolean(chat?.silenced);
  });
  const head = h("div", "row spaced", h("h2", "", t("Chat")), tools);
  return h("section", "panel chat", head, transcript(talk), note, writing, undoing);
}

/** @param {FollowedRace} followed */
export function forewarning({ race }) {
  if (!race.rated || race.state === "finished") return "";
  return t(
    "This race is rated, so a player gets typed lines only once their game has ended. Phrases come at once.",
  );
}

/** @param {FollowedRace} followed */
export function hasChat({ race, practice }) {
  return !practice && (race.mode === "live" || race.state === "finished");
}

/** @param {FollowedRace} followed @param {AbortSignal} signal */
export function lobbyChat(followed, signal) {
  const element = chatPanel({ race: followed.race.race }, signal, forewarning(followed));
  // The rest of a sentence would otherwise be played as moves once the cards come.
  followed.track(signal, () => {
    const fields = /** @type {HTMLFieldSetElement} */ (element.querySelector("fieldset"));
    fields.disabled = Boolean(followed.own) && followed.race.starts_at !== null;
  });
  return element;
}
