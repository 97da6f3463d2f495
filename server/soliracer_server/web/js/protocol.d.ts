// The messages that the page reads. /api/asyncapi.json is the full description.

type Level = "easy" | "medium" | "hard";
type Division = "all" | "humans" | "bots";
type Status = "waiting" | "playing" | "won" | "stuck" | "resigned" | "timeout";
type Membership = "pending" | "member" | "removed";
type Options = { draw: number; redeals: number | null; undo: boolean };
type Person = { player: string; name: string; bot: boolean; house?: Level | null };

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

interface View {
  tableau: string[][];
  waste: string[];
  stock: number;
  redeals: number | null;
  foundations: Record<string, number[]>;
  score: number;
  undo: boolean;
}

interface Welcome extends Person {
  token: string;
  now: number;
  public_url: string | null;
}

interface Standing extends Person {
  rank: number | null;
  division_rank: number | null;
  ready: boolean;
  score: number;
  score_ms: number;
  score_seq: number;
  moves: number;
  moved_at: number | null;
  status: Status;
}

interface Standings {
  race: string;
  hidden: boolean;
  player_count: number;
  standings: Standing[];
}

interface Terms {
  game: string;
  options: Options;
  time_limit_s: number;
}

interface RaceBasics extends Terms {
  race: string;
  cards: number;
  mode: "live" | "open";
  state: "waiting" | "running" | "finished";
  closes_at: number | null;
  league: string | null;
  day: string | null;
  player_count: number;
}

interface Race extends RaceBasics, Standings {
  host: string | null;
  countdown_s: number;
  tiebreak: "time" | "moves";
  starts_at: number | null;
  commitment: string;
  seed: string | null;
  seed_public: boolean;
  winnable: boolean;
  grade: Level | null;
  ended_by: "players" | "clock" | "host" | "expiry" | null;
  rematch: string | null;
  removed: "left" | "kicked" | "voided" | null;
}

interface RaceSummary extends RaceBasics {
  host_name: string | null;
  created_at: number;
  own: Standing | null;
  winner: Standing | null;
}

interface Board {
  race: string;
  options: Options;
  seq: number;
  view: View;
  legal: string[];
  status: Status;
  started_at: number;
  ends_at: number;
}

interface League extends Terms {
  league: string;
  name: string;
  tiebreak: "time" | "moves";
  time_zone: string;
  public: boolean;
  approval: boolean;
  blind: boolean;
  best_days: number | null;
  organiser: string | null;
  ended: boolean;
  today: string;
  next_day_at: number;
  membership: Membership | null;
  invite_link: string | null;
  view_link: string | null;
  streak: number;
  best_streak: number;
}

type ScoreLine = Person & { points: [number, number][] };
type Frame = { seq: number; move: string | null; elapsed_ms: number | null; view: View };
type Member = Person & { membership: Membership };
type SeasonRow = Person & { rank: number; points: number; days: number; counted: number };
type Races = { races: RaceSummary[]; more: boolean };

interface Season {
  month: string;
  division: Division;
  days: number;
  player_count: number;
  standings: SeasonRow[];
  own: SeasonRow | null;
}

type Replies = Record<"hello" | "rename", Welcome> &
  Record<"create" | "join" | "watch" | "leave" | "ready" | "start" | "kick", Race> &
  Record<"add_bot" | "end" | "rematch" | "daily" | "void", Race> &
  Record<"move" | "resign", Board> &
  Record<"races" | "history" | "archive", Races> &
  Record<"league" | "create_league" | "update_league" | "join_league", League> &
  Record<"replace_link" | "hand_over" | "end_league", League> &
  Record<"members" | "set_member", { members: Member[] }> &
  Record<"unwatch" | "leave_league", object> & {
    ping: { now: number };
    table: Standings & { own: Standing | null; voided: Standing[] };
    progress: { hidden: boolean; lines: ScoreLine[] };
    replay: { frame_count: number; frames: Frame[] };
    share: { text: string };
    leagues: { leagues: League[] };
    season: Season;
  };

type ServerEvents = { race: Race; board: Board; standings: Standings };
