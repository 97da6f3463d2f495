// Every message is in `Protocol`, which `npm run lint` generates. These are short names for the
// commonest, and the few types that are not messages.

type Board = Protocol.Board;
type Cup = Protocol.Cup;
type CupStanding = Protocol.CupStanding;
type League = Protocol.League;
type Options = Protocol.Options;
type Race = Protocol.Race;
type RaceSummary = Protocol.RaceSummary;
type Standing = Protocol.Standing;
type View = Protocol.View;

type Division = Protocol.Table["division"];
type Level = NonNullable<Race["grade"]>;
type Status = Standing["status"];
type Person = Pick<Standing, "player" | "name" | "bot">;
type Terms = Pick<Race, "game" | "options" | "time_limit_s"> & { relaxed?: boolean };

/** A row of /api/games: the declaration of a game. docs/rules.md explains each field. */
interface Game {
  game: string;
  title: string;
  like: string | null;
  family: "foundations" | "spider" | "golf" | "pyramid";
  decks: number;
  suits: string;
  cards: number;
  winning_score: number;
  stock: number;
  piles: number[];
  places: { row: number; column: number; covered_by: string[] }[];
  face_up: number | null;
  builds: "same-suit" | "alternate-colours" | "same-colour" | "any-suit";
  moves: "card" | "run" | "suit-run" | "group" | "room";
  empty_takes: "any" | "king" | "none";
  cells: number;
  shifts: boolean;
  wraps: boolean;
  numbered: boolean;
  options: Options;
  time_limit_s: number;
  summary: string[];
  grades: Level[];
  /** Not in /api/games: whether a race has no clock, and undo takes back any move. */
  relaxed?: boolean;
}

/** Well-known house rules, from /api/games. */
interface Variant {
  title: string;
  game: string;
  options: Partial<Options>;
}
