/**
 * Turns gestures and keys into moves, and knows which cards the player holds. Every input moves
 * exactly the cards that it names, or is refused in sight. A pointer acts at once on what is shown;
 * keys may be typed ahead, and wait for the cards that they name.
 */

import { asTarget, cardLabel, cardName, cardsIn, FACE_DOWN, pileName, topOf } from "./cards.js";
import { finishingMoves, scoringMoves } from "./finish.js";
import { onlyTarget, planMove, targetsOf, whyNotLift } from "./plans.js";
import { countUnnamed, stockMove } from "./rules.js";

/** @import { Spot } from "./cards.js" */
/** A spot, and the card that was seen there. @typedef {Spot & {card: string | undefined}} Grip */
/**
 * @typedef {object} Feedback
 * @property {(spot: Spot | null, targets: string[]) => void} highlight
 * @property {(reason: string, spot?: Spot) => void} refuse
 * @property {(text: string) => void} announce
 */

export class Hand {
  /** Picked up by a tap or a key. @type {Grip | null} */
  held = null;
  /** @type {Grip | null} */
  dragged = null;
  /** @type {Grip & {onCard: boolean}} */
  #pressed = { pile: "w", index: -1, card: undefined, onCard: false };
  #attempt;
  #feedback;
  #settings;

  /** @param {import("./attempt.js").Attempt} attempt @param {Feedback} feedback @param {{oneTap: boolean}} settings */
  constructor(attempt, feedback, settings) {
    this.#attempt = attempt;
    this.#feedback = feedback;
    this.#settings = settings;
  }

  /** Let go of cards that have gone from under the hand, and light up the rest. */
  refresh() {
    if (this.held && !this.#isStillThere(this.held)) this.held = null;
    if (this.dragged && !this.#isStillThere(this.dragged)) this.dragged = null;
    const grip = this.dragged ?? this.held;
    this.#feedback.highlight(grip, grip ? this.#targets(grip) : []);
  }

  /** @param {Spot & {onCard: boolean}} spot */
  press(spot) {
    this.#pressed = { ...this.#grip(spot), onCard: spot.onCard };
  }

  /** Tap what was pressed. @returns {boolean} Whether cards moved. */
  tap() {
    const [held, pressed, to] = [this.held, this.#pressed, asTarget(this.#pressed.pile)];
    const takesNoCard = to === "f" || pressed.index < 0;
    if (held && (takesNoCard || this.#targets(held).includes(to))) return this.#move(held, to);
    const heldAlready = held?.pile === pressed.pile && held.index === pressed.index;
    if (heldAlready || !pressed.onCard) return this.#hold(null);
    const obstacle = this.#whyNotTake(pressed);
    if (obstacle) return this.#refuse(obstacle, pressed);
    const targets = this.#targets(pressed);
    // With a card in hand the tap may have meant "put it here", so this one must not fly off.
    const only = !held && this.#settings.oneTap && onlyTarget(this.#attempt.view, pressed, targets);
    if (only) return this.#move(pressed, only);
    if (targets.length) return this.#hold(pressed);
    if (held && held.pile !== to) return this.#move(held, to);
    return this.#refuse(`${cardLabel(pressed.card ?? "")} has nowhere to go.`, pressed);
  }

  /** The second tap of a pair only ever sends on the card that the first picked up. */
  doubleTap() {
    if (this.held && this.#targets(this.held).includes("f")) this.#move(this.held, "f");
  }

  /** @returns {boolean} Whether the pressed cards come along. */
  startDrag() {
    // A card that was named after the press has been seen by the time it is dropped.
    const grip = this.#pressed.card === FACE_DOWN ? this.#grip(this.#pressed) : this.#pressed;
    if (!this.#pressed.onCard || this.#whyNotTake(grip)) return false;
    this.dragged = grip;
    this.refresh();
    return true;
  }

  refuseDrag() {
    const obstacle = this.#pressed.onCard && this.#whyNotTake(this.#pressed);
    if (obstacle) this.#refuse(obstacle, this.#pressed);
    else this.#hold(null);
  }

  /** @param {string[]} piles Under the dragged card, the most covered first. */
  drop(piles) {
    const grip = this.dragged;
    if (!grip || !piles.length || piles[0] === grip.pile) return this.#hold(null);
    const targets = this.#targets(grip);
    return this.#move(grip, piles.find((pile) => targets.includes(pile)) ?? piles[0]);
  }

  release() {
    this.dragged = null;
    this.refresh();
    this.#attempt.inTurn(() => this.#hold(null));
  }

  draw() {
    this.#attempt.inTurn(() => {
      const { view } = this.#attempt;
      const move = stockMove(view);
      const reason = view.waste.length ? "No redeal is left." : "The stock is empty.";
      if (move) this.#play([move]);
      else this.#refuse(reason, { pile: "s", index: 0 });
    });
  }

  undo() {
    this.#attempt.inTurn(() => {
      const { view, game } = this.#attempt;
      if (view.undo) this.#play(["u"]);
      else if (!game.options.undo) this.#refuse("Undo is turned off by the house rules.");
      else this.#refuse("Nothing to undo: a draw, or a move that turned a card up, is final.");
    });
  }

  /** Play to the foundations until nothing more goes. */
  sendAll() {
    this.#playOut(scoringMoves, (played) => !played && "No card can go to a foundation now.");
  }

  /** Play out a game that is plainly won. */
  finish() {
    const { game } = this.#attempt;
    const cardsLeft = () => this.#attempt.view.score < game.cards;
    this.#playOut(finishingMoves(), () => cardsLeft() && "The rest needs your own hand.");
  }

  /** A pile chosen by key: take from it, or put there what is held. @param {string} pile */
  choose(pile) {
    this.#onceNamed(pile, () => {
      const { held } = this;
      if (held?.pile === pile) this.#hold(null);
      else if (held && pile !== "w") this.#move(this.#partThatFits(held, pile), pile);
      else this.#take(this.#top(pile));
    });
  }

  /** @param {string | undefined} pile Where to take a card from when none is held. */
  toFoundation(pile) {
    this.#onceNamed(pile ?? "f", () => {
      const grip = this.held ?? (pile && this.#top(pile));
      if (grip) this.#move(grip, "f");
      else this.#refuse("Take a card first: press W or a pile's number, then F.");
    });
  }

