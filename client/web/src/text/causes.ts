// Why the server refused a position, move, record or request, in Korean. Its own words are English.
import type { Failure } from "../net/api";
import { type Cause, CLUBS_OF_PLAYER, DEVICES } from "../net/protocol";

const side = (name: string) => (name === "Black" ? "흑" : "백");

/** Each takes the error's `values`, in the order that the schema gives. */
const CAUSES: Record<Cause, (...values: string[]) => string> = {
  rank_count: (count) => `행은 5개여야 하는데 ${count}개입니다.`,
  rank_letters: (rank, text) => `${rank}행(${text})에는 b, w, 마침표만 쓸 수 있습니다.`,
  rank_length: (rank, count) => `${rank}행의 점은 5개여야 하는데 ${count}개입니다.`,
  side_to_move: () => "끝에 한 칸 띄고 둘 차례(b 또는 w)를 써야 합니다.",
  piece_count: (name, count) => `${side(name)}돌은 7개여야 하는데 ${count}개입니다.`,
  piece_colours: (name, count) =>
    `a1에서 대각선으로 이어진 점의 ${side(name)}돌은 3개여야 하는데 ${count}개입니다.`,
  both_won: () => "양쪽이 모두 이긴 국면입니다.",
  already_won: () => "이미 승부가 난 국면입니다.",

  not_a_move: () => "수는 a1b2처럼 a1부터 e5까지의 두 점으로 씁니다.",
  game_over: () => "대국이 이미 끝났습니다.",
  needless_pass: () => "둘 수 있는 수가 없을 때만 쉴 수 있습니다.",
  no_piece: (point) => `${point}에 돌이 없습니다.`,
  not_your_piece: (point) => `${point}의 돌은 상대의 돌입니다.`,
  not_diagonal: () => "돌은 대각선으로 한 칸만 움직입니다.",
  point_taken: (point) => `${point}에 이미 돌이 있습니다.`,

  record_too_large: () => "1 MiB보다 큽니다.",
  no_moves: () => "수도 태그도 없습니다.",
  open_tag: (name) => `${name} 태그가 닫히지 않았습니다.`,
  repeated_tag: (name) => `${name} 태그가 두 번 나옵니다.`,
  open_comment: (text) => `주석의 중괄호가 닫히지 않았습니다: ${text}`,
  open_side_line: (text) => `변화 수순의 괄호가 닫히지 않았습니다: ${text}`,
  unknown_variant: (text) => `규칙은 standard 또는 classic이어야 합니다: ${text}`,
  position_tag: (...inner) => `Position 태그가 잘못되었습니다. ${wordCause(...inner) ?? ""}`,
  record_move: (number, name, text, ...inner) =>
    `${side(name)}의 ${number}번째 수(${text})는 둘 수 없습니다. ${wordCause(...inner) ?? ""}`,
  stray_words: (text) => `수 사이의 설명은 중괄호로 감싸야 합니다: ${text}`,
  late_start: (number) => `첫 수가 아니라 ${number}번째 수부터 시작합니다.`,
  several_games: (count) => `대국이 ${count}개 들어 있습니다. 번호로 하나를 고르세요.`,
  game_number: (number, count) => `${number}번째 대국은 없습니다. 대국은 ${count}개입니다.`,
  second_game: () => "수순 중간에 다른 대국이 시작됩니다. 대국마다 새 줄에서 1.부터 적으세요.",
  not_utf8: () => "UTF-8 파일이 아닙니다. 편집기의 ‘다른 이름으로 저장’에서 UTF-8로 저장하세요.",
  stray_position: (text) =>
    `이 대국에 나오지 않는 국면입니다: ${text}. 시작 국면은 맨 앞에 Position 태그로 적으세요.`,
  stray_variant: (named, read) =>
    `본문에는 ${named} 규칙이라고 되어 있지만 ${read} 규칙으로 읽게 됩니다. 맨 앞에 [Variant "${named}"] 또는 [Variant "${read}"] 태그를 적으세요.`,
  unknown_result: (text) => `Result 태그를 알아볼 수 없습니다: ${text}`,
  results_differ: (tag, moves) => `Result 태그(${tag})와 수순의 결과(${moves})가 다릅니다.`,

  not_json: () => "메시지가 올바른 JSON 객체가 아닙니다.",
  too_deep: (limit) => `메시지는 ${limit}단계까지만 중첩할 수 있습니다.`,
  unknown_type: () => "서버가 모르는 종류의 메시지입니다.",
  missing_field: (field) => `${field} 항목이 없습니다.`,
  bad_field: (field) => `${field} 항목의 값이 올바르지 않습니다.`,
  bad_parameter: (parameter) => `${parameter} 값이 올바르지 않습니다.`,
  bad_key: (shortest, longest) => `키는 ${shortest}자 이상 ${longest}자 이하여야 합니다.`,
  bad_clock: () => "제한 시간이 허용 범위를 벗어났습니다.",
  long_name: (limit) => `이름은 ${limit}자까지 쓸 수 있습니다.`,
  long_chat: (limit) => `채팅은 한 번에 ${limit}자까지 쓸 수 있습니다.`,
  empty_chat: () => "보이는 글자가 없습니다.",
  binary_message: () => "텍스트 메시지만 보낼 수 있습니다.",
  chunked_body: () => "요청에 Content-Length가 있어야 합니다.",
  bad_deadline: () => "한 수의 제한 시간은 1초에서 14일 사이여야 합니다.",
  bad_terms: (one, other) => `함께 쓸 수 없는 조건입니다: ${one}, ${other}`,
  empty_name: () => "이름에 보이는 글자가 없습니다.",

  same_player: () => "두 기기는 이미 연결되어 있습니다.",
  shared_game: () => "두 기기가 함께 참가한 대국이 끝나지 않아 연결할 수 없습니다.",
  many_devices: () => `기기는 ${DEVICES}대까지 연결할 수 있습니다.`,
  many_clubs: () => `클럽은 ${CLUBS_OF_PLAYER}개까지 가입할 수 있습니다.`,
  not_organiser: () => "운영자만 할 수 있습니다.",
  was_removed: () => "운영자가 이 클럽에서 내보냈습니다.",
  member_online: () => "그 회원은 지금 접속 중입니다.",
  chat_off: () => "이 클럽의 채팅이 꺼져 있습니다.",
  bad_duration: () => "대회 시간은 1초에서 하루 사이여야 합니다.",
  unknown_field: (field) => `이 요청에는 ${field} 항목을 쓸 수 없습니다.`,
  wrong_method: (methods) => `이 주소는 ${methods} 요청만 받습니다.`,
  no_hello: () => "아직 서버에 내 기기를 알리지 않았습니다. 페이지를 새로 고치세요.",
  said_hello: () => "이 연결에는 이미 다른 기기가 접속해 있습니다.",
  many_connections: () => "Kono가 너무 많은 곳에 열려 있습니다. 몇 개를 닫고 다시 시도하세요.",
  no_player: () => "없거나 삭제된 플레이어입니다.",
  no_device: () => "그런 기기가 없습니다. 이미 로그아웃되었을 수 있습니다.",
  link_unopened: () => "아직 다른 기기에서 링크를 열지 않았습니다.",
  long_history: () =>
    "링크를 연 기기에 대국이나 채팅이 너무 많습니다. 그 기기에서 링크를 만들어 반대로 연결하세요.",
  no_room: () => "들어가 있는 방이 없습니다.",
  watching: () => "관전 중에는 할 수 없습니다.",
  not_started: () => "상대가 들어와야 대국이 시작됩니다.",
  not_over: () => "대국이 아직 끝나지 않았습니다.",
  no_offer: () => "그 제안은 더 이상 유효하지 않습니다.",
  no_second_chance: () => "대회 대국에는 무르기와 재대국이 없습니다.",
  no_opponent: () => "다시 둘 상대가 없습니다. 새 대국을 만드세요.",
  no_takeback: () => "아직 둔 수가 없어 무를 수 없습니다.",
  late_abort: () => "양쪽이 한 수씩 둔 뒤에는 대국을 취소할 수 없습니다.",
  no_draw_claim: () => "같은 국면이 세 번 나오거나 진전이 없을 때만 무승부를 선언할 수 있습니다.",
  no_win_claim: () => "상대가 자리를 떠났을 때만 승리를 선언할 수 있습니다.",
  no_hint: () => "힌트는 컴퓨터와 둘 때 내 차례에만 볼 수 있습니다.",
  seat_owned: () => "그 자리에는 이미 주인이 있습니다.",
  borrowed_seat: () => "상대가 만든 링크로는 자리를 내 것으로 만들 수 없습니다.",
  other_seat: () => "이미 이 방의 반대쪽 자리에 앉아 있습니다.",
  no_seat_links: () => "공개 대국, 느린 대국, 클럽 대국에서는 상대 자리의 링크를 만들 수 없습니다.",
  seat_free: () => "그 자리는 비어 있습니다. 초대 링크를 보내세요.",
  opponent_online: () => "상대가 접속 중이라 새 링크가 필요 없습니다.",
  many_seat_links: () => "그 자리의 링크를 더 만들 수 없습니다. 전에 만든 링크를 보내세요.",
  no_challenge: () => "그 방에는 나에게 온 대국 신청이 없습니다.",
  no_line: () => "그 메시지는 없거나 이미 삭제되었습니다.",
  fast_chat: () => "채팅이 너무 빠릅니다. 잠시 기다리세요.",
  storage_spent: () =>
    "이 네트워크에서 저장할 수 있는 양을 다 썼습니다. 두던 대국은 계속할 수 있으니 잠시 뒤에 다시 시도하세요.",
  disk_full: () =>
    "서버의 디스크가 거의 차서 새 방과 채팅을 받지 않습니다. 두던 대국은 계속할 수 있습니다.",
  notices_off: () => "이 서버는 알림을 보내지 않습니다.",
  bad_endpoint: () => "이 서버는 이 브라우저의 알림 서비스로 보낼 수 없습니다.",
  not_subscribed: () => "이 기기에는 알림이 켜져 있지 않습니다.",
  not_member: () => "이 클럽의 회원이 아닙니다. 먼저 클럽 링크를 여세요.",
  no_member: () => "그 사람은 이 클럽의 회원이 아닙니다.",
  own_challenge: () => "자신에게는 대국을 신청할 수 없습니다.",
  many_challenges: () => "둘 사이에 답을 기다리는 신청이 너무 많습니다. 하나를 먼저 취소하세요.",
  no_event: () => "진행 중인 대회가 없습니다.",
  event_running: () => "대회가 진행 중입니다. 먼저 끝내세요.",
  own_place: () => "그 자리는 이미 내 자리입니다.",
  no_claim: () => "그 회원은 더 이상 다른 사람의 자리를 요청하지 않습니다.",
  claim_waiting: () =>
    "자리 요청이 운영자의 확인을 기다리고 있습니다. 확인을 받거나 요청을 취소한 뒤에 준비하세요.",
  place_moved: () => "이 클럽의 내 자리는 다른 기기로 옮겨졌습니다.",
  shared_event: () => "둘 다 진행 중인 대회에서 두었습니다. 대회가 끝난 뒤에 다시 시도하세요.",
  many_entries: (limit) => `참가한 클럽과 대회가 ${limit}개를 넘어 옮길 수 없습니다.`,
};

const PREAMBLES: Partial<Record<Failure["code"], string>> = {
  bad_message: "서버가 요청을 받지 않았습니다: ",
  bad_position: "올바른 국면이 아닙니다: ",
  bad_record: "기보를 읽을 수 없습니다: ",
};

/** Takes a cause and then its values. A tab that outlasts an upgrade may not know the cause. */
function wordCause(...[cause = "", ...values]: string[]): string | undefined {
  return Object.hasOwn(CAUSES, cause) ? CAUSES[cause as Cause](...values) : undefined;
}

export function wordRefusal({ code, cause, values = [], message }: Failure): string {
  return (PREAMBLES[code] ?? "") + (wordCause(cause ?? "", ...values) ?? message);
}
