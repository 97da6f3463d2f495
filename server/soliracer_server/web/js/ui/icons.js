import { svg } from "./dom.js";

const PATHS = {
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  collect: "M5 4h14M12 20V9M7 13l5-5 5 5",
  waste: "M3 7h4v12H3zM7 6h5v13H7M12 5h9v14h-9z",
  flag: "M6 21V4M6 5h12l-3 4 3 4H6",
  help: "M9 9a3 3 0 1 1 5 2.2c-1.2 1-2 1.5-2 3.3M12 18.5v.1",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  share: "M12 15V4M8 8l4-4 4 4M7 12H5v8h14v-8h-2",
  close: "M6 6l12 12M18 6 6 18",
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  previous: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  again: "M19 12a7 7 0 1 1-2.5-5.4M18 3v4.5h-4.5",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  bulb: "M9 17v-2.8a6 6 0 1 1 6 0V17zM10 21h4",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5",
  talk: "M4 5h16v11h-9l-4 4v-4H4z",
  more: "M5 12h1M11.5 12h1M18 12h1",
  plus: "M12 5v14M5 12h14",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: PATHS[name] }));
}
