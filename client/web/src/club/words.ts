// The words of the club screens, which are fetched with them.
import { LEAGUE_GAMES_AT_ONCE, type News } from "../net/protocol";
import { counted, wordsOf } from "../text/words";

type NewsWords = Partial<Record<News, (name: string, text: string) => string>>;

const ruledWin = (winner: string, loser: string) =>
  `An organiser ruled that ${winner} wins against ${loser}.`;
const ruledWinInKorean = (winner: string, loser: string) =>
  `운영자가 ${winner} 님이 ${loser} 님을 이긴 것으로 판정했습니다.`;

const en = {
  // Making one, and coming in
  whatAClubIs:
    "One permanent, private link for your group: see who is here, challenge each other, and play an evening or a league that keeps its own table.",
  clubName: "Name of the club",
  createClub: "Create club",
  invitedToClub: "You are invited to a club",
  nameIsShown: "Its members will see this name.",
  noSuchClub: "This link leads to no club",
  noSuchClubDetail:
    "It may be mistyped, or the club may have a new link or be deleted. Ask a member for theirs.",
  cannotJoin: "You cannot join this club",
  notAMember: "You are no longer in this club",
  newToKono: "New to Kono?",
  mayBeOutdated: "Reconnecting… What you see may be out of date.",

  // The link
  invite: "Invite",
  inviteTitle: "Invite people",
  inviteHow: "Whoever opens this link becomes a member. It stays the same.",
  clubLink: "Link to the club",
  scanOrType: "Scan, or go to this address and type the code",

  // Members
  members: "Members",
  hereCount: (online: number, all: number) => `${online} of ${all} here`,
  memberCount: (all: number) => counted("member")(all),
  you: "you",
  away: "away",
  organiser: "organiser",
  readyTag: "ready",
  playingTag: "playing",
  leagueTag: "league",
  pausedTag: "paused",
  tapToChallenge: "Tap a name to challenge them.",
  challenge: (name: string) => `Challenge ${name}`,
  sendChallenge: "Send challenge",
  awayNote: "They are away, and will find the challenge when they come back.",
  yourChallenges: "Your challenges",
  notAnswered: "Not answered yet",
  declined: "Declined",

  // A member who comes back as a stranger
  claimHow:
    "Pick your name. Once an organiser confirms it, that member’s place and results in this club are yours again. Only members who are away are listed.",
  nobodyIsAway: "Every member is online just now, so nobody’s place can be asked for.",
  onlyOrganiser: (name: string) =>
    `${name} is the only organiser, so nobody in the club can confirm this.`,
  claimWaits: (name: string) =>
    `An organiser has yet to confirm that you are ${name}. You can play in events after that.`,
  noOrganiserHere:
    "No organiser is online. The host, who runs this server, can also send you a link back.",
  isBack: (name: string) => `Is ${name} back?`,
  newcomerAsks: "A newcomer asks for that place",
  answer: "Answer",
  someoneClaims: (name: string) =>
    `Someone on a new device says that they are ${name}. If you confirm it, they get that place in the club, its results and its games under way.`,
  claimAsks: (newcomer: string, name: string) =>
    `The newcomer “${newcomer}” says that they are ${name}, and asks for that place and its results.`,
  claimRefused: "Your claim was not confirmed.",
  confirm: "Confirm",
  refuse: "Refuse",
  placeMoved: "Your place in this club is on another device now",
  placeMovedDetail: "If that device is yours, link this one to it, and the club opens on both.",
  linkToIt: "Link this device",
  joinAnew: "Join as someone else",

  // What the server says in the chat. Each gets the line's name and its text.
  news: {
    place_moved: (name: string, organiser: string) =>
      `${name} is back on a new device, as ${organiser} has confirmed.`,
    ruled_black: ruledWin,
    ruled_white: (black: string, white: string) => ruledWin(white, black),
    ruled_draw: (one: string, other: string) => `An organiser ruled that ${one} and ${other} draw.`,
    voided: (one: string, other: string) => `An organiser voided the game of ${one} and ${other}.`,
    paused: (name: string) => `${name} left a game unplayed, and is paused until they come back.`,
    all_met: (name: string) => `Everyone has met, and ${name} is in first place.`,
    league_won: (name: string) => `The league is over, and ${name} is in first place.`,
  } as NewsWords,

  // The organiser's tools
  thisClub: "This club",
  renameClub: "Rename the club",
  manageMember: "Rename, remove or make organiser",
  nameInClub: "Name in this club",
  rename: "Rename",
  makeOrganiser: "Make organiser",
  makeOrganiserQuestion: (name: string) => `Make ${name} an organiser?`,
  makeOrganiserDetail: "They can then do all that you can. This cannot be undone.",
  remove: "Remove",
  removeQuestion: (name: string) => `Remove ${name}?`,
  removeDetail:
    "Their results stand. To keep them from coming back as someone new, also replace the link.",
  deleteLine: (name: string) => `Delete this line by ${name}`,
  deleteLineQuestion: "Delete this line?",
  delete: "Delete",
  turnChatOff: "Turn chat off",
  turnChatOn: "Turn chat on",
  chatIsOff: "An organiser has turned chat off, here and in the club’s games.",
  replaceLink: "Replace the link",
  replaceLinkQuestion: "Replace the club’s link?",
  replaceLinkDetail: "Members stay. The old link and its QR code let nobody else in.",
  deleteClub: "Delete the club",
  deleteClubQuestion: (name: string) => `Delete ${name}?`,
  deleteClubDetail: "Its chat and its tables are deleted for everyone. This cannot be undone.",
  leave: "Leave the club",
  leaveQuestion: (name: string) => `Leave ${name}?`,
  leaveDetail: "Your results stand, and the link lets you in again.",
  roleGoesTo: (name: string) => `${name} becomes the organiser.`,

  // An event
  event: "Event",
  roundRobin: "Round robin",
  whatAnEventIs: "A round robin with no rounds: for tonight, for a set time, or over weeks.",
  startEvent: "Start an event",
  everyoneMeets: "Each pair meets once. Players can come late, pause or leave.",
  kinds: { tonight: "Tonight", timed: "Timed session", league: "League" },
  kindDetails: {
    tonight: "Play live, until you end it.",
    timed: "As many games as fit, as in a lesson. It ends by itself.",
    league: "Slow games, for people who are not online together.",
  },
  minutes: "Length in minutes",
  timeForMove: "Time for each move",
  eventName: "Name of the event (optional)",
  start: "Start",
  eventStarted: "An event has started.",
  endEvent: "End the event",
  endEventQuestion: "End the event?",
  endEventDetail: "Nobody else is paired. Games that are under way still count.",
  /** Where a member stands, and the button that changes it. */
  readiness: {
    notReady: [
      "Press Ready, and your game opens by itself. You then have a minute to move.",
      "Ready",
    ],
    ready: ["You are ready. Waiting for an opponent…", "Pause"],
    notInLeague: [
      `Join once, and your games appear by themselves, up to ${LEAGUE_GAMES_AT_ONCE} at a time.`,
      "Join the league",
    ],
    inLeague: ["You are in the league. New games appear by themselves.", "Pause"],
    paused: ["You have paused, and get no new games. Those under way go on.", "Come back"],
    missed: [
      "You missed a first move or aborted a game, so you get no new ones until you come back.",
      "Come back",
    ],
  },
  gameUnderWay: "Your game is under way.",
  yetToPlay: (all: number) => `Yet to play (${all}):`,
  metEveryone: "You have met everyone who has played so far.",
  allMet: "Everyone has met.",
  winners: (names: readonly string[]): string =>
    names.length === 1 ? `${names.join()} wins` : `${names.join(", ")} share first place`,
  manyWinners: (all: number) => `${all} players share first place`,
  noResults: "It ended with no results",
  lastGames: "The last games are still being played",
  downloadCsv: "Results as CSV",
  projector: "Projector view",

  // The cross-table
  table: "Table",
  crossTable: "Cross-table",
  showCells: "Show every game",
  columns: { name: "Player", points: "Points", games: "Games", tieBreak: "SB" },
  tieBreaks:
    "Ties are broken by Sonneborn-Berger (SB: the points of those you beat, and half the points of those you drew with), then by wins.",
  cell: (name: string, other: string, score: string) => `${name} against ${other}: ${score}`,

  // Games
  liveGames: "Live games",
  liveCount: (games: number) => counted("live game")(games),
  noLiveGames: "Nobody is playing just now.",
  allGames: (all: number) => `Show all ${all}`,
  leagueGames: "League games",
  youInGame: "You",
  turnOf: (name: string) => `${name} to move`,
  decide: "Decide",
  changeResult: "Change a result",
  against: "Against",
  changeHow: "This changes the table. The whole club is told.",
  presentResult: "As it stands",
  decideHow: "For a game that is stuck. It ends at once, and the whole club is told.",
  winFor: (name: string) => `${name} wins`,
  voidGame: "Void it, so that they can meet again",
  pastEvents: "Past events",
  pastGames: "Past games",
  older: "Older games",

  // The home page
  yourClubs: "Your clubs",
  nobodyElse: "Nobody else is here",
  eventRunning: "Event under way",
};

