/**
 * The deck, drawn as SVG symbols on a 100 by 140 card. Ranks are strokes, not text, so they look
 * the same on every device. The rank and suit sit in the top third of the card's width.
 */

import { h, svg } from "../ui/dom.js";
import { FACE_DOWN, RANKS, rankOf, SUITS } from "./cards.js";

/** Centred on the origin, 20 units across. @type {Record<string, string>} */
const SUIT_SHAPES = {
  S: "M0-10C3-5 9.5-2 9.5 3A4.6 4.6 0 0 1 1.2 5.5Q1.5 8.5 4 10H-4Q-1.5 8.5-1.2 5.5A4.6 4.6 0 0 1-9.5 3C-9.5-2-3-5 0-10Z",
  H: "M0 10C-3 5-10 1.5-10-4A5.2 5.2 0 0 1 0-5.8 5.2 5.2 0 0 1 10-4C10 1.5 3 5 0 10Z",
  C: "M-3.2-1.9A4.7 4.7 0 1 1 3.2-1.9 4.7 4.7 0 1 1 1.1 4.4Q1.3 8.3 4 10H-4Q-1.3 8.3-1.1 4.4A4.7 4.7 0 1 1-3.2-1.9Z",
  D: "M0-10.5Q3.5-4.5 8.5 0 3.5 4.5 0 10.5-3.5 4.5-8.5 0-3.5-4.5 0-10.5Z",
};

/** In a box 14 wide and 20 high; the ten is wider. @type {Record<string, string>} */
const RANK_STROKES = {
  A: "M0 20 7.5 0 15 20M2.7 14h9.6",
  2: "M1 5C1.5-1.5 13-1.7 13 5.5 13 10.5 5 14 1 20h12.5",
  3: "M1.5 0h11L6 8c9.5-.5 9.5 12 .5 12Q2.5 20 .7 17",
  4: "M10.5 20V0L0 14.5h14.5",
  5: "M12.5 0H3L2 9c5-3.2 11.5-.8 11.5 4.7C13.5 21 3.5 21.8 .8 17.3",
  6: "M10 0Q.7 5 .7 13.6a6.4 6.4 0 0 0 12.8 0 6.4 6.2 0 0 0-12.6-1",
  7: "M.5 0h13L5 20",
  8: "M7 9a5.2 4.5 0 0 1 0-9 5.2 4.5 0 0 1 0 9 6.3 5.5 0 0 0 0 11A6.3 5.5 0 0 0 7 9",
  9: "M4 20q9.3-5 9.3-13.6a6.4 6.4 0 0 0-12.8 0 6.4 6.2 0 0 0 12.6 1",
  T: "M-.5 3.5 4 0v20M16.5 0c-8 0-8 20 0 20s8-20 0-20",
  J: "M5 0h7v14c0 8-11 8-11.5 1",
  Q: "M8.5 0C-2.5 0-2.5 20 8.5 20S19.5 0 8.5 0M10 14l7 6.5",
  K: "M1 0v20M13.5 0 1 12.5M6 8l8.5 12",
};

/** Pips as a column (-1, 0 or 1) and a height from 0 to 6. */
const sides = (/** @type {number[]} */ ...rows) =>
  rows.flatMap((y) => [-1, 1].map((column) => [column, y]));
const middle = (/** @type {number[]} */ ...rows) => rows.map((y) => [0, y]);
const PIPS = [
  middle(0.8, 5.2),
  middle(0, 3, 6),
  sides(0.5, 5.5),
  [...sides(0.3, 5.7), ...middle(3)],
  sides(0, 3, 6),
  [...sides(0, 3, 6), ...middle(1.5)],
  [...sides(0, 3, 6), ...middle(1.5, 4.5)],
  [...sides(0, 2, 4, 6), ...middle(3)],
  [...sides(0, 2, 4, 6), ...middle(1, 5)],
];

const [GOLD, SKIN, PAPER, INK] = ["#e9ad3c", "#f7dcbd", "#fffdf8", "#33302e"];

/** @param {string} d @param {string} [fill] */
const shape = (d, fill = "currentColor") => svg("path", { d, fill });

/** @param {string} d @param {string} stroke @param {number} width */
const line = (d, stroke, width) => svg("path", { d, class: "ink", stroke, "stroke-width": width });

/** @param {string} suit @param {number} x @param {number} y @param {number} size */
function pip(suit, x, y, size, fill = "currentColor") {
  const transform = `translate(${x} ${y}) scale(${size / 20})`;
  return svg("path", { d: SUIT_SHAPES[suit], transform, fill });
}

/** @param {string} rank @param {number} x @param {number} y @param {number} scale */
function numeral(rank, x, y, scale) {
  const transform = `translate(${x} ${y}) scale(${scale})`;
  return svg("g", { transform }, line(RANK_STROKES[rank], "currentColor", 3.9));
}

