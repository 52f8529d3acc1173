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
  | ChatRequest
  | HelloRequest
  | RenameRequest
  | SignOutRequest
  | LinkStartRequest
  | LinkOpenRequest
  | LinkAnswerRequest
  | AdoptRequest
  | NotifyRequest
  | ClubCreateRequest
  | ClubJoinRequest
  | ClubLeaveRequest
  | ClubUnfollowRequest
  | ClubChatRequest
  | ClubClaimRequest
  | ClubManageRequest
  | EventStartRequest
  | EventEndRequest
  | EventDecideRequest
  | ReadyRequest
  | DeclineChallengeRequest
  | SeenRequest;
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
 * The milliseconds for each move of a slow game.
 */
export type PerMove = number;
/**
 * Public, and reveals nothing of any key.
 */
export type PlayerId = string;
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
export type DeviceId = string;
export type NotifyAction =
  "status" | "add_push" | "add_ntfy" | "remove_push" | "remove_ntfy" | "test";
export type ClubAction =
  | "rename_member"
  | "remove_member"
  | "make_organiser"
  | "confirm_claim"
  | "refuse_claim"
  | "delete_line"
  | "chat_on"
  | "chat_off"
  | "replace_link"
  | "delete_club"
  | "rename_club";
/**
 * Counts a room's chat lines from 1.
 */
export type LineNumber = number;
/**
 * abort voids the game, so that the pair can meet again.
 */
export type Ruling = "black" | "white" | "draw" | "abort";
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
  | ErrorMessage
  | MeMessage
  | LinkMessage
  | GameUpdateMessage
  | NotificationsMessage
  | ClubMessage
  | ClubBoardsMessage
  | ClubChatMessage
  | PairedMessage
  | ClubGoneMessage
  | ChatDeletedMessage
  | RoomClosedMessage
  | ChatRenamedMessage
  | NoticeTestedMessage
  | PlaceClaimedMessage;
export type RoomCode = string;
export type Url = string;
/**
 * Who can open the server's links.
 */
export type Reach = "this_machine" | "lan" | "anywhere";
export type Role = "black" | "white" | "spectator";
/**
 * Milliseconds since 1970, in UTC.
 */
export type Time = number;
/**
 * The server says the line, and clients word it. place_moved: the member called name is now a newcomer, as the organiser in text confirmed. ruled_black, ruled_white, ruled_draw, voided: an organiser ruled on the game of name, with Black, against text. paused: name missed a first move in a league. all_met, league_won: name has won or shares a league, as all have met or it was ended. solver_lost, solver_back: a bot plays below its level, or at it again.
 */
export type News =
  | "place_moved"
  | "ruled_black"
  | "ruled_white"
  | "ruled_draw"
  | "voided"
  | "paused"
  | "all_met"
  | "league_won"
  | "solver_lost"
  | "solver_back";
/**
 * Never changes, and admits nobody.
 */
export type ClubId = string;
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
  | "no_progress"
  | "ruling"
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
  | "unavailable"
  | "signed_out"
  | "no_such_link"
  | "no_such_club"
  | "club_full";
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
  | "game_number"
  | "second_game"
  | "not_utf8"
  | "stray_position"
  | "stray_variant"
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
  | "chunked_body"
  | "bad_deadline"
  | "bad_terms"
  | "empty_name"
  | "same_player"
  | "shared_game"
  | "many_devices"
  | "many_clubs"
  | "not_organiser"
  | "was_removed"
  | "member_online"
  | "chat_off"
  | "bad_duration"
  | "unknown_field"
  | "wrong_method"
  | "no_hello"
  | "said_hello"
  | "many_connections"
  | "no_player"
  | "no_device"
  | "link_unopened"
  | "long_history"
  | "no_room"
  | "watching"
  | "not_started"
  | "not_over"
  | "no_offer"
  | "no_second_chance"
  | "no_opponent"
  | "no_takeback"
  | "late_abort"
  | "no_draw_claim"
  | "no_win_claim"
  | "no_hint"
  | "seat_owned"
  | "borrowed_seat"
  | "other_seat"
  | "no_seat_links"
  | "seat_free"
  | "opponent_online"
  | "many_seat_links"
  | "no_challenge"
  | "no_line"
  | "fast_chat"
  | "storage_spent"
  | "disk_full"
  | "notices_off"
  | "bad_endpoint"
  | "not_subscribed"
  | "not_member"
  | "no_member"
  | "own_challenge"
  | "many_challenges"
  | "no_event"
  | "event_running"
  | "own_place"
  | "no_claim"
  | "claim_waiting"
  | "place_moved"
  | "shared_event"
  | "many_entries";
