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
type Terms = Pick<Race, "game" | "options" | "time_limit_s">;

/** A row of /api/games. */
interface Game {
  game: string;
  title: string;
  decks: number;
  cards: number;
  pile_sizes: number[];
  all_face_up: boolean;
  builds: "same-suit" | "alternate-colours";
  moves_runs: boolean;
  empty_takes: "any" | "king";
  shifts: boolean;
  options: Options;
  time_limit_s: number;
  summary: string[];
  grades: Level[];
}
