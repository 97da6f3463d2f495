/** Turns what the player does into moves, and knows which cards they hold. */

import { announce, toast } from "../ui/feedback.js";
import { capital } from "../ui/format.js";
import { preferences } from "../ui/preferences.js";
import { cardName, cardsIn, FACE_DOWN, pileName, rankOf } from "./cards.js";
import { carriedFrom } from "./predict.js";
import { isRun, shortcut } from "./shortcut.js";

/** @import { Spot } from "./cards.js" */

export class Hand {
  /** @type {Spot | null} */
  #held = null;
  /** Where the last tap sent a card by itself. @type {string | null} */
  #tappedTo = null;

  /** @param {import("./attempt.js").Attempt} attempt @param {import("./felt.js").Felt} felt */
  constructor(attempt, felt) {
    this.attempt = attempt;
    this.felt = felt;
  }

  get holding() {
    return this.#held?.pile ?? null;
  }

  /** Light up what is held and where it can go. @param {Spot | null} [spot] */
  showTargets(spot = this.#held) {
    if (!spot) return this.felt.highlight(null, []);
    const { view } = this.attempt;
    const top = cardsIn(view, spot.pile).at(-1) ?? FACE_DOWN;
    const foundation = `f${top[1]}${view.foundations[top[1]]?.indexOf(rankOf(top) - 1)}`;
    const piles = this.targets(spot).map((pile) => (pile === "f" ? foundation : pile));
    this.felt.highlight(spot, piles);
  }

