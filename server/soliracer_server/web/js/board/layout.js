/** Where every pile and card lies on a board of a given size. All lengths are pixels. */

import { allPiles, asTarget, countFaceDown, FACE_DOWN } from "./cards.js";
import { clears } from "./rules.js";

/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/** `slot` is the empty pile and `zone` what a finger may hit. A higher `level` lies on top. */
/** @typedef {{slot: Box, zone: Box, cards: Box[], level?: number}} PileLayout */
/** `bold` cards are too narrow for their usual faces. @typedef {{width: number, bold: boolean, piles: Map<string, PileLayout>}} Layout */
/** @typedef {Map<string, string[]>} Piles */
/** What suits the player. `stockLow` holds on an upright board. @typedef {{stockRight?: boolean, stockLow?: boolean, largePrint?: boolean}} Comfort */
/** Steps between face-up cards, in card widths. The tight one just shows the rank and suit. @typedef {{loose: number, tight: number}} Steps */

const TALL = 1.4;
const STEPS = { plain: { loose: 0.39, tight: 0.325 }, bold: { loose: 0.62, tight: 0.47 } };
const FACE_DOWN_STEP = 0.13;
const LEAST_FACE_DOWN_PX = 4;
const NARROWEST_COLUMN = 52;
const NARROWEST_PLAIN_CARD = 44;
const WIDEST_CARD = 132;
const FEWEST_COLUMNS = 7;
const CAPTION = 18;
// In card widths: King to Ace, on six face-down cards.
const LONGEST_PILE = 7;
const PILE_NUMBER = 12;
const LEAST_OVERLAP = 0.15;

/** @param {number} x @param {number} y @param {number} width @returns {Box} */
const cardAt = (x, y, width) => ({ x, y, width, height: width * TALL });

/** A pile's covered cards. @param {string[]} cards */
function coveredIn(cards) {
  const down = countFaceDown(cards.slice(0, -1));
  return { down, up: Math.max(0, cards.length - 1 - down) };
}

/** @param {string[]} cards @param {number} width @param {Steps} steps */
function leastLength(cards, width, steps) {
  const { down, up } = coveredIn(cards);
  return down * LEAST_FACE_DOWN_PX + (up * steps.tight + TALL) * width;
}

/**
 * A pile closes up as it grows. When even that is too long its cards shrink, so that no rank or
 * suit is ever covered, and each face-down card can be counted.
 * @param {string[]} cards @param {Box} zone @param {number} fullWidth @param {Steps} steps
 * @returns {PileLayout}
 */
