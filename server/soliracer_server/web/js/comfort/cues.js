/** What the player hears and feels, as far as the settings allow. */

import { preferences } from "../ui/preferences.js";
import { playSound } from "./sounds.js";

/** @import { Sound } from "./sounds.js" */

/** Milliseconds on and off. An ordinary move has none. @type {Partial<Record<Sound, number[]>>} */
const VIBRATIONS = {
  shuffle: [30],
  score: [10],
  refusal: [25, 50, 25],
  hurry: [120],
  win: [40, 60, 40, 60, 160],
};
// Many cards that go at once make one sound.
const LEAST_GAP_MS = 60;

let last = { name: "", ms: 0 };

/** @param {Sound} name */
export function cue(name) {
  // Browsers allow neither until the page has been touched. Safari tells only from 16.4.
  if (navigator.userActivation?.hasBeenActive === false) return;
  if (name === last.name && performance.now() - last.ms < LEAST_GAP_MS) return;
  last = { name, ms: performance.now() };
  if (preferences.sounds) playSound(name);
  const pattern = preferences.vibration && VIBRATIONS[name];
  if (pattern) navigator.vibrate?.(pattern);
}

/** @param {View} before @param {View} after */
export function cueMove(before, after) {
  if (after.score > before.score) cue("score");
  else if (after.stock > before.stock && !after.waste.length) cue("shuffle");
  else cue(after.stock === before.stock ? "move" : "draw");
}
