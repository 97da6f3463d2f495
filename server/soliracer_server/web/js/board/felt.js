/**
 * Draws a view. Each card is one element for the whole game, so a new view makes the cards that
 * changed piles glide there. Under each pile lies a button, for keyboards and screen readers.
 */

import { h } from "../ui/dom.js";
import { t } from "../ui/i18n.js";
import { comfortOfLayout, preferences } from "../ui/preferences.js";
import { cardElement, paintCard, picture } from "./art.js";
import { allPiles, cardsIn, FACE_DOWN, indexOf, topOf } from "./cards.js";
import { PILE_KEY_LABELS } from "./keyboard.js";
import { layOut } from "./layout.js";
import { carried, clears, columnOf, foundationFor, isFree, readMove } from "./rules.js";
import { describePile, stockCaption } from "./words.js";

/** @import { Spot } from "./cards.js" */
/** @import { Box, Layout } from "./layout.js" */

const FLIGHT_MS = 240;
const PROCESSION = { stepMs: 45, mostMs: 900 };
const DEAL_MS = 350;
const TOSS_MS = 900;
const SMALLEST_FULL_FACE = 50;
const CARDS_DRAWN_IN_A_STACK = 4;
const REFUSED_GLOW = "0 0 0 3px #ff7a68";
const HEARD_GLOW = "0 0 0 4px #f2bb55";
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {HTMLElement} element @param {Box} box */
function cover(element, { x, y, width, height }) {
  const [left, top] = [`${x}px`, `${y}px`];
  Object.assign(element.style, { left, top, width: `${width}px`, height: `${height}px` });
}

/**
 * @param {Element | null} element
 * @param {PropertyIndexedKeyframes | Keyframe[]} frames
 * @param {KeyframeAnimationOptions} [timing]
 */
function animate(element, frames, timing = {}) {
  if (stillness.matches) return;
  element?.animate(frames, { duration: FLIGHT_MS, easing: "ease-out", ...timing });
}

export class Felt {
  element = h("div", { class: "felt", role: "group", "aria-label": t("Cards") });
  /** @type {Layout} */
  layout = { width: 0, bold: false, piles: new Map() };
  /** @type {Map<string, HTMLButtonElement>} */
  slots = new Map();
  /** @type {Map<string, HTMLElement[]>} */
  #cards = new Map();
  /** @type {Map<HTMLElement, number>} */
  #landings = new Map();
  /** @type {HTMLElement[]} */
  #dragged = [];
  #caption = h("p", "stock-caption");
  #view;

