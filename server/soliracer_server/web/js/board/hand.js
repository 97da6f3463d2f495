/**
 * Turns gestures and keys into moves, and knows which cards the player holds. Every input moves
 * exactly the cards that it names, or is refused in sight. A pointer acts at once on what is shown;
 * keys may be typed ahead, and wait for the cards that they name.
 */

import { serverNow } from "../net/clock.js";
import { t } from "../ui/i18n.js";
import { asTarget, cardsIn, cellPiles, emptyOf, FACE_DOWN, tableauPiles, topOf } from "./cards.js";
import { finishingMoves, pileOfSafeCard, scoringMoves } from "./finish.js";
import { onlyTarget, planMove, targetsOf, whyNotLift } from "./plans.js";
import { noDrawText, noUndoText, nowhereText } from "./refusals.js";
import { awaitsCard, clears, columnOf, stockMove } from "./rules.js";
import { holdingText } from "./words.js";

/** @import { Spot } from "./cards.js" */
/** A spot, and the card that was seen there. @typedef {Spot & {card: string | undefined}} Grip */
/**
 * @typedef {object} Feedback
 * @property {(spot: Spot | null, targets: string[]) => void} highlight
 * @property {(reason: string, spot?: Spot) => void} refuse
 * @property {(spot: Spot, reason?: string) => void} nudge A tap was heard, and moved nothing.
 * @property {(text: string) => void} announce
 */

// Nobody aims two taps so close together, but a double tap can be much slower.
const QUICKEST_AIMED_TAPS_MS = 200;
// A tap this soon after a safe card has left was aimed at that card.
const REACTION_MS = 400;

