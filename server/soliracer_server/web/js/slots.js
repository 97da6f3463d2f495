/**
 * The places where one feature adds to another's screen. A feature's index.js calls `add`, and the
 * screen calls `collect`. Parts come in the order of main.js, and a falsy one shows nothing.
 * A `signal` aborts when the screen is left.
 */

/** @import { Child } from "./ui/dom.js" */
/** @import { Values } from "./ui/forms.js" */
/** @import { FollowedCup } from "./cups/followed.js" */
/** @import { FollowedRace, Parent } from "./races/followed.js" */

/** @template {unknown[]} Args @template [Part=Child] */
class Slot {
  /** @type {((...args: Args) => Part)[]} */
  #makers = [];

  /** @param {(...args: Args) => Part} make */
  add(make) {
    this.#makers.push(make);
  }

  /** @param {Args} args */
  collect(...args) {
    return this.#makers.map((make) => make(...args));
  }
}

/** @typedef {Slot<[followed: FollowedRace, signal: AbortSignal]>} RaceSlot */
/** @typedef {"live" | "open" | "practice"} RaceKind */
/** @typedef {{field: Child, read: (values: Values) => Protocol.Create, folded?: boolean}} RaceField */

/** Once, when the page has connected and before its first screen. @type {Slot<[], unknown>} */
export const startUp = new Slot();

/** Buttons beside "Start a race". @type {Slot<[signal: AbortSignal]>} */
export const frontActions = new Slot();

/**
 * A line under the front page's banner.
 * @type {Slot<[signal: AbortSignal, history: Promise<RaceSummary[]>], Promise<Child>>}
 */
export const frontLines = new Slot();

/** @type {Slot<[signal: AbortSignal, history: Promise<RaceSummary[]>], Child | Promise<Child>>} */
export const frontPanels = new Slot();

/** A form field, and what it adds to `create`. @type {Slot<[kind: RaceKind], RaceField | false>} */
export const newRaceFields = new Slot();

/** A line under that form's fields. @type {Slot<[kind: RaceKind]>} */
export const newRaceNotes = new Slot();

/** The league or the like that a race belongs to. @type {Slot<[race: Race, signal: AbortSignal], Promise<Parent | null>>} */
export const raceParent = new Slot();

/** May show why a race is closed to us, and then says true. @type {Slot<[code: string, signal: AbortSignal], Promise<boolean>>} */
export const raceRefused = new Slot();

/** Work that lasts through all of a race's screens. @type {Slot<[followed: FollowedRace, signal: AbortSignal], unknown>} */
export const whileAtRace = new Slot();

/** Over a live lobby's list of players. @type {RaceSlot} */
export const aboveSeats = new Slot();

/** Under a live lobby's list of players. @type {RaceSlot} */
export const lobbySeats = new Slot();

/** Before the deal, in a live race or an open one. @type {RaceSlot} */
export const lobbyPanels = new Slot();

/** Folded away with the commitment, in a lobby and in the results. @type {RaceSlot} */
export const raceExtras = new Slot();

/** Buttons on the screen of a lobby that has expired. @type {RaceSlot} */
export const expiredActions = new Slot();

/** Beside the cards, during the player's own attempt. @type {RaceSlot} */
export const besideRace = new Slot();

/** @typedef {{followed: FollowedRace, attempt: import("./board/attempt.js").Attempt, felt: import("./board/felt.js").Felt}} AtPlay */
/**
 * @typedef {object} PlayAid
 * @property {Child} [tool] Under the player's own cards.
 * @property {Child} [note] Beside them.
 * @property {Record<string, () => unknown>} [keys]
 * @property {boolean} [leads] Whether it leads along a line, which no card may leave by itself.
 * @property {(verdict: import("./board/advice.js").Verdict) => void} [onVerdict]
 */
/** @type {Slot<[atPlay: AtPlay, signal: AbortSignal], PlayAid>} */
export const playAids = new Slot();

/** @typedef {{followed: FollowedRace, player?: string, projector: import("./results/projector.js").Projector, reviewing: boolean}} AtReplay */
/** Under a replay's slider. @type {Slot<[atReplay: AtReplay, signal: AbortSignal]>} */
export const besideReplay = new Slot();

/** Under the list of the player's races. @type {Slot<[]>} */
export const historyPanels = new Slot();

/** The whole screen, for spectators and for players who have finished. @type {RaceSlot} */
export const raceResults = new Slot();

/** The first buttons on that screen, made at each redraw. @type {RaceSlot} */
export const resultsActions = new Slot();

/** Beside the standings on that screen, which is built anew at the finish. @type {RaceSlot} */
export const resultsPanels = new Slot();

/** Buttons in a row of the standings, made at each redraw. @type {Slot<[followed: FollowedRace, entry: Standing]>} */
export const standingsRow = new Slot();

/** Under the standings. @type {RaceSlot} */
export const standingsFoot = new Slot();

/** Buttons at the head of a profile. @type {Slot<[profile: Protocol.Profile, signal: AbortSignal]>} */
export const profileActions = new Slot();

/** At the top of the player's own page. @type {Slot<[signal: AbortSignal]>} */
export const meLeads = new Slot();

/** Further down that page. @type {Slot<[signal: AbortSignal]>} */
export const mePanels = new Slot();

/** Beside a league's tables. @type {Slot<[league: League, signal: AbortSignal]>} */
export const leaguePanels = new Slot();

/** Beside a cup's table. @type {Slot<[followed: FollowedCup, signal: AbortSignal]>} */
export const cupPanels = new Slot();

/** Buttons in the dialog of somebody else's line of chat. @type {Slot<[line: Protocol.Said, close: () => void, closed: AbortSignal]>} */
export const chatLineActions = new Slot();

/** Across the results screen, under its head. @type {RaceSlot} */
export const aboveStandings = new Slot();