const ko: typeof en = {
  // Making one, and coming in
  whatAClubIs:
    "우리끼리만 쓰는, 바뀌지 않는 링크입니다. 누가 와 있는지 보고, 대국을 신청하고, 순위표가 저절로 채워지는 대회나 리그를 열 수 있습니다.",
  clubName: "클럽 이름",
  createClub: "클럽 만들기",
  invitedToClub: "클럽에 초대받았습니다",
  nameIsShown: "회원들에게 이 이름이 보입니다.",
  noSuchClub: "이 링크의 클럽이 없습니다",
  noSuchClubDetail:
    "링크가 잘못 입력되었거나 바뀌었거나, 클럽이 삭제되었을 수 있습니다. 회원에게 링크를 다시 받으세요.",
  cannotJoin: "이 클럽에 들어갈 수 없습니다",
  notAMember: "이제 이 클럽의 회원이 아닙니다",
  newToKono: "처음인가요?",
  mayBeOutdated: "다시 연결하는 중… 화면이 최신이 아닐 수 있습니다.",

  // The link
  invite: "초대",
  inviteTitle: "클럽에 초대하기",
  inviteHow: "이 링크를 여는 사람은 회원이 됩니다. 링크는 계속 쓸 수 있습니다.",
  clubLink: "클럽 링크",
  scanOrType: "스캔하거나, 이 주소에서 코드를 입력하세요",

  // Members
  members: "회원",
  hereCount: (online, all) => `${all}명 중 ${online}명 접속`,
  memberCount: (all) => `회원 ${all}명`,
  you: "나",
  away: "접속 안 함",
  organiser: "운영자",
  readyTag: "준비",
  playingTag: "대국 중",
  leagueTag: "리그",
  pausedTag: "쉬는 중",
  tapToChallenge: "이름을 누르면 대국을 신청할 수 있습니다.",
  challenge: (name) => `${name} 님에게 대국 신청`,
  sendChallenge: "신청 보내기",
  awayNote: "지금은 접속해 있지 않습니다. 돌아오면 신청을 보게 됩니다.",
  yourChallenges: "보낸 대국 신청",
  notAnswered: "답을 기다리는 중",
  declined: "거절됨",

  // A member who comes back as a stranger
  claimHow:
    "내 이름을 고르세요. 운영자가 확인하면 이 클럽에서의 자리와 성적을 되찾습니다. 접속해 있지 않은 회원만 보입니다.",
  nobodyIsAway: "지금은 모든 회원이 접속해 있어 요청할 수 있는 자리가 없습니다.",
  onlyOrganiser: (name) => `${name} 님은 유일한 운영자라서 클럽 안에는 확인해 줄 사람이 없습니다.`,
  claimWaits: (name) =>
    `${name} 님이 맞는지 운영자의 확인을 기다리고 있습니다. 대회에는 확인된 뒤에 참가할 수 있습니다.`,
  noOrganiserHere: "접속한 운영자가 없습니다. 서버 관리자에게 복구 링크를 받을 수도 있습니다.",
  isBack: (name) => `${name} 님이 돌아왔나요?`,
  newcomerAsks: "새로 온 사람이 그 자리를 요청합니다",
  answer: "답하기",
  someoneClaims: (name) =>
    `새 기기로 온 사람이 자신이 ${name} 님이라고 합니다. 확인하면 클럽에서의 자리와 성적, 진행 중인 대국을 넘겨받습니다.`,
  claimAsks: (newcomer, name) =>
    `새로 온 ‘${newcomer}’ 님이 자신이 ${name} 님이라며 그 자리와 성적을 요청합니다.`,
  claimRefused: "요청이 받아들여지지 않았습니다.",
  confirm: "확인",
  refuse: "거절",
  placeMoved: "이 클럽의 내 자리는 다른 기기로 옮겨졌습니다",
  placeMovedDetail: "그 기기가 내 것이라면 이 기기를 연결하세요. 두 기기 모두에서 클럽이 열립니다.",
  linkToIt: "이 기기 연결",
  joinAnew: "다른 사람으로 참가",

  // What the server says in the chat
  news: {
    place_moved: (name, organiser) =>
      `${name} 님이 새 기기로 돌아왔습니다. ${organiser} 님이 확인했습니다.`,
    ruled_black: ruledWinInKorean,
    ruled_white: (black, white) => ruledWinInKorean(white, black),
    ruled_draw: (one, other) => `운영자가 ${one} 님과 ${other} 님의 대국을 무승부로 판정했습니다.`,
    voided: (one, other) => `운영자가 ${one} 님과 ${other} 님의 대국을 무효로 했습니다.`,
    paused: (name) => `${name} 님이 대국을 두지 않아, 돌아올 때까지 쉽니다.`,
    all_met: (name) => `모두가 서로 한 번씩 두었고, ${name} 님이 1위입니다.`,
    league_won: (name) => `리그가 끝났고, ${name} 님이 1위입니다.`,
  },

  // The organiser's tools
  thisClub: "이 클럽",
  renameClub: "클럽 이름 바꾸기",
  manageMember: "이름 바꾸기, 내보내기, 운영자로 지정",
  nameInClub: "이 클럽에서 쓸 이름",
  rename: "이름 바꾸기",
  makeOrganiser: "운영자로 지정",
  makeOrganiserQuestion: (name) => `${name} 님을 운영자로 지정할까요?`,
  makeOrganiserDetail: "나와 같은 권한을 갖게 되며, 되돌릴 수 없습니다.",
  remove: "내보내기",
  removeQuestion: (name) => `${name} 님을 내보낼까요?`,
  removeDetail: "성적은 남습니다. 새 사람으로 다시 들어오지 못하게 하려면 링크도 바꾸세요.",
  deleteLine: (name) => `${name} 님의 이 메시지 삭제`,
  deleteLineQuestion: "이 메시지를 삭제할까요?",
  delete: "삭제",
  turnChatOff: "채팅 끄기",
  turnChatOn: "채팅 켜기",
  chatIsOff: "운영자가 클럽과 클럽 대국의 채팅을 껐습니다.",
  replaceLink: "링크 바꾸기",
  replaceLinkQuestion: "클럽 링크를 바꿀까요?",
  replaceLinkDetail: "회원은 그대로입니다. 이전 링크와 QR 코드로는 새로 들어올 수 없습니다.",
  deleteClub: "클럽 삭제",
  deleteClubQuestion: (name) => `${name} 클럽을 삭제할까요?`,
  deleteClubDetail: "채팅과 순위표가 모두에게서 삭제되며, 되돌릴 수 없습니다.",
  leave: "클럽 나가기",
  leaveQuestion: (name) => `${name} 클럽에서 나갈까요?`,
  leaveDetail: "성적은 남고, 링크로 다시 들어올 수 있습니다.",
  roleGoesTo: (name) => `${name} 님이 운영자가 됩니다.`,

  // An event
  event: "대회",
  roundRobin: "대회",
  whatAnEventIs:
    "라운드 없이 모두가 서로 한 번씩 둡니다. 오늘 하루, 정한 시간 동안, 또는 몇 주에 걸쳐서.",
  startEvent: "대회 열기",
  everyoneMeets: "서로 한 번씩 둡니다. 늦게 오거나 쉬거나 먼저 가도 됩니다.",
  kinds: { tonight: "오늘 모임", timed: "시간제 대회", league: "리그" },
  kindDetails: {
    tonight: "끝낼 때까지 실시간으로 둡니다.",
    timed: "수업처럼 정한 시간 동안 두고, 저절로 끝납니다.",
    league: "같은 시간에 접속하기 어려운 사람들이 느린 대국으로 둡니다.",
  },
  minutes: "대회 시간 (분)",
  timeForMove: "한 수에 주어지는 시간",
  eventName: "대회 이름 (선택)",
  start: "시작",
  eventStarted: "대회가 시작되었습니다.",
  endEvent: "대회 끝내기",
  endEventQuestion: "대회를 끝낼까요?",
  endEventDetail: "새 대국은 더 정해지지 않습니다. 진행 중인 대국은 성적에 들어갑니다.",
  readiness: {
    notReady: ["준비를 누르면 대국이 저절로 열립니다. 첫 수는 1분 안에 두세요.", "준비"],
    ready: ["준비되었습니다. 상대를 기다리는 중…", "쉬기"],
    notInLeague: [
      `한 번 참가하면 대국이 저절로 생깁니다. 한 번에 ${LEAGUE_GAMES_AT_ONCE}판까지입니다.`,
      "리그 참가",
    ],
    inLeague: ["리그에 참가 중입니다. 새 대국은 저절로 생깁니다.", "쉬기"],
    paused: ["쉬는 중이라 새 대국이 생기지 않습니다. 두던 대국은 계속됩니다.", "돌아오기"],
    missed: [
      "첫 수를 놓쳤거나 대국을 취소해서, 돌아올 때까지 새 대국이 생기지 않습니다.",
      "돌아오기",
    ],
  },
  gameUnderWay: "내 대국이 진행 중입니다.",
  yetToPlay: (all) => `남은 상대 (${all}명):`,
  metEveryone: "지금까지 참가한 모든 사람과 두었습니다.",
  allMet: "모두가 서로 한 번씩 두었습니다.",
  winners: (names) => `${names.join(", ")} 님 ${names.length === 1 ? "우승" : "공동 우승"}`,
  manyWinners: (all) => `${all}명 공동 우승`,
  noResults: "결과 없이 끝났습니다",
  lastGames: "마지막 대국이 진행 중입니다",
  downloadCsv: "결과 CSV",
  projector: "프로젝터 화면",

  // The cross-table
  table: "순위표",
  crossTable: "순위표",
  showCells: "대국별 결과 보기",
  columns: { name: "이름", points: "승점", games: "대국", tieBreak: "SB" },
  tieBreaks:
    "승점이 같으면 존네보른-베르거 점수(SB: 이긴 상대의 승점과 비긴 상대의 승점 절반을 더한 값), 그다음 승수로 순위를 가립니다.",
  cell: (name, other, score) => `${name} 대 ${other}: ${score}`,

  // Games
  liveGames: "진행 중인 대국",
  liveCount: (games) => `대국 ${games}판 진행 중`,
  noLiveGames: "지금은 진행 중인 대국이 없습니다.",
  allGames: (all) => `${all}판 모두 보기`,
  leagueGames: "리그 대국",
  youInGame: "나",
  turnOf: (name) => `${name} 님 차례`,
  decide: "판정",
  changeResult: "결과 바꾸기",
  against: "상대",
  changeHow: "순위표가 바뀌고, 모든 회원에게 알립니다.",
  presentResult: "지금의 결과",
  decideHow: "멈춰 버린 대국에 쓰세요. 대국이 바로 끝나고, 모든 회원에게 알립니다.",
  winFor: (name) => `${name} 님 승리`,
  voidGame: "무효로 하고 나중에 다시 두기",
  pastEvents: "지난 대회",
  pastGames: "지난 대국",
  older: "이전 대국 더 보기",

  // The home page
  yourClubs: "내 클럽",
  nobodyElse: "접속한 다른 회원이 없습니다",
  eventRunning: "대회 진행 중",
};

export const words = wordsOf({ en, ko });

/** 2.5 is "2½", as on a cross-table on paper. */
export function points(score: number): string {
  const whole = Math.floor(score);
  return score === whole ? `${whole}` : `${whole || ""}½`;
}