export class Hand {
  /** Picked up by a tap or a key. @type {Grip | null} */
  held = null;
  /** @type {Grip | null} */
  dragged = null;
  /** @type {Grip & {onCard: boolean}} */
  #pressed = { pile: "w", index: -1, card: undefined, onCard: false };
  /** Whether the arrows have said how many cards are held. */
  #counted = false;
  /** What was shown before the last move. @type {View | null} */
  #before = null;
  /** For each move that stands, whether it was a safe card that went by itself. @type {boolean[]} */
  #unasked = [];
  /** Safe cards wait for the player's first move, and after an undo for the next. */
  #resting = true;
  /** When a safe card last left each pile. @type {Map<string, number>} */
  #leftAt = new Map();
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
    const [held, pressed, to] = [this.held, this.#pressed, this.#asTarget(this.#pressed.pile)];
    const { game, view } = this.#attempt;
    const takesNoCard = to === "f" || pressed.index < 0;
    if (held && (takesNoCard || this.#targets(held).includes(to))) return this.#move(held, to);
    const heldAlready = held?.pile === pressed.pile && held.index === pressed.index;
    if (heldAlready || !pressed.onCard) return this.#hold(null);
    if (serverNow() - (this.#leftAt.get(pressed.pile) ?? -Infinity) < REACTION_MS) {
      this.#feedback.nudge(pressed);
      return false;
    }
    const obstacle = this.#whyNotTake(pressed);
    if (obstacle) return this.#refuse(obstacle, pressed);
    const targets = this.#targets(pressed);
    // With a card in hand the tap may have meant "put it here", so this one must not fly off.
    const only =
      (!held || clears(game)) && this.#settings.oneTap && onlyTarget(game, view, pressed, targets);
    if (only) return this.#move(pressed, only);
    if (targets.length) return this.#hold(pressed);
    if (held && held.pile !== to) return this.#move(held, to);
    return this.#refuse(nowhereText(game, view, pressed.card ?? ""), pressed);
  }

  /**
   * Whether a tap that comes soon after one that moved a card, on the same spot, is only its second
   * half. A card that was face up can be meant at once, and one that has only just turned up cannot.
   * @param {number} gapMs
   */
  passOver(gapMs) {
    const pressed = this.#pressed;
    const wasFaceDown =
      this.#before && cardsIn(this.#before, pressed.pile)[pressed.index] === FACE_DOWN;
    if (gapMs < QUICKEST_AIMED_TAPS_MS) this.#feedback.nudge(pressed);
    else if (wasFaceDown)
      this.#feedback.nudge(pressed, t("That card was face down. Tap it again to play it."));
    else return false;
    return true;
  }

  /** The second tap of a pair only ever sends on the card that the first picked up. */
  doubleTap() {
    const { held } = this;
    const to = held && this.#targets(held).find((pile) => pile[0] === "f" || pile[0] === "c");
    if (to) this.#move(held, to);
    else this.#feedback.nudge(this.#pressed);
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
    const under = piles.map((pile) => this.#asTarget(pile));
    return this.#move(grip, under.find((pile) => targets.includes(pile)) ?? under[0]);
  }

  release() {
    this.dragged = null;
    this.refresh();
    this.#attempt.inTurn(() => this.#hold(null));
  }

  /** @param {boolean} again Whether this may be the second half of a double tap. */
  draw(again = false) {
    const [{ game }, stock] = [this.#attempt, { pile: "s", index: 0 }];
    const dealsRow = game.family === "spider";
    if (again && dealsRow) return this.#feedback.nudge(stock, t("A double tap deals one row."));
    const turn = () => {
      const move = stockMove(game, this.#attempt.view);
      if (move) this.#play([move]);
      else this.#refuse(noDrawText(game, this.#attempt.view), stock);
    };
    // The last row may complete a suit, and so empty a pile.
    this.#attempt.inTurn(turn, (view) => !dealsRow || !awaitsCard(game, view));
  }

  /** The safe cards that followed a move come back with it. */
  undo() {
    let begun = false;
    this.#attempt.inTurn(() => {
      const [{ view, game }, goesOn] = [this.#attempt, this.#unasked.at(-1)];
      if (!view.undo) return begun || this.#refuse(noUndoText(game));
      begun = true;
      return this.#play(["u"]) && goesOn && "again";
    });
  }

  /** Send up one card that is no more use, unless the player is busy with it. */
  sendSafeCard() {
    const { game, view } = this.#attempt;
    const from = !this.#resting && !awaitsCard(game, view) && pileOfSafeCard(game, view);
    if (!from || from === (this.dragged ?? this.held)?.pile) return;
    const obstacle = this.#attempt.play([`${from}-f`]);
    if (obstacle) return;
    this.#unasked.push(true);
    this.#leftAt.set(from, serverNow());
  }

  /** Play to the foundations until nothing more goes. */
  sendAll() {
    this.#playOut(scoringMoves, (played) => !played && t("No card can go to a foundation now."));
  }

  /** Play out a game that is plainly won. */
  finish() {
    const { game } = this.#attempt;
    const cardsLeft = () => this.#attempt.view.score < game.winning_score;
    this.#playOut(finishingMoves(), () => cardsLeft() && t("The rest needs your own hand."));
  }

  /** A pile chosen by key: take from it, or put there what is held. @param {string} pile */
  choose(pile) {
    this.#onceNamed(pile, () => this.#choose(pile));
  }

  /** Among overlapping places, a key names the free card of a column. @param {number} column */
  chooseColumn(column) {
    this.#onceNamed(`t${column + 1}`, () => {
      const { game, view } = this.#attempt;
      const pile = tableauPiles(view).find((it) => columnOf(game, view, it) === column);
      if (pile) this.#choose(pile);
      else this.#refuse(t("No card is free there."));
    });
  }

  /** Put the held card in an empty cell. With none from elsewhere, take the next cell's card. */
  chooseCell() {
    this.#attempt.inTurn(() => {
      const [{ view }, { held }] = [this.#attempt, this];
      const [cells, empty] = [cellPiles(view), emptyOf(view, cellPiles(view))];
      if (held && held.pile[0] !== "c") {
        return empty.length
          ? this.#move(held, empty[0])
          : this.#refuse(t("No cell is empty."), held);
      }
      const full = cells.filter((cell) => !empty.includes(cell));
      const next = full[(full.indexOf(held?.pile ?? "") + 1) % full.length];
      return next ? this.#take(this.#top(next)) : this.#refuse(t("No card is in a cell."));
    });
  }

  /** @param {string} pile */
  #choose(pile) {
    const [{ game, view }, { held }, top] = [this.#attempt, this, this.#top(pile)];
    if (held?.pile === pile) return this.#hold(null);
    const takesCards = clears(game) || (pile !== "w" && !(pile[0] === "c" && topOf(view, pile)));
    if (held && takesCards) return this.#move(this.#partThatFits(held, pile), this.#asTarget(pile));
    const goesAlone = game.family === "golf" || (clears(game) && top.card?.[0] === "K");
    return goesAlone ? this.#move(top, "f") : this.#take(top);
  }

  /** @param {string | undefined} pile Where to take a card from when none is held. */
  toFoundation(pile) {
    this.#onceNamed(pile ?? "f", () => {
      const grip = this.held ?? (pile && this.#top(pile));
      if (grip) this.#move(grip, "f");
      else this.#refuse(t("Take a card first: press W or a pile's number, then F."));
    });
  }

  /** Hold more or fewer cards of the same pile. @param {number} step */
  stretch(step) {
    this.#attempt.inTurn(() => {
      const grip = this.held && this.#grip({ ...this.held, index: this.held.index + step });
      if (grip && !this.#whyNotTake(grip)) this.#hold(grip);
      this.#counted = true;
    });
  }

