/** Shows a game frame by frame, with the controls to step through it. Fires `change` at each frame. */

import { readOnlyFelt } from "../board/felt.js";
import { stage, tool } from "../board/stage.js";
import { describeMove } from "../board/words.js";
import { titleOf } from "../games/words.js";
import { h, refill } from "../ui/dom.js";
import { clockTime } from "../ui/format.js";
import { t, tContext } from "../ui/i18n.js";

/** @import { Child } from "../ui/dom.js" */
/** `frames` grows to `length`, and `whole` then resolves. @typedef {{frames: Protocol.Frame[], length: number, whole: Promise<void>}} Reel */

const SLOWEST_STEP_MS = 640;
const SPEEDS = [1, 2, 4, 8];

/** @param {(offset: number) => Promise<Protocol.Replay>} fetchPage @returns {Promise<Reel>} */
export async function loadReel(fetchPage) {
  const { frames, frame_count: length } = await fetchPage(0);
  const loadRest = async () => {
    while (frames.length < length) frames.push(...(await fetchPage(frames.length)).frames);
  };
  return { frames, length, whole: loadRest() };
}

export class Projector extends EventTarget {
  /** Holds the slider, and whatever marks a place on it. */
  track = h("div", "track");
  #time = h("p", "clock");
  #score = h("p", "tally");
  #caption = h("p", { class: "caption", role: "status" });
  #controls = h("div", "contents");
  #scrubber = h("input", { type: "range", value: 0, "aria-label": tContext("noun", "Move") });
  #wanted = 0;
  #speed = 1;
  #timer = 0;

  /** @param {Game} game @param {Reel} reel @param {AbortSignal} signal */
  constructor(game, reel, signal) {
    super();
    this.game = game;
    this.reel = reel;
    this.felt = readOnlyFelt(game, reel.frames[0].view, signal);
    this.felt.element.classList.add("numbered");
    this.track.append(this.#scrubber);
    this.#scrubber.addEventListener("input", () => this.stopAt(this.#scrubber.valueAsNumber));
    signal.addEventListener("abort", () => clearInterval(this.#timer));
    reel.whole.then(() => this.#seek(this.#wanted));
  }

  get frame() {
    const { frames } = this.reel;
    return frames[Math.min(this.#wanted, frames.length - 1)];
  }

  /** @param {{subtitle: string, back: string, picker: Child, more: Child[]}} parts */
  onStage({ subtitle, back, picker, more }) {
    return stage({
      title: titleOf(this.game),
      subtitle,
      back,
      gauges: [this.#time, this.#score],
      side: [h("div", "scrub", picker, this.track, this.#caption, more)],
      tools: [this.#controls],
      board: [this.felt.element],
    });
  }

  /** @param {number} seq @param {Reel} reel */
  stopAt(seq, reel = this.reel) {
    this.reel = reel;
    this.#run(false);
    this.#seek(seq);
  }

  /** @param {number} index */
  #seek(index) {
    const last = this.reel.length - 1;
    this.#wanted = Math.max(0, Math.min(index, last));
    const { view, move, seq, elapsed_ms } = this.frame;
    this.#scrubber.max = String(last);
    this.#scrubber.value = String(this.#wanted);
    this.felt.show(view);
    refill(this.#time, elapsed_ms === null ? `#${seq}` : clockTime(elapsed_ms));
    refill(this.#score, h("b", "", view.score), ` / ${this.game.winning_score}`);
    const before = this.reel.frames[seq - 1]?.view;
    const told = move ? describeMove(this.game, move, before, view) : t("The deal.");
    refill(this.#caption, h("b", "", t("Move {seq} of {last}", { seq, last })), " ", told);
    this.dispatchEvent(new Event("change"));
  }

  /** @param {boolean} running */
  #run(running) {
    clearInterval(this.#timer);
    const atEnd = () => this.#wanted === this.reel.length - 1;
    if (running && atEnd()) this.#seek(0);
    const tick = () => (atEnd() ? this.#run(false) : this.#seek(this.#wanted + 1));
    this.#timer = running ? setInterval(tick, SLOWEST_STEP_MS / this.#speed) : 0;
    this.#caption.ariaLive = running ? "off" : "polite";
    refill(
      this.#controls,
      tool("previous", tContext("replay", "Back"), () => this.stopAt(this.#wanted - 1)),
      tool("next", tContext("replay", "Forward"), () => this.stopAt(this.#wanted + 1)),
      tool(
        running ? "pause" : "play",
        running ? tContext("replay", "Pause") : tContext("replay", "Play"),
        () => this.#run(!running),
      ),
      tool("again", t("Speed {speed}×", { speed: this.#speed }), () => {
        this.#speed = SPEEDS[(SPEEDS.indexOf(this.#speed) + 1) % SPEEDS.length];
        this.#run(this.#timer !== 0);
      }),
    );
  }
}
