/**
 * Draws a view. Each card is one element for the whole game, so a new view makes the cards that
 * changed piles glide there. Under each pile lies a button, for keyboards and screen readers.
 */

import { h } from "../ui/dom.js";
import { cardElement, paintCard, picture } from "./art.js";
import { allPiles, FACE_DOWN, topOf } from "./cards.js";
import { layOut } from "./layout.js";
import { carriedFrom, foundationFor } from "./rules.js";
import { describePile, stockCaption } from "./words.js";

/** @import { Spot } from "./cards.js" */
/** @import { Box, Layout } from "./layout.js" */

const FLIGHT_MS = 240;
const DEAL_MS = 350;
const TOSS_MS = 900;
const SMALLEST_FULL_FACE = 50;
const CARDS_DRAWN_IN_A_STACK = 4;
const REFUSED_GLOW = "0 0 0 3px #ff7a68";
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
  element = h("div", { class: "felt", role: "group", "aria-label": "Cards" });
  /** @type {Layout} */
  layout = { width: 0, piles: new Map() };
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

  /** @param {View} view @param {AbortSignal} signal */
  constructor(view, signal) {
    this.#view = view;
    for (const [pile, cards] of allPiles(view)) {
      const mark = pile[0] === "f" && picture(`suit-${pile[1]}`);
      const attributes = { type: "button", class: "slot", "data-pile": pile, tabindex: -1 };
      this.slots.set(pile, h("button", attributes, mark));
      this.#cards.set(pile, cards.map(cardElement));
    }
    this.element.append(...this.slots.values(), this.#caption, ...[...this.#cards.values()].flat());
    const observer = new ResizeObserver(() => this.#resize());
    observer.observe(this.element);
    signal.addEventListener("abort", () => observer.disconnect());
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
    const [pile, to] = move.split("-");
    const cards = to
      ? this.#cardsFrom({ pile, index: carriedFrom(game, this.#view, pile, to) })
      : [];
    const place = this.#landingPlace(pile, to ?? "s");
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
    const pile = to === "f" ? `f${top[1]}${foundationFor(this.#view, top)}` : to;
    return this.#cards.get(pile)?.at(-1) ?? this.slots.get(pile);
  }

  /** A card and those on it. @param {Spot} spot */
  #cardsFrom({ pile, index }) {
    return this.#cards.get(pile)?.slice(index) ?? [];
  }

  /** Say no. The tint is for those who have turned motion off. @param {Spot} spot */
  shake(spot) {
    const cards = this.#cardsFrom(spot).map((card) => card.firstElementChild);
    for (const element of cards.length ? cards : [this.slots.get(spot.pile) ?? null]) {
      animate(element, { translate: ["0", "-6%", "6%", "-3%", "0"] });
      element?.animate([{ boxShadow: REFUSED_GLOW, offset: 0 }], { id: "refusal", duration: 400 });
    }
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
  #lift(card) {
    clearTimeout(this.#landings.get(card));
    card.classList.add("flying");
    this.#landings.set(
      card,
      setTimeout(() => card.classList.remove("flying"), FLIGHT_MS),
    );
  }

  /** Fly the tableau in from the stock. Play need not wait for it. */
  #deal() {
    const from = this.#cards.get("s")?.[0]?.style.transform;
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
    if (first && !this.#view.waste.length && !this.#view.score) this.#deal();
    // Reading a length applies the new places before transitions come back on.
    if (this.element.offsetWidth) this.element.classList.add("gliding");
  }

  /** Hand the elements of cards that left a pile to the piles that gained some. @param {View} view */
  #sortCards(view) {
    const piles = allPiles(view);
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
        .map((card, index) => ({ elements, card, index }))
        .slice(elements.length),
    );
    for (const sameFace of [true, false]) {
      for (const { elements, card, index } of gaps) {
        if (elements[index]) continue;
        const found = loose.findLastIndex((it) => !sameFace || it.dataset.card === card);
        if (found < 0) continue;
        [elements[index]] = loose.splice(found, 1);
        this.#lift(elements[index]);
      }
    }
  }

  /** Move every card that is not in the hand to where it belongs. */
  #place() {
    const { clientWidth, clientHeight } = this.element;
    if (!clientWidth || !clientHeight) return;
    this.layout = layOut(this.#view, clientWidth, clientHeight);
    this.element.style.setProperty("--card", `${this.layout.width}px`);
    for (const [pile, cards] of allPiles(this.#view)) {
      const [place, slot] = [this.layout.piles.get(pile), this.slots.get(pile)];
      if (!place || !slot) continue;
      const last = place.cards.at(-1) ?? place.slot;
      const reach = { width: last.x + last.width - place.slot.x, height: last.y + last.height };
      cover(slot, { ...place.slot, width: reach.width, height: reach.height - place.slot.y });
      slot.ariaLabel = describePile(pile, cards, this.#view);
      slot.classList.toggle("empty", !cards.length);
      this.#cards.get(pile)?.forEach((element, index) => {
        if (element.dataset.card !== cards[index]) {
          queueMicrotask(() => animate(element.firstElementChild, { scale: ["0.1 1", "1 1"] }));
        }
        const small = pile[0] === "f" && last.width < SMALLEST_FULL_FACE;
        const covered = pile === "w" && index < cards.length - 1;
        paintCard(element, cards[index], small ? "mini" : covered ? "edge" : "face");
        const buried = pile[0] !== "t" && index < cards.length - CARDS_DRAWN_IN_A_STACK;
        element.classList.toggle("buried", buried);
        if (element.dataset.pile !== pile) element.dataset.pile = pile;
        if (this.#dragged.includes(element)) return;
        element.style.setProperty("--level", String(index + 1));
        this.#put(element, place.cards[index]);
      });
      if (pile === "s") this.#labelStock(slot, place.slot);
    }
  }

  /** @param {HTMLElement} slot @param {Box} box */
  #labelStock(slot, { x, y, height }) {
    slot.classList.toggle("redeal", this.#view.redeals !== 0 && this.#view.waste.length > 0);
    this.#caption.textContent = stockCaption(this.#view);
    this.#caption.style.translate = `${x}px ${y + height}px`;
  }
}

/** A board to watch, which fills its nearest positioned ancestor. @param {View} view @param {AbortSignal} signal */
export function readOnlyFelt(view, signal) {
  const felt = new Felt(view, signal);
  felt.element.inert = true;
  return felt;
}