  /** @param {string} pile @param {() => void} run */
  #onceNamed(pile, run) {
    const { game } = this.#attempt;
    this.#attempt.inTurn(run, (view) =>
      clears(game) ? !awaitsCard(game, view) : topOf(view, pile) !== FACE_DOWN,
    );
  }

  /** A pile as a move names it. @param {string} pile */
  #asTarget(pile) {
    return pile === "w" && this.#attempt.game.family === "golf" ? "f" : asTarget(pile);
  }

  /**
   * @param {import("./finish.js").Strategy} nextMoves
   * @param {(played: boolean) => string | false} lastWord What to say once there is no more to play.
   */
  #playOut(nextMoves, lastWord) {
    const { game } = this.#attempt;
    let played = false;
    const round = () => {
      const moves = nextMoves(game, this.#attempt.position);
      const text = !moves.length && lastWord(played);
      if (text) this.#refuse(text);
      played = moves.length > 0 && this.#play(moves, true);
      return played ? "again" : undefined;
    };
    this.#attempt.inTurn(round, (view) => !awaitsCard(game, view) && this.#attempt.takesMoves);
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
    return t("That card changed as you pressed it.");
  }

  /** @param {Spot} spot */
  #targets(spot) {
    return targetsOf(this.#attempt.game, this.#attempt.view, spot);
  }

  /** A key names a pile and no card, so as much goes as fits. @param {Grip} held @param {string} to */
  #partThatFits(held, to) {
    const { game, view } = this.#attempt;
    const cards = cardsIn(view, held.pile);
    if (this.#counted || held.index < cards.length - 1) return held;
    const grips = cards.map((_, index) => this.#grip({ ...held, index }));
    const fitting = grips.filter((grip) => this.#targets(grip).includes(to));
    // A run that travels card by card is not one move, so it must be asked for.
    return fitting.at(game.moves === "card" ? -1 : 0) ?? held;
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

  /** @param {string[]} moves @param {boolean} [byPage] */
  #play(moves, byPage) {
    this.#hold(null);
    this.#before = this.#attempt.view;
    const obstacle = this.#attempt.play(moves, byPage);
    if (obstacle) return this.#refuse(obstacle);
    this.#resting = moves[0] === "u";
    if (this.#resting) this.#unasked.pop();
    else this.#unasked.push(...moves.map(() => false));
    return true;
  }

  /** @param {string} reason @param {Spot} [spot] */
  #refuse(reason, spot) {
    this.#feedback.refuse(reason, spot);
    return this.#hold(null);
  }

  /** @param {Grip | null} grip @returns {false} No card has moved. */
  #hold(grip) {
    [this.held, this.dragged, this.#counted] = [grip, null, false];
    this.refresh();
    if (grip?.card) {
      const { game, view } = this.#attempt;
      this.#feedback.announce(holdingText(game, view, grip.card, this.#targets(grip)));
    }
    return false;
  }
}