/** What each court wears behind the face, and in front. @type {Record<string, () => Node[][]>} */
const COSTUMES = {
  J: () => [
    [shape("M33 72h34l2 21q-19 6-38 0z", "#9a6234")],
    [
      shape("M56 62q6-19 26-17-4 16-26 17z", GOLD),
      shape("M29 70c-4-17 34-21 42-5q1 5-4 6z"),
      line("M34 71h32", GOLD, 3.5),
    ],
  ],
  Q: () => [
    [shape("M34 68c-9 12-3 22-10 34 12 7 40 7 52 0-7-12-1-22-10-34z", INK)],
    [
      shape("M34 80q12-2 16-11 4 9 16 11V67H34z", INK),
      shape("M35 68l-4-15q9 7 12 5l7-12 7 12q3 2 12-5l-4 15z", GOLD),
      svg("circle", { cx: 50, cy: 61, r: 2.6, fill: "currentColor" }),
    ],
  ],
  K: () => [
    [shape("M33 68h34l4 27H29z", "#b9b4ab")],
    [
      shape("M35 85q7 6 15 2 8 4 15-2 1 17-15 24-16-7-15-24z", "#e6e1d7"),
      shape("M33 70l-3-22 11 10 9-14 9 14 11-10-3 22z", GOLD),
      line("M36 66h28", "currentColor", 2),
    ],
  ],
};

/** @param {string} card */
function court([rank, suit]) {
  const [behind, before] = COSTUMES[rank]();
  return [
    svg("rect", { x: 7, y: 38, width: 86, height: 95, rx: 6, fill: "currentColor", opacity: 0.1 }),
    ...behind,
    shape("M15 133c0-22 14-32 35-32s35 10 35 32z"),
    line("M33 106q3 13 2 25M67 106q-3 13-2 25", GOLD, 3),
    shape("M44 94h12v8q-6 7-12 0z", SKIN),
    svg("ellipse", { cx: 50, cy: 81, rx: 14.5, ry: 17, fill: SKIN }),
    ...before,
    line("M41 81q2.5 2.5 5 0M54 81q2.5 2.5 5 0", INK, 1.5),
    line("M46.5 91q3.5 2.5 7 0", "#b5483f", 1.7),
    pip(suit, 50, 120, 15, PAPER),
  ];
}

/** @param {string} card */
function body(card) {
  const [rank, suit] = [rankOf(card), card[1]];
  if (rank > 10) return court(card);
  if (rank === 1) {
    const ring = line("M50 49a36 36 0 0 0 0 72 36 36 0 0 0 0-72", GOLD, 1.5);
    return [ring, pip(suit, 50, 85, 46)];
  }
  const size = rank > 8 ? 19 : rank > 5 ? 22 : 25;
  return PIPS[rank - 2].map(([column, y]) => pip(suit, 50 + column * 24, 54 + y * 11.2, size));
}

function back() {
  const frame = { x: 5, y: 5, width: 90, height: 130, rx: 5 };
  const weave = line("M0 6 6 0l6 6-6 6z", "#ffffff30", 1);
  const tile = { id: "weave", x: 2, y: 4, width: 12, height: 12, patternUnits: "userSpaceOnUse" };
  return [
    svg("pattern", tile, weave),
    svg("rect", { ...frame, fill: "currentColor" }),
    svg("rect", { ...frame, fill: "url(#weave)" }),
    shape("M50 38 76 70 50 102 24 70z"),
    line("M50 38 76 70 50 102 24 70z", GOLD, 2),
    pip("S", 50, 69, 24, GOLD),
  ];
}

export function installCardArt() {
  /** @param {string} id @param {Node[]} parts */
  const symbol = (id, parts) => svg("symbol", { id, viewBox: "0 0 100 140" }, parts);
  const symbols = [symbol("back", back())];
  for (const suit of SUITS) {
    symbols.push(symbol(`suit-${suit}`, [pip(suit, 50, 70, 46)]));
    for (const rank of RANKS) {
      const index = [numeral(rank, 10, 7.5, 1.05), pip(suit, 80, 18, 24)];
      const large = [numeral(rank, rank === "T" ? 24 : 33, 17, 2.3), pip(suit, 50, 103, 50)];
      symbols.push(symbol(`face-${rank}${suit}`, [...index, ...body(rank + suit)]));
      const bold = [numeral(rank, 9, 9, 1.5), pip(suit, 76, 24, 36), pip(suit, 50, 92, 58)];
      symbols.push(symbol(`bold-${rank}${suit}`, bold));
      symbols.push(symbol(`mini-${rank}${suit}`, large));
      symbols.push(
        symbol(`edge-${rank}${suit}`, [
          numeral(rank, rank === "T" ? 6 : 10, 7.5, 1.05),
          pip(suit, 17, 47, 23),
        ]),
      );
    }
  }
  document.body.append(svg("svg", { class: "sprites", "aria-hidden": "true" }, symbols));
}

/** @param {string} symbol */
export function picture(symbol) {
  return svg("svg", { "aria-hidden": "true" }, svg("use", { href: `#${symbol}` }));
}

/**
 * @param {HTMLElement} element
 * @param {string} card
 * @param {"face" | "bold" | "mini" | "edge"} [cut] `bold` is for a narrow card, `mini` for a tiny one
 *   that lies uncovered, and `edge` for one that shows only its left side.
 */
export function paintCard(element, card, cut = "face") {
  const symbol = card === FACE_DOWN ? "back" : `${cut}-${card}`;
  if (element.dataset.symbol === symbol) return;
  Object.assign(element.dataset, { card, symbol });
  element.replaceChildren(h("div", "paper", picture(symbol)));
}

/** @param {string} card */
export function cardElement(card) {
  const element = h("div", "card");
  paintCard(element, card);
  return element;
}
