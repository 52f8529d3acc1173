// Why the server refused a position, move, record or request, in Korean. Its own words are English.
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
  shared_game: () => "두 기기가 함께 참가한 대국이나 대회가 끝나지 않아 연결할 수 없습니다.",
  many_devices: () => `기기는 ${DEVICES}대까지 연결할 수 있습니다.`,
  many_clubs: () => `클럽은 ${CLUBS_OF_PLAYER}개까지 가입할 수 있습니다.`,
  not_organiser: () => "운영자만 할 수 있습니다.",
  was_removed: () => "운영자가 이 클럽에서 내보냈습니다.",
  member_online: () => "그 회원은 지금 접속 중입니다.",
  chat_off: () => "이 클럽의 채팅이 꺼져 있습니다.",
};

/** Takes a cause and then its values. Undefined for a cause that only a newer server knows. */
export function wordCause(...[cause = "", ...values]: string[]): string | undefined {
  return Object.hasOwn(CAUSES, cause) ? CAUSES[cause as Cause](...values) : undefined;
}