  /** The piles that take the cards from `spot`, as far as is known. @param {Spot} spot */
  targets(spot) {
    const piles = ["f", ...this.attempt.view.tableau.map((_, index) => `t${index + 1}`)];
    return piles.filter((to) => to !== spot.pile && this.#fits(spot, to));
  }

  /** @param {Spot} spot */
  canLift({ pile, index }) {
    if (pile !== "w" && pile[0] !== "t") return false;
    const cards = index < 0 ? [] : cardsIn(this.attempt.view, pile).slice(index);
    return (
      cards.length > 0 && cards[0] !== FACE_DOWN && (this.attempt.game.moves_runs || isRun(cards))
    );
  }

  draw() {
    this.attempt.soon(() => {
      const { stock, waste, redeals } = this.attempt.view;
      this.#play([stock ? "d" : "r"], !stock && (redeals === 0 || !waste.length));
    });
  }

  undo() {
    this.attempt.soon(() => this.#play(["u"]));
  }

  release() {
    this.attempt.soon(() => this.#hold(null));
  }

  /** Play to the foundations until nothing more goes. */
  collect() {
    const round = (first = false) => {
      const { legal, view, game } = this.attempt;
      const moves = (legal ?? []).filter((move) => move.endsWith("-f"));
      // Twins may want the same foundation, and a shift renumbers the piles.
      const byCard = new Map(moves.map((it) => [cardsIn(view, it.split("-")[0]).at(-1), it]));
      for (const move of [...byCard.values()].slice(0, game.shifts ? 1 : undefined)) {
        this.#play([move]);
      }
      if (moves.length) this.attempt.thenAgain(round);
      else if (first) toast("No card can go to a foundation now.");
    };
    this.attempt.whenSettled(() => round(true));
  }

  /** @param {Spot} spot @param {string} to */
  drop(spot, to) {
    const stillThere = this.#witness(spot);
    this.attempt.soon(() => stillThere() && this.#move(spot, to));
  }

  /** @param {Spot & {onCard: boolean}} spot @param {boolean} second Whether it ends a double tap. */
  tap(spot, second) {
    const stillThere = this.#witness(spot);
    this.attempt.whenSettled(() => {
      const [held, tappedTo] = [this.#held, this.#tappedTo];
      const to = spot.pile[0] === "f" ? "f" : spot.pile;
      if (second && tappedTo) return;
      this.#tappedTo = null;
      if (held && held.pile !== to && to !== "w") {
        if (to === "f" || spot.index < 0 || this.#fits(held, to)) return this.#move(held, to);
      }
      if (!spot.onCard || !stillThere() || !this.canLift(spot)) return this.#hold(null);
      if (held?.pile === spot.pile && held.index === spot.index) {
        return second ? this.#move(spot, "f") : this.#hold(null);
      }
      if (second && this.#fits(spot, "f")) return this.#move(spot, "f");
      this.#pickUp(spot, !held && tappedTo !== spot.pile && preferences.oneTap);
    });
  }

  /** A pile chosen by key: take from it, or put there what is held. @param {string} pile */
  choose(pile) {
    this.attempt.soon(() => {
      const held = this.#held;
      if (held?.pile === pile) this.#hold(null);
      else if (held && pile !== "w") this.#move(this.#reach(held, pile), pile);
      else if (pile !== "f") this.#takeTop(pile);
    });
  }

  /** @param {string | undefined} pile Where to take a card from when none is held. */
  toFoundation(pile) {
    this.attempt.soon(() => {
      const from = this.#held?.pile ?? pile;
      if (from) this.#play([`${from}-f`]);
    });
  }

  /** Hold more or fewer cards of the same pile. @param {number} step */
  stretch(step) {
    this.attempt.soon(() => {
      const spot = this.#held && { ...this.#held, index: this.#held.index + step };
      if (spot && spot.pile !== "w" && this.canLift(spot)) this.#hold(spot);
    });
  }

  /** @param {string} pile */
  #takeTop(pile) {
    const index = cardsIn(this.attempt.view, pile).length - 1;
    if (index < 0) announce(`${capital(pileName(pile))} is empty.`);
    this.#hold(index < 0 ? null : { pile, index });
  }

  /** By key, a run goes along when only the run fits. @param {Spot} held @param {string} to */
  #reach(held, to) {
    const spots = cardsIn(this.attempt.view, held.pile).map((_, index) => ({ ...held, index }));
    const fitting = (/** @type {Spot} */ spot) => this.canLift(spot) && this.#fits(spot, to);
    if (held.pile === "w" || !cardsIn(this.attempt.view, to).length) return held;
    return spots.findLast(fitting) ?? held;
  }

  /** @param {Spot} spot @param {boolean} mayMove */
  #pickUp(spot, mayMove) {
    const targets = this.targets(spot);
    const built = targets.filter((pile) => cardsIn(this.attempt.view, pile).length);
    // An empty pile is precious: a tap takes one only when nothing else fits.
    const [only, other] = built.length ? built : targets.slice(0, 1);
    if (mayMove && only && !other && !targets.includes("f")) {
      this.#move(spot, only);
      this.#tappedTo = only;
    } else {
      if (!targets.length) this.felt.shake(spot);
      this.#hold(targets.length ? spot : null);
    }
  }

  /** Input can wait in line: this tells whether its card is still the one seen. @param {Spot} spot */
  #witness({ pile, index }) {
    const seen = cardsIn(this.attempt.view, pile)[index];
    return () => {
      const cards = cardsIn(this.attempt.view, pile);
      if (pile === "w" && index !== cards.length - 1) return false;
      return seen === FACE_DOWN || seen === cards[index];
    };
  }

  /** @param {Spot} spot */
  #needsShortcut({ pile, index }) {
    return !this.attempt.game.moves_runs && index < cardsIn(this.attempt.view, pile).length - 1;
  }

  /** @param {Spot} spot @param {string} to */
  #fits(spot, to) {
    const { game, view, legal } = this.attempt;
    if (this.#needsShortcut(spot)) return Array.isArray(shortcut(view, spot, to));
    const carried = carriedFrom(game, view, spot.pile, to);
    // Any card of a run stands for the longer part that fits.
    return Boolean(legal?.includes(`${spot.pile}-${to}`)) && carried <= spot.index;
  }

  /** @param {Spot} spot @param {string} to */
  #move(spot, to) {
    const { game, view } = this.attempt;
    let plan = this.#needsShortcut(spot) ? shortcut(view, spot, to) : [`${spot.pile}-${to}`];
    if (game.moves_runs && to === "f" && carriedFrom(game, view, spot.pile, to) > spot.index) {
      plan = "Only the top card of a pile can go to a foundation.";
    }
    if (Array.isArray(plan)) return this.#play(plan);
    toast(plan);
    this.#hold(null);
  }

  /** @param {string[]} moves */
  #play(moves, hopeless = false) {
    this.#held = null;
    this.#tappedTo = null;
    this.attempt.play(moves, hopeless);
  }

  /** @param {Spot | null} spot */
  #hold(spot) {
    this.#held = spot;
    if (!spot) return;
    const card = cardName(cardsIn(this.attempt.view, spot.pile)[spot.index]);
    const places = this.targets(spot).map(pileName).join(", ") || "nowhere";
    announce(`Holding ${card}.${this.attempt.legal ? ` It can go to ${places}.` : ""}`);
  }
}
