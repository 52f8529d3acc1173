// Written from proto/schema.json by `npm run protocol-types`. Do not edit.

/**
 * Every WebSocket message and HTTP body of Kono's protocol, version 1. Later servers may add fields, message types, codes and reasons, so a client must tolerate those that it does not know.
 */
export type KonoProtocol = ClientMessage | ServerMessage | HttpBody;
/**
 * What a client sends on the WebSocket.
 */
export type ClientMessage =
  | CreateRequest
  | JoinRequest
  | MoveRequest
  | DrawRequest
  | TakebackRequest
  | RematchRequest
  | DeclineRequest
  | ResignRequest
  | ClaimRequest
  | ReseatRequest
  | LeaveRequest
  | ListRequest
  | PingRequest
  | ChatRequest;
/**
 * A value of the client's choice, echoed by the answer.
 */
export type RequestId = string | number;
export type Name = string;
export type Variant = "standard" | "classic";
/**
 * Ranks 5 to 1, then the side to move.
 */
export type Position = string;
export type BotLevel = "easy" | "medium" | "hard" | "perfect";
/**
 * 128 random bits, as text. A request that is repeated with the same key is carried out once.
 */
export type Key = string;
/**
 * The secret that holds a seat.
 */
export type Token = string;
export type Move = string;
/**
 * Rises when the game starts and whenever the board or the result changes.
 */
export type Rev = number;
export type Claim = "win" | "draw" | "abort";
export type ChatText = string;
/**
 * What the server sends on the WebSocket.
 */
export type ServerMessage =
  | JoinedMessage
  | StateMessage
  | ChatMessage
  | RoomsMessage
  | SeatLinkMessage
  | LeftMessage
  | PongMessage
  | OkMessage
  | ErrorMessage;
export type RoomCode = string;
export type Url = string;
/**
 * Who can open the server's links.
 */
export type Reach = "this_machine" | "lan" | "anywhere";
export type Role = "black" | "white" | "spectator";
/**
 * Counts a room's chat lines from 1.
 */
export type LineNumber = number;
/**
 * Milliseconds since 1970, in UTC.
 */
export type Time = number;
export type GameId = string;
export type Status = "waiting" | "playing" | "over";
export type Side = "black" | "white";
export type OfferKind = "draw" | "takeback" | "rematch";
/**
 * Why a game ended. Only a record that does not say has the reason unknown.
 */
export type Reason =
  | "goal"
  | "blockade"
  | "resignation"
  | "timeout"
  | "abandonment"
  | "agreement"
  | "repetition"
  | "move_limit"
  | "aborted"
  | "unknown";
export type ErrorCode =
  | "bad_message"
  | "no_such_room"
  | "bad_token"
  | "not_a_player"
  | "not_playing"
  | "stale"
  | "not_your_turn"
  | "illegal_move"
  | "not_allowed"
  | "bad_position"
  | "bad_record"
  | "no_such_game"
  | "not_found"
  | "too_large"
  | "solving"
  | "no_solver"
  | "room_full"
  | "server_full"
  | "password_required"
  | "bad_password"
  | "rate_limited"
  | "unavailable";
/**
 * Why a position, move, record or request was refused. Its values are named after the colon, in order. A side is Black or White.
 */
export type Cause =
  | "rank_count"
  | "rank_letters"
  | "rank_length"
  | "side_to_move"
  | "piece_count"
  | "piece_colours"
  | "both_won"
  | "already_won"
  | "not_a_move"
  | "game_over"
  | "needless_pass"
  | "no_piece"
  | "not_your_piece"
  | "not_diagonal"
  | "point_taken"
  | "record_too_large"
  | "no_moves"
  | "open_tag"
  | "repeated_tag"
  | "open_comment"
  | "open_side_line"
  | "unknown_variant"
  | "position_tag"
  | "record_move"
  | "stray_words"
  | "late_start"
  | "several_games"
  | "unknown_result"
  | "results_differ"
  | "not_json"
  | "too_deep"
  | "unknown_type"
  | "missing_field"
  | "bad_field"
  | "bad_parameter"
  | "bad_key"
  | "bad_clock"
  | "long_name"
  | "long_chat"
  | "empty_chat"
  | "binary_message"
  | "chunked_body";
/**
 * The JSON bodies of the routes under /api/.
 */
export type HttpBody =
  | ServerInfo
  | LoginRequest
  | LoginTicket
  | RoomSummary
  | GameRecord
  | PositionReport
  | Analysis
  | Review
  | Puzzle
  | ApiError;
export type Value = "win" | "loss" | "draw";

/**
 * Opens a room and takes a seat in it.
 */
export interface CreateRequest {
  type: "create";
  id?: RequestId;
  name: Name;
  side?: "black" | "white" | "random";
  variant?: Variant;
  position?: Position;
  public?: boolean;
  clock?: TimeControl | null;
  bot?: BotLevel;
  key?: Key;
}
/**
 * A Fischer clock.
 */