  /** Hold more or fewer cards of the same pile. @param {number} step */
  stretch(step) {
    this.#attempt.inTurn(() => {
      const grip = this.held && this.#grip({ ...this.held, index: this.held.index + step });
      if (grip && !this.#whyNotTake(grip)) this.#hold(grip);
    });
  }

  /** @param {string} pile @param {() => void} run */
  #onceNamed(pile, run) {
    this.#attempt.inTurn(run, (view) => topOf(view, pile) !== FACE_DOWN);
  }

  /**
   * @param {import("./finish.js").Strategy} nextMoves
   * @param {(played: boolean) => string | false} lastWord What to say once there is no more to play.
   */
  #playOut(nextMoves, lastWord) {
    let played = false;
    const round = () => {
      const moves = nextMoves(this.#attempt.game, this.#attempt.position);
      const text = !moves.length && lastWord(played);
      if (text) this.#refuse(text);
      played = moves.length > 0 && this.#play(moves);
      return played ? "again" : undefined;
    };
    this.#attempt.inTurn(round, (view) => !countUnnamed(view) && this.#attempt.takesMoves);
  }

  /** @param {Spot} spot @returns {Grip} */
  #grip({ pile, index }) {
    return { pile, index, card: cardsIn(this.#attempt.view, pile)[index] };
  }

  /** @param {string} pile */
  #top(pile) {
    return this.#grip({ pile, index: cardsIn(this.#attempt.view, pile).length - 1 });
  }

  /** @param {Grip} grip */
  #isStillThere(grip) {
    return this.#attempt.playing && !this.#whyNotTake(grip);
  }

  /** @param {Grip} grip */
  #whyNotTake(grip) {
    const { game, view } = this.#attempt;
    if (grip.card === this.#grip(grip).card) return whyNotLift(game, view, grip);
    return "That card changed as you pressed it.";
  }

  /** @param {Spot} spot */
  #targets(spot) {
    return targetsOf(this.#attempt.game, this.#attempt.view, spot);
  }

  /** A key names a pile and no card, so as much goes as fits. @param {Grip} held @param {string} to */
  #partThatFits(held, to) {
    const cards = cardsIn(this.#attempt.view, held.pile);
    const chosenByArrows = held.index < cards.length - 1;
    if (chosenByArrows) return held;
    const grips = cards.map((_, index) => this.#grip({ ...held, index }));
    return grips.findLast((grip) => this.#targets(grip).includes(to)) ?? held;
  }

  /** @param {Grip} grip */
  #take(grip) {
    const obstacle = this.#whyNotTake(grip);
    return obstacle ? this.#refuse(obstacle, grip) : this.#hold(grip);
  }

  /** @param {Grip} grip @param {string} to */
  #move(grip, to) {
    const plan = planMove(this.#attempt.game, this.#attempt.view, grip, to);
    return Array.isArray(plan) ? this.#play(plan) : this.#refuse(plan, grip);
  }

  /** @param {string[]} moves */
  #play(moves) {
    this.#hold(null);
    const obstacle = this.#attempt.play(moves);
    return obstacle ? this.#refuse(obstacle) : true;
  }

  /** @param {string} reason @param {Spot} [spot] */
  #refuse(reason, spot) {
    this.#feedback.refuse(reason, spot);
    return this.#hold(null);
  }

  /** @param {Grip | null} grip @returns {false} No card has moved. */
  #hold(grip) {
    [this.held, this.dragged] = [grip, null];
    this.refresh();
    if (grip?.card) {
      const places = this.#targets(grip).map(pileName).join(", ") || "nowhere";
      this.#feedback.announce(`Holding ${cardName(grip.card)}. It can go to ${places}.`);
    }
    return false;
  }
}