  /** @param {Game} game With the house rules. @param {View} view @param {AbortSignal} signal */
  constructor(game, view, signal) {
    this.game = game;
    this.#view = view;
    for (const [pile, cards] of allPiles(this.game, view)) {
      const mark = pile[0] === "f" && pile[1] && picture(`suit-${pile[1]}`);
      const attributes = { type: "button", class: "slot", "data-pile": pile, tabindex: -1 };
      const number = pile[0] === "t" && !game.places.length && indexOf(pile) + 1;
      this.slots.set(pile, h("button", { ...attributes, "data-number": number }, mark));
      this.#cards.set(pile, cards.map(cardElement));
    }
    this.element.append(...this.slots.values(), this.#caption, ...[...this.#cards.values()].flat());
    const observer = new ResizeObserver(() => this.#resize());
    observer.observe(this.element);
    signal.addEventListener("abort", () => observer.disconnect());
    addEventListener("preferences", () => this.#place(), { signal });
  }

  /** @param {View} view */
  show(view) {
    if (view === this.#view) return;
    this.#unmark("hinted");
    this.#sortCards(view);
    this.#view = view;
    this.#place();
  }

  /**
   * Light up cards, and piles for them to go to.
   * @param {Spot | null} held @param {string[]} targets As a move names them.
   */
  highlight(held, targets) {
    this.#unmark("held", "target");
    if (!held) return;
    for (const card of this.#cardsFrom(held)) card.classList.add("held");
    for (const to of targets) this.#landingPlace(held.pile, to)?.classList.add("target");
  }

  /** Point out a legal move other than undo, until the view changes. @param {Game} game @param {string} move */
  hint(game, move) {
    this.#unmark("hinted");
    const { from, to } = readMove(move);
    const count = clears(game) ? 1 : carried(game, this.#view, move).length;
    const index = cardsIn(this.#view, from).length - count;
    const cards = to ? this.#cardsFrom({ pile: from, index }) : [];
    const place = this.#landingPlace(from, to ?? "s");
    for (const element of [...cards, place]) element?.classList.add("hinted");
  }

  /** @param {...string} marks */
  #unmark(...marks) {
    const marked = this.element.querySelectorAll(marks.map((mark) => `.${mark}`).join());
    for (const element of marked) element.classList.remove(...marks);
  }

  /** The card or the empty pile that a move ends on. @param {string} from @param {string} to */
  #landingPlace(from, to) {
    const top = topOf(this.#view, from) ?? FACE_DOWN;
    const { family } = this.game;
    let pile = to;
    if (to === "f" && family === "golf") pile = "w";
    if (to === "f" && family === "foundations") pile += top[1] + foundationFor(this.#view, top);
    return this.#cards.get(pile)?.at(-1) ?? this.slots.get(pile);
  }

  /** A card and those on it. @param {Spot} spot */
  #cardsFrom({ pile, index }) {
    return this.#cards.get(pile)?.slice(index) ?? [];
  }

  /** The cards from a spot up, or else the empty pile. @param {Spot} spot */
  #facesFrom(spot) {
    const faces = this.#cardsFrom(spot).map((card) => card.firstElementChild);
    return faces.length ? faces : [this.slots.get(spot.pile) ?? null];
  }

  /** Say no. The tint is for those who have turned motion off. @param {Spot} spot */
  shake(spot) {
    for (const element of this.#facesFrom(spot)) {
      animate(element, { translate: ["0", "-6%", "6%", "-3%", "0"] });
      element?.animate([{ boxShadow: REFUSED_GLOW, offset: 0 }], { id: "refusal", duration: 400 });
    }
  }

  /** Show that a tap was heard. @param {Spot} spot */
  glow(spot) {
    // The card may be about to turn over, which replaces its face.
    const element = this.#cardsFrom(spot).at(-1) ?? this.slots.get(spot.pile);
    element?.animate([{ boxShadow: HEARD_GLOW, offset: 0 }], { id: "heard", duration: 500 });
  }

  /** Carry cards to `boxes`, and let go of any others. @param {Spot | null} spot @param {Box[]} boxes */
  drag(spot, boxes) {
    const carried = spot ? this.#cardsFrom(spot).slice(0, boxes.length) : [];
    const dropped = this.#dragged.filter((card) => !carried.includes(card));
    this.#dragged = carried;
    for (const [index, card] of carried.entries()) {
      card.classList.add("dragged");
      this.#put(card, boxes[index]);
    }
    for (const card of dropped) {
      card.classList.remove("dragged");
      this.#lift(card);
    }
    if (dropped.length) this.#place();
  }

  /** @param {HTMLElement} card @param {Box} box */
  #put(card, { x, y, width }) {
    const scale = width / this.layout.width;
    card.style.transform = `translate(${Math.round(x)}px, ${Math.round(y)}px) scale(${scale})`;
  }

  /**
   * Keep a card over the others while it travels. Animating `z-index` would do, but would take
   * the flight off the compositor.
   * @param {HTMLElement} card
   */
  #lift(card, delayMs = 0) {
    const land = () => {
      card.classList.remove("flying");
      card.style.removeProperty("--delay");
    };
    clearTimeout(this.#landings.get(card));
    card.classList.add("flying");
    card.style.setProperty("--delay", `${delayMs}ms`);
    this.#landings.set(card, setTimeout(land, FLIGHT_MS + delayMs));
  }

  /** Fly the tableau in from the stock. Play need not wait for it. */
  #deal() {
    const from = this.#cards.get("s")?.[0]?.style.transform ?? "translate(0, 0)";
    const dealt = [...this.#cards].flatMap(([pile, cards]) => (pile[0] === "t" ? cards : []));
    for (const [index, card] of dealt.entries()) {
      const delay = (index / dealt.length) * DEAL_MS;
      animate(card, [{ transform: from, offset: 0 }], { delay, fill: "backwards" });
    }
  }

  /** Toss the foundations over the board. */
  celebrate() {
    const { clientWidth, clientHeight } = this.element;
    this.element.classList.toggle("tossed", !stillness.matches);
    for (const card of this.element.querySelectorAll(".card:not(.buried)")) {
      const [x, y, turn] = [clientWidth, clientHeight, 720].map((most) => Math.random() * most);
      const transform = `translate(${x * 0.95}px, ${y * 0.9}px) rotate(${turn - 360}deg)`;
      const timing = { duration: TOSS_MS, delay: (Math.random() * TOSS_MS) / 2 };
      animate(card, { transform }, { ...timing, fill: "forwards" });
    }
  }

  #resize() {
    const first = !this.layout.width;
    this.element.classList.remove("gliding");
    this.#place();
    if (first && this.#view.stock === this.game.stock && !this.#view.score) this.#deal();
    // Reading a length applies the new places before transitions come back on.
    if (this.element.offsetWidth) this.element.classList.add("gliding");
  }

  /** Hand the elements of cards that left a pile to the piles that gained some. @param {View} view */
  #sortCards(view) {
    const piles = allPiles(this.game, view);
    /** @type {HTMLElement[]} */
    const loose = [];
    for (const [pile, elements] of this.#cards) {
      const cards = piles.get(pile) ?? [];
      const differs = elements.findIndex(({ dataset: { card } }, index) => {
        const turned = card === FACE_DOWN || cards[index] === FACE_DOWN;
        return index >= cards.length || (card !== cards[index] && !turned);
      });
      if (differs >= 0) loose.push(...elements.splice(differs));
    }
    const gaps = [...this.#cards].flatMap(([pile, elements]) =>
      (piles.get(pile) ?? [])
        .map((card, index) => ({ pile, elements, card, index }))
        .slice(elements.length),
    );
    // Many cards go to the foundations one after another, the lowest first.
    const rising = gaps.filter(({ pile }) => pile[0] === "f").sort((a, b) => a.index - b.index);
    const stepMs = stillness.matches
      ? 0
      : Math.min(PROCESSION.stepMs, PROCESSION.mostMs / rising.length);
    for (const sameFace of [true, false]) {
      for (const gap of gaps) {
        const { elements, card, index } = gap;
        if (elements[index]) continue;
        const found = loose.findLastIndex((it) => !sameFace || it.dataset.card === card);
        if (found < 0) continue;
        [elements[index]] = loose.splice(found, 1);
        this.#lift(elements[index], Math.max(0, rising.indexOf(gap)) * stepMs);
      }
    }
  }

  /** Move every card that is not in the hand to where it belongs. */
  #place() {
    const { clientWidth, clientHeight } = this.element;
    if (!clientWidth || !clientHeight) return;
    this.layout = layOut(this.game, this.#view, clientWidth, clientHeight, comfortOfLayout());
    this.element.style.setProperty("--card", `${this.layout.width}px`);
    for (const [pile, cards] of allPiles(this.game, this.#view)) {
      const [place, slot] = [this.layout.piles.get(pile), this.slots.get(pile)];
      if (!place || !slot) continue;
      const last = place.cards.at(-1) ?? place.slot;
      const reach = { width: last.x + last.width - place.slot.x, height: last.y + last.height };
      cover(slot, { ...place.slot, width: reach.width, height: reach.height - place.slot.y });
      this.#labelSlot(slot, pile, cards);
      this.#cards.get(pile)?.forEach((element, index) => {
        if (element.dataset.card !== cards[index]) {
          queueMicrotask(() => animate(element.firstElementChild, { scale: ["0.1 1", "1 1"] }));
        }
        paintCard(element, cards[index], this.#cutOf(pile, cards.length - 1 - index, last.width));
        const buried = pile[0] !== "t" && index < cards.length - CARDS_DRAWN_IN_A_STACK;
        element.classList.toggle("buried", buried);
        element.classList.toggle(
          "covered",
          pile[0] === "t" && !isFree(this.game, this.#view, pile),
        );
        if (element.dataset.pile !== pile) element.dataset.pile = pile;
        if (this.#dragged.includes(element)) return;
        element.style.setProperty("--level", String(index + 1 + (place.level ?? 0)));
        this.#put(element, place.cards[index]);
      });
      if (pile === "s") this.#labelStock(slot, place.slot);
    }
  }

  /** @param {string} pile @param {number} depth How many cards lie on this one. @param {number} width */
  #cutOf(pile, depth, width) {
    if (pile === "w" && depth > 0) return "edge";
    if (width >= SMALLEST_FULL_FACE && !preferences.largePrint) return "face";
    return pile[0] === "f" && depth < 2 ? "mini" : this.layout.bold ? "bold" : "face";
  }

  /** @param {HTMLElement} slot @param {string} pile @param {string[]} cards */
  #labelSlot(slot, pile, cards) {
    slot.ariaLabel = describePile(this.game, this.#view, pile, cards);
    const isPlace = pile[0] === "t" && clears(this.game);
    slot.classList.toggle(isPlace ? "cleared" : "empty", !cards.length);
    const key = pile[0] === "t" && PILE_KEY_LABELS[columnOf(this.game, this.#view, pile)];
    if (key) slot.dataset.shortcut = key;
    else delete slot.dataset.shortcut;
  }

  /** @param {HTMLElement} slot @param {Box} box */
  #labelStock(slot, { x, y, width, height }) {
    slot.classList.toggle("redeal", this.#view.redeals !== 0 && this.#view.waste.length > 0);
    this.#caption.textContent = stockCaption(this.game, this.#view);
    const [from, back] = x > this.element.clientWidth / 2 ? [x + width, 100] : [x, 0];
    this.#caption.style.translate = `calc(${from}px - ${back}%) ${y + height}px`;
  }
}

/** A board to watch, which fills its nearest positioned ancestor. @param {Game} game @param {View} view @param {AbortSignal} signal */
export function readOnlyFelt(game, view, signal) {
  const felt = new Felt(game, view, signal);
  felt.element.inert = true;
  return felt;
}