/**
 * What a link waits for: another device (open), this device's answer (asking) or the other's (confirmed). ended is refused, expired or replaced.
 */
export type LinkStage = "open" | "asking" | "confirmed" | "done" | "ended";
/**
 * The secret that admits to a club.
 */
export type ClubCode = string;
export type EventId = string;
export type EventStatus = "running" | "over";
export type ClubExit = "left" | "removed" | "moved" | "deleted";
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
  | Hint
  | GamePage
  | Scores
  | Devices
  | SavedKey
  | MyClubs
  | ClubPast
  | CrossTable
  | HostStatus
  | HostGames
  | HostPlayers
  | HostClubs
  | HostMembers
  | HostChat
  | HostRename
  | HostLink
  | HostPurge
  | ApiError
  | Trend
  | HostClubDeleted;
export type Value = "win" | "loss" | "draw";
export type HintReason = "wins" | "only_move" | "trap" | "holds" | "delays";
/**
 * Give it as before to get the next page.
 */
export type Cursor = string;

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
  per_move_ms?: PerMove;
  /**
   * The server draws a sharp start.
   */
  sharp?: boolean;
  /**
   * With opponent, makes it a challenge.
   */
  club?: string;
  opponent?: PlayerId;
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
  /**
   * For two at one device: the player who has Black's seat in the room's first game asks for the other.
   */
  both?: boolean;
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
 * Says which device this connection is. A key that the server does not know is a new player.
 */
export interface HelloRequest {
  type: "hello";
  id?: RequestId;
  key: Key;
  /**
   * Names a player who has no name.
   */
  name?: string;
  /**
   * Such as Firefox on Android, for the list of devices.
   */
  device?: string;
}
/**
 * Changes your name, in all your games.
 */
export interface RenameRequest {
  type: "rename";
  id?: RequestId;
  name: Name;
}
/**
 * Refuses the key of one of your devices for good.
 */
export interface SignOutRequest {
  type: "sign_out";
  id?: RequestId;
  device: DeviceId;
}
/**
 * Asks for a code with which another device becomes this player.
 */
export interface LinkStartRequest {
  type: "link_start";
  id?: RequestId;
}
/**
 * Enters another device's code.
 */
export interface LinkOpenRequest {
  type: "link_open";
  id?: RequestId;
  code: string;
}
/**
 * Confirms or ends the link that is under way.
 */
export interface LinkAnswerRequest {
  type: "link_answer";
  id?: RequestId;
  accept: boolean;
}
/**
 * Gives a seat that has no player to this one.
 */
export interface AdoptRequest {
  type: "adopt";
  id?: RequestId;
  room: string;
  token: Token;
  /**
   * Also if you have the other seat.
   */
  both?: boolean;
}
/**
 * Shows, changes or tests this device's notifications.
 */
export interface NotifyRequest {
  type: "notify";
  id?: RequestId;
  action: NotifyAction;
  push?: PushSubscription;
  /**
   * Of the notices: ko, or else English.
   */
  language?: string;
  /**
   * With this, remove_push leaves any other subscription alone.
   */
  endpoint?: string;
}
/**
 * As a browser gives it, the keys in base64url.
 */
export interface PushSubscription {
  endpoint: string;
  p256dh: string;
  auth: string;
}
/**
 * Makes a club, with you as its organiser.
 */
export interface ClubCreateRequest {
  type: "club_create";
  id?: RequestId;
  name: Name;
  key?: Key;
}
/**
 * Makes you a member, and has this connection follow the club in place of any other.
 */
export interface ClubJoinRequest {
  type: "club_join";
  id?: RequestId;
  club: string;
  /**
   * Follows the club without becoming a member, and needs no hello.
   */
  watch?: boolean;
  /**
   * Joins even if your place has been given to another device.
   */
  anew?: boolean;
}
/**
 * Ends your membership.
 */
export interface ClubLeaveRequest {
  type: "club_leave";
  id?: RequestId;
  club: string;
}
/**
 * This connection stops following its club. You stay a member.
 */