function spread(cards, zone, fullWidth, steps) {
  const { down, up } = coveredIn(cards);
  const downPx = Math.min(LEAST_FACE_DOWN_PX, zone.height / 2 / (down || 1));
  const room = zone.height - down * downPx;
  const width = Math.min(fullWidth, room / (up * steps.tight + TALL));
  const give = {
    down: Math.max(0, width * FACE_DOWN_STEP - downPx),
    up: width * (steps.loose - steps.tight),
  };
  const spare = room - width * (up * steps.tight + TALL);
  const slack = Math.min(1, spare / (down * give.down + up * give.up || 1));
  let y = zone.y;
  const boxes = cards.map((card) => {
    const box = cardAt(zone.x + (zone.width - width) / 2, y, width);
    y += card === FACE_DOWN ? downPx + slack * give.down : width * steps.tight + slack * give.up;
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

/** Carry whole piles down, and perhaps to the other side. @param {Layout["piles"]} piles @param {number} down @param {number | null} mirrorWidth */
function carry(piles, down, mirrorWidth) {
  for (const [pile, { slot, zone, cards }] of piles) {
    const across = mirrorWidth ? mirrorWidth - 2 * zone.x - zone.width : 0;
    const moved = (/** @type {Box} */ box) => ({ ...box, x: box.x + across, y: box.y + down });
    piles.set(pile, { slot: moved(slot), zone: moved(zone), cards: cards.map(moved) });
  }
}

/**
 * Two rows share the height evenly, until one of them needs more.
 * @param {string[][][]} rows @param {number} height @param {number} width @param {Steps} steps
 */
function rowHeights(rows, height, width, steps) {
  if (rows.length === 1) return [height];
  const [upper, lower] = rows.map((row) =>
    Math.max(...row.map((cards) => leastLength(cards, width, steps))),
  );
  const fair = Math.min(Math.max(height / 2, upper), height - lower);
  const first = upper + lower > height ? (height * upper) / (upper + lower) : fair;
  return [first, height - first];
}

/**
 * What lies above the tableau: the stock, the waste and the cells from the left, and the
 * foundations from the right, as large as is left. Cells that would crowd those get their own row.
 * @param {Piles} cards
 * @param {{left: number, right: number, top: number, column: number, width: number}} frame
 */
function layOutHead(cards, { left, right, top, column, width }) {
  /** @type {Layout["piles"]} */
  const piles = new Map();
  /** @param {string} pile @param {Box} slot */
  const put = (pile, slot) => piles.set(pile, stack(cards.get(pile) ?? [], slot));
  const [cells, foundations] = ["c", "f"].map((kind) =>
    [...cards.keys()].filter((it) => it[0] === kind),
  );
  let [x, bottom] = [left, top + width * TALL + (cards.has("s") ? CAPTION : CAPTION / 3)];
  if (cards.has("s")) put("s", cardAt(x, top, width));
  if (cards.has("s")) x += column;
  if (cards.has("w")) {
    const step = width * (right - left < 7 * column ? 0.33 : 0.42);
    piles.set("w", fan(cards.get("w") ?? [], cardAt(x, top, width), step));
    x += column + 2 * step;
  }

  const twoRowsPitch = (bottom - top) / (2 * TALL - 0.14);
  /** One row of foundations, or two small ones. @param {number} from */
  const gridFrom = (from) => {
    const [room, half] = [right - from + column - width, foundations.length / 2];
    const one = { across: 2 * half, pitch: Math.min(column, room / (2 * half)) };
    const two = { across: half, pitch: Math.min(twoRowsPitch, room / half) };
    return two.pitch > one.pitch * 1.1 ? two : one;
  };
  const crowded = cells.length > 0 && gridFrom(x + cells.length * column).pitch < width / 2;
  const cellPitch = Math.min(column, (right - left + column - width) / (cells.length || 1));
  for (const [index, cell] of cells.entries()) {
    const [from, y] = crowded ? [left, bottom + top] : [x, top];
    put(cell, cardAt(from + index * cellPitch, y, (cellPitch * width) / column));
  }
  if (crowded) bottom += cellPitch * TALL + top;
  const { across, pitch } = gridFrom(crowded ? x : x + cells.length * column);
  const small = Math.min(width, pitch * 0.92);
  for (const [index, pile] of foundations.entries()) {
    const y = top + Math.floor(index / across) * (small * TALL + pitch - small);
    put(pile, cardAt(right - small - (across - 1 - (index % across)) * pitch, y, small));
  }
  return { piles, bottom };
}

/** A game that builds. Many piles lie in two rows on an upright phone, but for Spider's long ones. @param {Game} game @param {View} view @param {number} boardWidth @param {number} boardHeight @param {Comfort} comfort @returns {Layout} */
function layOutColumns(game, view, boardWidth, boardHeight, comfort) {
  const count = view.tableau.length;
  const upright = boardHeight > boardWidth * 0.9;
  const tooMany = count > 8 && boardWidth / count < NARROWEST_COLUMN;
  const folded = upright && tooMany && game.family !== "spider";
  const perRow = folded ? Math.ceil(count / 2) : count;
  const columns = folded ? perRow : Math.max(count, FEWEST_COLUMNS);
  const margin = Math.min(18, boardWidth / 70, boardHeight / 60);
  const widest = Math.min(WIDEST_CARD, boardHeight / (folded ? 8.2 : 6.6));
  const column = Math.min((boardWidth - 2 * margin) / columns, widest * 1.3);
  const width = Math.min(column * 0.91, widest);
  const bold =
    comfort.largePrint || (width < NARROWEST_PLAIN_CARD && !folded && boardHeight > 11 * width);
  const steps = STEPS[bold ? "bold" : "plain"];

  const left = (boardWidth - column * columns + column - width) / 2;
  const frame = { left, right: boardWidth - left, top: margin, column, width };
  const { piles, bottom } = layOutHead(allPiles(game, view), frame);
  const rows = folded
    ? [view.tableau.slice(0, perRow), view.tableau.slice(perRow)]
    : [view.tableau];
  const low = upright && game.stock > 0 && comfort.stockLow;
  carry(
    piles,
    low ? boardHeight - bottom : 0,
    game.stock && comfort.stockRight ? boardWidth : null,
  );
  const floor = low ? boardHeight - bottom + margin : boardHeight;
  // Room that no pile will need goes above, so that the tableau too comes towards the thumb.
  const unused = folded || bold ? 0 : floor - LONGEST_PILE * width;
  let y = low ? Math.max(PILE_NUMBER, unused * 0.7) : bottom + margin;
  const heights = rowHeights(rows, floor - y - margin * rows.length, width, steps);
  for (const [level, row] of rows.entries()) {
    for (const [index, pile] of row.entries()) {
      const x = boardWidth / 2 + (index - perRow / 2) * column;
      const zone = { x, y, width: column, height: heights[level] };
      piles.set(`t${level * perRow + index + 1}`, spread(pile, zone, width, steps));
    }
    y += heights[level] + margin;
  }
  return { width, bold, piles };
}

/**
 * A game that clears. The stock and the waste lie under the tableau, near the thumb, unless the
 * cards can be much larger with those beside it.
 * @param {Game} game @param {View} view @param {number} boardWidth @param {number} boardHeight @param {Comfort} comfort @returns {Layout}
 */
function layOutClearing(game, view, boardWidth, boardHeight, { stockRight, largePrint }) {
  const { places } = game;
  const margin = Math.min(18, boardWidth / 70, boardHeight / 40);
  const [roomX, roomY] = [boardWidth - 2 * margin, boardHeight - 2 * margin - CAPTION];
  // Lengths in card widths.
  const [pitch, dockAcross, dockDown] = [places.length ? 1.05 : 1.1, 2.1, TALL + 0.25];
  const across =
    pitch *
    (places.length ? Math.max(...places.map((it) => it.column)) / 2 + 1 : game.piles.length);
  const overlaps = places.length
    ? Math.max(...places.map((it) => it.row))
    : Math.max(...game.piles) - 1;
  const leastStep = places.length || largePrint ? STEPS.bold.loose : STEPS.plain.loose;
  const down = TALL + overlaps * leastStep;
  const under = Math.min(WIDEST_CARD, roomX / across, roomY / (down + dockDown));
  const aside = Math.min(
    WIDEST_CARD,
    roomX / (across + dockAcross),
    roomY / Math.max(down, 3 * dockDown),
  );
  const beside = aside > under * 1.1;
  const width = beside ? aside : under;
  const dock = beside
    ? width
    : Math.max(width, Math.min(68, roomX / 5, (roomY - down * width) / dockDown));
  const roomForRows = roomY - TALL * width - (beside ? 0 : dockDown * dock);
  const step = Math.min(roomForRows / overlaps, width * (places.length ? 0.85 : leastStep));
  const tall = TALL * width + overlaps * step;
  const spare = roomForRows - overlaps * step;
  const left = (boardWidth - (across + (beside ? -dockAcross : 0)) * width) / 2;
  const top = margin + spare * 0.4;

  const cards = allPiles(game, view);
  /** The stock, the waste or the cleared pairs. @param {number} place */
  const dockSlot = (place) => {
    if (beside)
      return cardAt(
        left - dockAcross * width,
        top + place * dockDown * dock + (place && CAPTION / 2),
        dock,
      );
    const x = boardWidth / 2 + ([0, 1.25, 3.35][place] - (cards.has("f") ? 4.35 : 3.1) / 2) * dock;
    return cardAt(x, top + tall + dock * 0.25 + spare * 0.25, dock);
  };
  /** @type {Layout["piles"]} */
  const piles = new Map();
  piles.set("s", stack(cards.get("s") ?? [], dockSlot(0)));
  piles.set("w", fan(view.waste, dockSlot(1), dock * 0.42));
  if (cards.has("f")) piles.set("f", stack(cards.get("f") ?? [], dockSlot(2)));
  carry(piles, 0, stockRight ? boardWidth : null);
  const first = stockRight ? boardWidth - left - across * width : left;
  for (const [index, pile] of view.tableau.entries()) {
    const { row, column } = places[index] ?? { row: 0, column: 2 * index };
    const [x, y] = [first + (column / 2) * pitch * width, top + row * step];
    const slot = cardAt(x + ((pitch - 1) / 2) * width, y, width);
    // A finger goes through a place that has been cleared.
    const height = places.length ? slot.height : tall;
    const zone = pile.length ? { x, y, width: pitch * width, height } : cardAt(0, 0, 0);
    const boxes = pile.map((_, depth) => ({ ...slot, y: y + depth * step }));
    piles.set(`t${index + 1}`, { slot, zone, cards: boxes, level: row });
  }
  const bold = largePrint || (width < NARROWEST_PLAIN_CARD && step > width * STEPS.bold.tight);
  return { width, bold, piles };
}

/** @param {Game} game @param {View} view @param {number} boardWidth @param {number} boardHeight @param {Comfort} [comfort] */
export function layOut(game, view, boardWidth, boardHeight, comfort = {}) {
  return (clears(game) ? layOutClearing : layOutColumns)(
    game,
    view,
    boardWidth,
    boardHeight,
    comfort,
  );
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
  // A later place overlaps an earlier one.
  for (const [pile, { zone, cards }] of [...layout.piles].reverse()) {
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
