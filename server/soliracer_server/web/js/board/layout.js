/** Where every pile and card lies on a board of a given size. All lengths are pixels. */

import { allPiles, asTarget, countFaceDown } from "./cards.js";

/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/** `slot` is the empty pile and `zone` what a finger may hit. */
/** @typedef {{slot: Box, zone: Box, cards: Box[]}} PileLayout */
/** @typedef {{width: number, piles: Map<string, PileLayout>}} Layout */

const TALL = 1.4;
// Steps between cards, in card widths. The tight face-up step just shows the rank and suit.
const FACE_UP = { loose: 0.39, tight: 0.325 };
const FACE_DOWN = { loose: 0.13, tight: 0.04 };
const NARROWEST_COLUMN = 52;
const WIDEST_CARD = 132;
const CAPTION = 18;
const LEAST_OVERLAP = 0.15;

/** @param {number} x @param {number} y @param {number} width @returns {Box} */
const cardAt = (x, y, width) => ({ x, y, width, height: width * TALL });

/** A pile's length in card widths. @param {string[]} cards @param {"loose" | "tight"} fit */
function lengthOf(cards, fit) {
  const down = countFaceDown(cards.slice(0, -1));
  return down * FACE_DOWN[fit] + Math.max(0, cards.length - 1 - down) * FACE_UP[fit] + TALL;
}

/**
 * A pile closes up as it grows. When even that is too long its cards shrink, so that no rank or
 * suit is ever covered.
 * @param {string[]} cards @param {Box} zone @param {number} fullWidth
 * @returns {PileLayout}
 */
function spread(cards, zone, fullWidth) {
  const [loose, tight] = [lengthOf(cards, "loose"), lengthOf(cards, "tight")];
  const width = Math.min(fullWidth, zone.height / tight);
  const slack = Math.min(1, (zone.height / width - tight) / (loose - tight || 1));
  const down = countFaceDown(cards);
  let y = zone.y;
  const boxes = cards.map((_, index) => {
    const box = cardAt(zone.x + (zone.width - width) / 2, y, width);
    const step = index < down ? FACE_DOWN : FACE_UP;
    y += width * (step.tight + slack * (step.loose - step.tight));
    return box;
  });
  const slot = cardAt(zone.x + (zone.width - fullWidth) / 2, zone.y, fullWidth);
  return { slot, zone, cards: boxes };
}

/** @param {string[]} cards @param {Box} slot @returns {PileLayout} */
function stack(cards, slot) {
  return { slot, zone: slot, cards: cards.map(() => slot) };
}

/** The last three cards fan out. @param {string[]} cards @param {Box} slot @param {number} step */
function fan(cards, slot, step) {
  const first = Math.max(0, cards.length - 3);
  const boxes = cards.map((_, index) => ({
    ...slot,
    x: slot.x + Math.max(0, index - first) * step,
  }));
  return { slot, zone: { ...slot, width: slot.width + 2 * step }, cards: boxes };
}

/**
 * Two rows share the height evenly, until one of them needs more.
 * @param {string[][][]} rows @param {number} height @param {number} width
 */
function rowHeights(rows, height, width) {
  if (rows.length === 1) return [height];
  const [upper, lower] = rows.map(
    (row) => width * Math.max(...row.map((cards) => lengthOf(cards, "tight"))),
  );
  const fair = Math.min(Math.max(height / 2, upper), height - lower);
  const first = upper + lower > height ? (height * upper) / (upper + lower) : fair;
  return [first, height - first];
}

/** @param {View} view @param {number} boardWidth @param {number} boardHeight @returns {Layout} */
export function layOut(view, boardWidth, boardHeight) {
  const count = view.tableau.length;
  const folded = count > 7 && boardWidth / count < NARROWEST_COLUMN && boardHeight > boardWidth;
  const columns = folded ? Math.ceil(count / 2) : count;
  const margin = Math.min(18, boardWidth / 70, boardHeight / 60);
  const widest = Math.min(WIDEST_CARD, boardHeight / (folded ? 9.5 : 6.6));
  const column = Math.min((boardWidth - 2 * margin) / columns, widest * 1.3);
  const width = Math.min(column * 0.91, widest);
  const gap = column - width;
  const left = (boardWidth - column * columns) / 2;

  const cards = allPiles(view);
  const cardsOf = (/** @type {string} */ pile) => cards.get(pile) ?? [];
  /** @type {Layout["piles"]} */
  const piles = new Map();
  const step = width * (folded ? 0.33 : 0.42);
  const waste = fan(view.waste, cardAt(left + column + gap / 2, margin, width), step);
  piles.set("s", stack(cardsOf("s"), cardAt(left + gap / 2, margin, width))).set("w", waste);

  const foundations = [...cards.keys()].filter((pile) => pile[0] === "f");
  const across = foundations.length / (folded ? 2 : 1);
  const right = left + column * columns - gap / 2;
  const room = right - waste.zone.x - waste.zone.width - width * (folded ? 0.1 : 0.25);
  const cell = Math.min(column, room / across, folded ? width * 0.62 : column);
  const small = Math.min(width, cell * 0.92);
  for (const [index, pile] of foundations.entries()) {
    const x = right - small - (across - 1 - (index % across)) * cell;
    const y = margin + Math.floor(index / across) * (small * TALL + cell - small);
    piles.set(pile, stack(cardsOf(pile), cardAt(x, y, small)));
  }

  const rows = folded
    ? [view.tableau.slice(0, columns), view.tableau.slice(columns)]
    : [view.tableau];
  let y = margin + width * TALL + CAPTION + margin;
  const heights = rowHeights(rows, boardHeight - y - margin * rows.length, width);
  for (const [level, row] of rows.entries()) {
    for (const [index, pile] of row.entries()) {
      const zone = { x: left + index * column, y, width: column, height: heights[level] };
      piles.set(`t${level * columns + index + 1}`, spread(pile, zone, width));
    }
    y += heights[level] + margin;
  }
  return { width, piles };
}

/** @param {Box} box @param {number} x @param {number} y */
function holds(box, x, y) {
  return x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;
}

/**
 * The card at a point. An empty pile gives index -1, and the felt below a pile its top card.
 * @param {Layout} layout @param {number} x @param {number} y
 * @returns {import("./cards.js").Spot & {onCard: boolean} | null}
 */
export function spotAt(layout, x, y) {
  for (const [pile, { zone, cards }] of layout.piles) {
    if (!holds(zone, x, y)) continue;
    const top = cards.length - 1;
    if (pile[0] !== "t") return { pile, index: top, onCard: top >= 0 };
    const index = cards.findLastIndex((card) => y >= card.y);
    return { pile, index, onCard: index >= 0 && y <= cards[top].y + cards[top].height };
  }
  return null;
}

/**
 * The piles that a dragged card does more than graze, the most covered first. All foundations
 * are `f`.
 * @param {Layout} layout @param {Box} card
 */
export function pilesUnder(layout, card) {
  /** @param {Box} zone */
  const overlap = ({ x, y, width, height }) =>
    Math.max(0, Math.min(x + width, card.x + card.width) - Math.max(x, card.x)) *
    Math.max(0, Math.min(y + height, card.y + card.height) - Math.max(y, card.y));
  /** @type {Map<string, number>} */
  const areas = new Map();
  for (const [pile, { zone }] of layout.piles) {
    areas.set(asTarget(pile), (areas.get(asTarget(pile)) ?? 0) + overlap(zone));
  }
  return [...areas]
    .filter(([, area]) => area > card.width * card.height * LEAST_OVERLAP)
    .sort((a, b) => b[1] - a[1])
    .map(([pile]) => pile);
}