export interface ClubUnfollowRequest {
  type: "club_unfollow";
  id?: RequestId;
}
/**
 * Says a line to the club.
 */
export interface ClubChatRequest {
  type: "club_chat";
  id?: RequestId;
  club: string;
  text: ChatText;
  key?: Key;
}
/**
 * Asks for the place of the member that you were. Without player, withdraws that.
 */
export interface ClubClaimRequest {
  type: "club_claim";
  id?: RequestId;
  club: string;
  player?: PlayerId;
}
/**
 * What only an organiser can do to a club.
 */
export interface ClubManageRequest {
  type: "club_manage";
  id?: RequestId;
  club: string;
  action: ClubAction;
  player?: PlayerId;
  name?: Name;
  line?: LineNumber;
}
/**
 * An organiser starts a round robin.
 */
export interface EventStartRequest {
  type: "event_start";
  id?: RequestId;
  club: string;
  variant?: Variant;
  clock?: TimeControl | null;
  sharp?: boolean;
  /**
   * The milliseconds for each move of a slow game.
   */
  per_move_ms?: number;
  name?: Name;
  /**
   * The event then ends by itself. Not in a league.
   */
  duration_ms?: number;
}
/**
 * An organiser ends the event. Games under way still count.
 */
export interface EventEndRequest {
  type: "event_end";
  id?: RequestId;
  club: string;
}
/**
 * An organiser ends a game of the event.
 */
export interface EventDecideRequest {
  type: "event_decide";
  id?: RequestId;
  club: string;
  room: string;
  result: Ruling;
}
/**
 * Asks for the next game of the event, or stops asking.
 */
export interface ReadyRequest {
  type: "ready";
  id?: RequestId;
  club: string;
  ready: boolean;
}
/**
 * Turns down a challenge. To accept one, join its room.
 */
export interface DeclineChallengeRequest {
  type: "decline_challenge";
  id?: RequestId;
  room: string;
}
/**
 * The person in your seat has seen the state with this rev, and needs no notice of it.
 */