export interface TimeControl {
  initial_ms: number;
  increment_ms: number;
}
/**
 * Takes the free seat, takes a seat back, or watches.
 */
export interface JoinRequest {
  type: "join";
  id?: RequestId;
  room: string;
  name?: Name;
  token?: Token;
  watch?: boolean;
  key?: Key;
}
/**
 * Plays a move.
 */
export interface MoveRequest {
  type: "move";
  id?: RequestId;
  move: Move;
  rev?: Rev;
  /**
   * The time that the player really took; the server forgives the rest as lag, within a bound.
   */
  think_ms?: number;
}
/**
 * Offers or accepts a draw.
 */
export interface DrawRequest {
  type: "draw";
  id?: RequestId;
  rev?: Rev;
  /**
   * true only accepts, false only offers; absent does whichever fits.
   */
  accept?: boolean;
  /**
   * The offer outlasts your own moves, until the other side answers or moves.
   */
  standing?: boolean;
}
/**
 * Offers or accepts a takeback.
 */
export interface TakebackRequest {
  type: "takeback";
  id?: RequestId;
  rev?: Rev;
  /**
   * true only accepts, false only offers; absent does whichever fits.
   */
  accept?: boolean;
}
/**
 * Offers or accepts a rematch.
 */
export interface RematchRequest {
  type: "rematch";
  id?: RequestId;
  rev?: Rev;
  /**
   * true only accepts, false only offers; absent does whichever fits.
   */
  accept?: boolean;
}
/**
 * Turns down the other side's offer.
 */
export interface DeclineRequest {
  type: "decline";
  id?: RequestId;
  rev?: Rev;
}
/**
 * Gives up the game.
 */
export interface ResignRequest {
  type: "resign";
  id?: RequestId;
  rev?: Rev;
}
/**
 * Ends the game with one of the state's claims for your side.
 */
export interface ClaimRequest {
  type: "claim";
  id?: RequestId;
  result: Claim;
  rev?: Rev;
}
/**
 * Asks for a new link to the seat of an opponent who lost theirs.
 */
export interface ReseatRequest {
  type: "reseat";
  id?: RequestId;
}
/**
 * Leaves the room and keeps the seat.
 */
export interface LeaveRequest {
  type: "leave";
  id?: RequestId;
}
/**
 * Asks for the public rooms.
 */
export interface ListRequest {
  type: "list";
  id?: RequestId;
  subscribe?: boolean;
}
/**
 * Asks for a pong.
 */
export interface PingRequest {
  type: "ping";
  id?: RequestId;
}
/**
 * Says a line to the room.
 */
export interface ChatRequest {
  type: "chat";
  id?: RequestId;
  text: ChatText;
  key?: Key;
}
/**
 * You are in a room; a state follows. Sent again when a rematch swaps the sides.
 */
export interface JoinedMessage {
  type: "joined";
  id?: RequestId;
  protocol: 1;
  room: RoomCode;
  invite: Url;
  reach: Reach;
  side: Role;
  token?: Token;
  start: Position;
  time_control: TimeControl | null;
  moves: Move[];
  chat: ChatLine[];
  /**
   * The room is listed in the lobby.
   */
  public?: true;
}
/**
 * A line said earlier.
 */
export interface ChatLine {
  name: Name;
  side: Role;
  text: ChatText;
  line: LineNumber;
  at?: Time;
}
/**
 * The room as it stands, the same for everyone in it.
 */
export interface StateMessage {
  type: "state";
  room: RoomCode;
  game: GameId;
  rev: Rev;
  status: Status;
  variant: Variant;
  position: Position;
  ply: number;
  last: Move | null;
  legal: Move[];
  /**
   * The legal moves that lose at once or allow a win in one.
   *
   * @minItems 1
   */
  risky?: Move[];
  players: Players;
  spectators: number;
  clock: Clock | null;
  offer: Offer | null;
  claims?: Claims;
  score?: Score;
  result: Result | null;
}
/**
 * Both seats; an empty one is null.
 */
export interface Players {
  black: Player | null;
  white: Player | null;
}
/**
 * Whoever holds a seat.
 */
export interface Player {
  name: Name;
  online: boolean;
  bot?: BotLevel;
}
/**
 * The time left, as of sending. running is null while the clocks stand.
 */
export interface Clock {
  black_ms: number;
  white_ms: number;
  running: Side | null;
}
/**
 * An offer that waits for an answer.
 */
export interface Offer {
  kind: OfferKind;
  by: Side;
  /**
   * It outlasts the moves of whoever made it.
   */
  standing?: true;
}
/**
 * What each side may claim now.
 */
