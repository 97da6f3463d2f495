/** A lean connection's answer to a move says only what changed. */

import { indexOf } from "./cards.js";

/** Each of `piles` is how many bottom cards stay, then the cards on them. */
/** @typedef {Partial<Omit<Board, "view">> & {partial: true, seq: number, piles?: Record<string, [number, ...string[]]>, view?: Partial<View>}} PartialBoard */

/** @param {Board} base The board that the move was made on. @param {PartialBoard} changes @returns {Board} */
export function laidOver(base, { partial, piles = {}, ...fields }) {
  const view = { ...base.view, ...fields.view };
  for (const [pile, [stay, ...cards]] of Object.entries(piles)) {
    const onto = (/** @type {string[]} */ before) => [...before.slice(0, stay), ...cards];
    if (pile === "w") view.waste = onto(view.waste);
    else view.tableau = view.tableau.with(indexOf(pile), onto(view.tableau[indexOf(pile)]));
  }
  return { ...base, ...fields, view, legal: [] };
}