export interface SeenRequest {
  type: "seen";
  id?: RequestId;
  rev: Rev;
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
  per_move_ms?: PerMove;
  sharp?: true;
  club_id?: ClubId;
  /**
   * There is no takeback, rematch or hint.
   */
  in_event?: true;
  /**
   * Whom the free seat is kept for.
   */
  invited?: string;
  /**
   * Left out for standard.
   */
  variant?: "standard" | "classic";
  chat_off?: true;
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
  news?: News;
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
  /**
   * In a slow game, until the deadline of the side to move.
   */
  move_left_ms?: number;
  /**
   * Why a draw can be claimed, if that is why.
   */
  no_progress?: true;
  /**
   * In an event: until the game is aborted for want of a first move.
   */
  first_move_ms?: number;
  abort?: Abort;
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
  /**
   * The level that stands in for bot, while that one cannot play.
   */
  plays_as?: "easy" | "medium" | "hard" | "perfect";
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
 * Which player brought about an abort. For a challenge that was declined, by is the side of the free seat.
 */
export interface Abort {
  by: Side;
  /**
   * They let the time for their first move pass.
   */
  no_show?: true;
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
  news?: News;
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
  per_move_ms?: PerMove;
  sharp?: true;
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
 * Who you are. Comes again whenever the player or their name changes.
 */
export interface MeMessage {
  type: "me";
  id?: RequestId;
  player: PlayerId;
  /**
   * Empty until the player has given one.
   */
  name: string;
  device: DeviceId;
}
/**
 * Goes to both devices at each step of linking them.
 */
export interface LinkMessage {
  type: "link";
  id?: RequestId;
  stage: LinkStage;
  code?: string;
  link?: Url;
  expires_in_ms: number;
  /**
   * This device's player is the one that stays.
   */
  started_here: boolean;
  other_name?: Name;
  other_device?: string;
  /**
   * The host made it, to give a player their games back.
   */
  from_host?: true;
}
/**
 * One of your games has changed, in a room that this connection is not in.
 */
export interface GameUpdateMessage {
  type: "game_update";
  game: GameEntry;
}
/**
 * A game as one of its players sees it. invited is whom the free seat is kept for, if that is someone else.
 */
export interface GameEntry {
  id: GameId;
  room: RoomCode;
  side: Side;
  opponent: Person | null;
  status: Status;
  my_turn: boolean;
  result: Result | null;
  started_at: Time;
  variant: Variant;
  /**
   * Another person waits for you: your turn, an offer or a challenge.
   */
  waits: boolean;
  /**
   * From the opponent.
   */
  offer?: "draw" | "takeback" | "rematch";
  /**
   * The free seat is kept for you.
   */
  challenge?: true;
  invited?: Person;
  per_move_ms?: PerMove;
  /**
   * Until the side to move loses on time.
   */
  move_left_ms?: number;
  sharp?: true;
  time_control: TimeControl | null;
  ended_at?: Time;
  abort?: Abort;
  /**
   * You have both seats.
   */
  both?: true;
  club_id?: ClubId;
}
/**
 * Someone in a seat. Without player, they are a bot or have never said hello.
 */
export interface Person {
  name: Name;
  player: PlayerId | null;
  bot?: BotLevel;
}
/**
 * This device's notifications.
 */
export interface NotificationsMessage {
  type: "notifications";
  id?: RequestId;
  push: boolean;
  ntfy: Url | null;
}
/**
 * A club as it stands.
 */
export interface ClubMessage {
  type: "club";
  id?: RequestId;
  club: ClubCode;
  club_id: ClubId;
  name: Name;
  link: Url;
  reach: Reach;
  members: ClubMember[];
  event: EventInfo | null;
  chat_off?: true;
  /**
   * In the answer to a request, and after a line has been deleted.
   */
  chat?: ClubLine[];
}
/**
 * A member of a club.
 */
export interface ClubMember {
  player: PlayerId;
  name: Name;
  /**
   * Anywhere on this server.
   */
  online: boolean;
  organiser?: true;
  ready?: true;
  /**
   * Public, and reveals nothing of any key.
   */
  claims?: string;
  /**
   * In a league, they missed a first move and have not been ready since.
   */
  paused?: true;
}
/**
 * A round robin. Its standings are best first.
 */
export interface EventInfo {
  id: EventId;
  status: EventStatus;
  started_at: Time;
  variant?: Variant;
  clock?: TimeControl;
  sharp?: true;
  standings: Standing[];
  /**
   * Every pair of members in the standings has a result.
   */
  all_met?: true;
  per_move_ms?: PerMove;
  name?: Name;
  ends_in_ms?: number;
}
/**
 * A player's line in an event's table.
 */
export interface Standing {
  player: PlayerId;
  name: Name;
  points: number;
  games: number;
  /**
   * Sonneborn-Berger: the points of those beaten, and half the points of those drawn with.
   */
  tie_break: number;
  /**
   * The second tie-break.
   */
  wins: number;
  /**
   * From 1, and shared by those whom nothing separates.
   */
  rank: number;
}
/**
 * A line said earlier in a club.
 */
export interface ClubLine {
  club: ClubCode;
  line: LineNumber;
  player: PlayerId;
  name: Name;
  text: string;
  at: Time;
  news?: News;
}
/**
 * Up to 64 of the club's games that are under way.
 */
export interface ClubBoardsMessage {
  type: "club_boards";
  club: ClubCode;
  boards: ClubBoard[];
}
/**
 * A game of a club that is under way.
 */
export interface ClubBoard {
  room: RoomCode;
  players: People;
  position: Position;
  last: Move | null;
  in_event?: true;
}
/**
 * Who plays each side.
 */
export interface People {
  black: Person;
  white: Person;
}
/**
 * Someone said a line to the club.
 */
export interface ClubChatMessage {
  type: "club_chat";
  club: ClubCode;
  line: LineNumber;
  player: PlayerId;
  name: Name;
  text: string;
  at: Time;
  news?: News;
}
/**
 * Your next game of the event is ready: join its room.
 */
export interface PairedMessage {
  type: "paired";
  club: ClubCode;
  room: RoomCode;
}
/**
 * You are no longer a member.
 */
export interface ClubGoneMessage {
  type: "club_gone";
  id?: RequestId;
  club: ClubCode;
  name: Name;
  why: ClubExit;
}
/**
 * The host has deleted a line of the room's chat.
 */
export interface ChatDeletedMessage {
  type: "chat_deleted";
  line: LineNumber;
}
/**
 * The host has deleted a room with its games.
 */
export interface RoomClosedMessage {
  type: "room_closed";
  room: RoomCode;
}
/**
 * Whoever said these lines of the room's chat has a new name.
 */
export interface ChatRenamedMessage {
  type: "chat_renamed";
  name: Name;
  lines: LineNumber[];
}
/**
 * What became of a test, on one of this device's channels.
 */
export interface NoticeTestedMessage {
  type: "notice_tested";
  channel: "push" | "ntfy";
  accepted: boolean;
  /**
   * Of the service's answer, if there was one.
   */
  status?: number;
}
/**
 * To an organiser, anywhere: the newcomer player asks for the place of the member called name. It follows me while the claim waits.
 */
export interface PlaceClaimedMessage {
  type: "place_claimed";
  club: ClubCode;
  player: PlayerId;
  name: Name;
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
  /**
   * If it sends notifications: its VAPID key, in base64url.
   */
  push_key?: string;
  ssh?: SshInfo;
}
/**
 * A friend plays with ssh -p PORT CODE@HOST.
 */
export interface SshInfo {
  host: string;
  port: number;
  fingerprint: string;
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
  /**
   * One for each ply.
   */
  choices: Choice[];
  accuracy: {
    black: Accuracy;
    white: Accuracy;
  };
  /**
   * The ply, from 1, of the mistake that decided the game.
   */
  decided_at: number | null;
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
 * Of the legal moves at one ply, how many kept the position's value. The choice mattered if some did not.
 */
export interface Choice {
  safe: number;
  legal: number;
}
/**
 * Of one player's choices that mattered, how many were right.
 */
export interface Accuracy {
  mattered: number;
  right: number;
}
/**
 * GET /api/puzzle. The side to move wins in that many moves of its own, by a single best first move.
 */
export interface Puzzle {
  position: Position;
  variant: Variant;
  moves: number;
  solution: Move;
  /**
   * With theme, only if a kind was asked for. In hold, the solution draws and every other move loses.
   */
  kind?: string;
  theme?: string;
}
/**
 * GET /api/games/ID/hint.
 */
export interface Hint {
  move: Move;
  why: HintReason;
  /**
   * For wins and delays: to the end, this move included.
   */
  plies?: number;
  /**
   * For trap: how many of the replies lose.
   */
  losing?: number;
  replies?: number;
}
/**
 * GET /api/me/games. The latest start comes first.
 */
export interface GamePage {
  games: GameEntry[];
  next: Cursor | null;
}
/**
 * GET /api/me/scores. Whoever was played most comes first.
 */
export interface Scores {
  scores: OpponentScore[];
}
/**
 * Your results against one opponent.
 */
export interface OpponentScore {
  opponent: Person;
  wins: number;
  draws: number;
  losses: number;
}
/**
 * GET /api/me/devices.
 */
export interface Devices {
  devices: DeviceInfo[];
}
/**
 * One of your devices.
 */
export interface DeviceInfo {
  id: DeviceId;
  label: string;
  added_at: Time;
  online: boolean;
}
/**
 * /api/me/cookie: what the page's cookie holds.
 */
export interface SavedKey {
  key: Key | null;
}
/**
 * GET /api/me/clubs.
 */
export interface MyClubs {
  clubs: ClubSummary[];
}
/**
 * One of your clubs.
 */
export interface ClubSummary {
  club: ClubCode;
  club_id: ClubId;
  name: Name;
  members: number;
  /**
   * A few other members who are.
   */
  online: Name[];
  /**
   * Under way.
   */
  games: number;
  event_running: boolean;
}
/**
 * GET /api/clubs/CODE. The latest comes first, and only the first page has events.
 */
export interface ClubPast {
  events: PastEvent[];
  games: PastGame[];
  next: Cursor | null;
}
/**
 * An event that is over.
 */
export interface PastEvent {
  id: EventId;
  started_at: Time;
  winners: Name[];
  name?: Name;
}
/**
 * A finished game of a club.
 */
export interface PastGame {
  id: GameId;
  started_at: Time;
  players: People;
  result: Result;
}
/**
 * GET /api/events/ID.
 */
export interface CrossTable {
  event: EventInfo;
  meetings: Meeting[];
}
/**
 * A cell of the cross-table. It has no result while it is under way, and no room once the host has deleted the game.
 */
export interface Meeting {
  game: GameId;
  room: RoomCode | null;
  players: PlayerIds;
  result: Result | null;
  /**
   * With move_left_ms, in a league's game that is under way.
   */
  turn?: "black" | "white";
  move_left_ms?: number;
}
/**
 * Who plays each side.
 */
export interface PlayerIds {
  black: PlayerId;
  white: PlayerId;
}
/**
 * GET /api/host/status.
 */
export interface HostStatus {
  version: string;
  base_url: Url;
  reach: Reach;
  /**
   * By the whole data folder.
   */
  used_bytes: number;
  database_bytes: number;
  free_bytes: number;
  connections: number;
  has_clubs: boolean;
  /**
   * It was given as --public-url, and is no passing tunnel's.
   */
  address_lasts: boolean;
  /**
   * New rooms and chat are refused.
   */
  disk_full: boolean;
  notices: boolean;
  /**
   * The last.
   */
  notice_failure: HostFailure | null;
  backups: HostBackups;
}
export interface HostFailure {
  at: Time;
  why: string;
}
/**
 * The automatic backups, which are kept for so many days. With 0, none are taken.
 */
export interface HostBackups {
  days: number;
  count: number;
  last_at: Time | null;
  /**
   * Of the last try.
   */
  failure: HostFailure | null;
}
/**
 * GET /api/host/games, and /api/host/rooms with each room's present game. Newest first. A search looks at only so many rows for each page, so even an empty one may have a next.
 */
export interface HostGames {
  items: HostGame[];
  next: Cursor | null;
}
/**
 * A game, as the host sees it.
 */
export interface HostGame {
  id: GameId;
  room: RoomCode;
  started_at: Time;
  players: Seats;
  result: Result | null;
}
/**
 * Who plays each side; an empty seat is null.
 */
export interface Seats {
  black: Person | null;
  white: Person | null;
}
/**
 * GET /api/host/players. Newest first. A search looks at only so many rows for each page, so even an empty one may have a next.
 */
export interface HostPlayers {
  items: HostPlayer[];
  next: Cursor | null;
}
/**
 * A player, as the host sees them.
 */
export interface HostPlayer {
  id: PlayerId;
  name: Name;
  created_at: Time;
  devices: number;
  online: boolean;
}
/**
 * GET /api/host/clubs. Newest first. A search looks at only so many rows for each page, so even an empty one may have a next.
 */
export interface HostClubs {
  items: HostClub[];
  next: Cursor | null;
}
/**
 * A club, as the host sees it.
 */
export interface HostClub {
  id: ClubId;
  code: ClubCode;
  name: Name;
  created_at: Time;
  members: number;
  organisers: ClubMember[];
}
/**
 * GET /api/host/clubs/ID/members.
 */
export interface HostMembers {
  members: ClubMember[];
}
/**
 * GET /api/host/rooms/CODE/chat and /api/host/clubs/ID/chat. Oldest first.
 */
export interface HostChat {
  lines: HostLine[];
}
/**
 * A line of a room's or a club's chat.
 */
export interface HostLine {
  line: LineNumber;
  name: Name;
  text: string;
}
/**
 * What is posted to /api/host/players/ID/name.
 */
export interface HostRename {
  name: Name;
}
/**
 * POST /api/host/players/ID/link. Whoever opens it becomes a device of that player.
 */
export interface HostLink {
  link: Url;
}
/**
 * DELETE /api/host/history: one step of deleting all before a date.
 */
export interface HostPurge {
  /**
   * How many this step deleted.
   */
  games: number;
  /**
   * Give it as from to take the next step.
   */
  next: string | null;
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
/**
 * GET /api/me/trend: your last finished games, latest first.
 */
export interface Trend {
  games: TrendGame[];
}
/**
 * Your Accuracy in one game.
 */
export interface TrendGame {
  id: GameId;
  mattered: number;
  right: number;
}
/**
 * What went with a club. players_kept counts the members who have other games, chat or clubs.
 */
export interface HostClubDeleted {
  games: number;
  players: number;
  players_kept: number;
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
export const LONGEST_MOVE_MS = 1209600000;
export const GAMES_IN_PAGE = 100;
export const DEVICES = 32;
export const CLUB_MEMBERS = 100;
export const CLUBS_OF_PLAYER = 32;
export const GAMES_IN_TREND = 20;
export const LEAGUE_GAMES_AT_ONCE = 5;