export interface Claims {
  /**
   * @minItems 1
   */
  black?: Claim[];
  /**
   * @minItems 1
   */
  white?: Claim[];
}
/**
 * Points over the room's games, for whoever now sits on each side.
 */
export interface Score {
  black: number;
  white: number;
}
/**
 * How a game ended. A draw or an aborted game has no winner.
 */
export interface Result {
  winner: Side | null;
  reason: Reason;
}
/**
 * Someone in the room said a line.
 */
export interface ChatMessage {
  type: "chat";
  name: Name;
  side: Role;
  text: ChatText;
  line: LineNumber;
  at?: Time;
}
/**
 * The public rooms.
 */
export interface RoomsMessage {
  type: "rooms";
  id?: RequestId;
  /**
   * @maxItems 100
   */
  rooms: RoomSummary[];
}
/**
 * GET /api/rooms/CODE, and an entry of the lobby.
 */
export interface RoomSummary {
  room: RoomCode;
  status: Status;
  variant: Variant;
  players: Players;
  time_control: TimeControl | null;
  turn: Side | null;
  start?: Position;
}
/**
 * A new link to the opponent's seat.
 */
export interface SeatLinkMessage {
  type: "seat_link";
  id?: RequestId;
  side: Side;
  link: Url;
}
/**
 * You are in no room.
 */
export interface LeftMessage {
  type: "left";
  id?: RequestId;
}
/**
 * The answer to a ping.
 */
export interface PongMessage {
  type: "pong";
  id?: RequestId;
}
/**
 * A request that has an id and no answer of its own was carried out.
 */
export interface OkMessage {
  type: "ok";
  id: RequestId;
}
/**
 * A request was refused and changed nothing.
 */
export interface ErrorMessage {
  type: "error";
  id?: RequestId;
  code: ErrorCode;
  message: string;
  cause?: Cause;
  /**
   * @minItems 1
   */
  values?: string[];
}
/**
 * GET /api/server.
 */
export interface ServerInfo {
  version: string;
  protocol: 1;
  solver: boolean;
  /**
   * This request lacks a ticket that the server needs.
   */
  locked: boolean;
  base_url: Url;
  reach: Reach;
}
/**
 * The body of POST /api/login.
 */
export interface LoginRequest {
  password: string;
}
/**
 * The answer to POST /api/login.
 */
export interface LoginTicket {
  ticket: string;
}
/**
 * GET /api/games/ID, and the answer to POST /api/records, where id is null.
 */
export interface GameRecord {
  id: GameId | null;
  players: {
    black: RecordedPlayer | null;
    white: RecordedPlayer | null;
  };
  variant: Variant;
  start: Position;
  moves: Move[];
  result: Result | null;
  date: string | null;
}
/**
 * A player of a stored game or a record.
 */
export interface RecordedPlayer {
  name: string;
  bot?: BotLevel;
}
/**
 * GET /api/position. A stuck side's one legal move is pass.
 */
export interface PositionReport {
  position: Position;
  variant: Variant;
  legal: Move[];
  risky: Move[];
  result: Result | null;
}
/**
 * GET /api/analysis. Moves are best first; every value is for the side to move and counted from the position asked about.
 */
export interface Analysis {
  value: Value;
  plies: number | null;
  moves: MoveEvaluation[];
}
/**
 * The exact value of a move.
 */
export interface MoveEvaluation {
  move: Move;
  value: Value;
  plies: number | null;
}
/**
 * GET /api/games/ID/review. values[i] is the position after i plies, for its side to move.
 */
export interface Review {
  values: Evaluation[];
  mistakes: Mistake[];
}
/**
 * An exact value, with the plies to the end under best play; null for a draw.
 */
export interface Evaluation {
  value: Value;
  plies: number | null;
}
/**
 * A move that gave up a win or a draw. ply counts from 1; before and after are for the mover, counted from the position before the move.
 */
export interface Mistake {
  ply: number;
  side: Side;
  move: Move;
  before: Evaluation;
  after: Evaluation;
  /**
   * @minItems 1
   */
  best: Move[];
}
/**
 * GET /api/puzzle. The side to move wins in that many moves of its own, by a single best first move.
 */
export interface Puzzle {
  position: Position;
  variant: Variant;
  moves: number;
  solution: Move;
}
/**
 * A refusal under /api/.
 */
export interface ApiError {
  code: ErrorCode;
  message: string;
  cause?: Cause;
  /**
   * @minItems 1
   */
  values?: string[];
}

export const REQUEST_BYTES = 8192;
export const NESTING = 8;
export const SHORTEST_KEY = 16;
export const LONGEST_KEY = 256;
export const NAME_CODE_POINTS = 32;
export const CHAT_CODE_POINTS = 500;
export const CHAT_LINES_KEPT = 100;
export const LOBBY_ROOMS = 100;
export const RECORD_BYTES = 1048576;
export const LONGEST_PUZZLE = 12;
