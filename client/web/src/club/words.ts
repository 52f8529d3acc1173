// The words of the club screens, which are fetched with them.
import { counted, wordsOf } from "../text/words";

const en = {
  // Making one, and coming in
  whatAClubIs:
    "One permanent, private link for your group: see who is here, challenge each other, and play a round robin that keeps its own table.",
  clubName: "Name of the club",
  createClub: "Create club",
  invitedToClub: "You are invited to a club",
  nameIsShown: "Its members will see this name.",
  noSuchClub: "This link leads to no club",
  noSuchClubDetail:
    "It may be mistyped, or the club may have a new link or be deleted. Ask a member for theirs.",
  cannotJoin: "You cannot join this club",
  notAMember: "You are no longer in this club",
  mayBeOutdated: "Reconnecting… What you see may be out of date.",

  // The link
  invite: "Invite",
  inviteTitle: "Invite people",
  inviteHow: "Whoever opens this link becomes a member. It stays the same.",
  clubLink: "Link to the club",
  scanToJoin: "Scan to join",

  // Members
  members: "Members",
  hereCount: (online: number, all: number) => `${online} of ${all} here`,
  memberCount: (all: number) => counted("member")(all),
  you: "you",
  away: "away",
  organiser: "organiser",
  readyTag: "ready",
  playingTag: "playing",
  tapToChallenge: "Tap a name to challenge them.",
  challenge: (name: string) => `Challenge ${name}`,
  sendChallenge: "Send challenge",
  awayNote: "They are away, and will find the challenge when they come back.",

  // A member who comes back as a stranger
  beenHere: "Been here before, on another device?",
  claimTitle: "Pick your own name",
  claimHow:
    "Once an organiser confirms it, that member’s place and results in this club are yours again. Only members who are away are listed.",
  claimWaits: (name: string) => `An organiser has yet to confirm that you are ${name}.`,
  claimAsks: (newcomer: string, name: string) =>
    `The newcomer “${newcomer}” says that they are ${name}, and asks for that place and its results.`,
  claimRefused: "Your claim was not confirmed.",
  confirm: "Confirm",
  refuse: "Refuse",
  placeMoved: (name: string, organiser: string) =>
    `${name} is back on a new device, as ${organiser} has confirmed.`,

  // The organiser's tools
  thisClub: "This club",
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
  chatIsOff: "An organiser has turned the chat off.",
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
  event: "Round robin",
  whatAnEventIs:
    "Everyone meets everyone once. Players press Ready and are paired at once, so they can come late, pause or leave.",
  startEvent: "Start a round robin",
  start: "Start",
  eventStarted: "A round robin has started.",
  endEvent: "End the round robin",
  endEventQuestion: "End the round robin?",
  endEventDetail: "Nobody else is paired. Games that are under way still count.",
  ready: "Ready",
  pause: "Pause",
  pressReady: "Press Ready, and your game opens by itself. You then have a minute to move.",
  waitingForPairing: "You are ready. Waiting for an opponent…",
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
  crossTable: "Cross-table",
  columns: { rank: "Rank", name: "Player", points: "Points", games: "Games", tieBreak: "SB" },
  tieBreaks:
    "Ties are broken by Sonneborn-Berger (SB: the points of those you beat, and half the points of those you drew with), then by wins.",
  cell: (name: string, other: string, score: string) => `${name} against ${other}: ${score}`,

  // Games
  liveGames: "Live games",
  liveCount: (games: number) => counted("live game")(games),
  noLiveGames: "Nobody is playing just now.",
  allGames: (all: number) => `Show all ${all}`,
  decide: "Decide",
  decideHow: "For a game that is stuck. It ends at once.",
  winFor: (name: string) => `${name} wins`,
  voidGame: "Void it, so that they can meet again",
  pastEvents: "Past round robins",
  pastGames: "Past games",
  showTable: "Table",
  older: "Older games",

  // The home page
  yourClubs: "Your clubs",
  nobodyElse: "Nobody else is here",
  eventRunning: "Round robin under way",
};

const ko: typeof en = {
  // Making one, and coming in
  whatAClubIs:
    "우리끼리만 쓰는, 바뀌지 않는 링크입니다. 누가 와 있는지 보고, 대국을 신청하고, 순위표가 저절로 채워지는 리그전을 열 수 있습니다.",
  clubName: "클럽 이름",
  createClub: "클럽 만들기",
  invitedToClub: "클럽에 초대받았습니다",
  nameIsShown: "회원들에게 이 이름이 보입니다.",
  noSuchClub: "이 링크의 클럽이 없습니다",
  noSuchClubDetail:
    "링크가 잘못 입력되었거나 바뀌었거나, 클럽이 삭제되었을 수 있습니다. 회원에게 링크를 다시 받으세요.",
  cannotJoin: "이 클럽에 들어갈 수 없습니다",
  notAMember: "이제 이 클럽의 회원이 아닙니다",
  mayBeOutdated: "다시 연결하는 중… 화면이 최신이 아닐 수 있습니다.",

  // The link
  invite: "초대",
  inviteTitle: "클럽에 초대하기",
  inviteHow: "이 링크를 여는 사람은 회원이 됩니다. 링크는 계속 쓸 수 있습니다.",
  clubLink: "클럽 링크",
  scanToJoin: "스캔해서 참가하세요",

  // Members
  members: "회원",
  hereCount: (online, all) => `${all}명 중 ${online}명 접속`,
  memberCount: (all) => `회원 ${all}명`,
  you: "나",
  away: "접속 안 함",
  organiser: "운영자",
  readyTag: "준비",
  playingTag: "대국 중",
  tapToChallenge: "이름을 누르면 대국을 신청할 수 있습니다.",
  challenge: (name) => `${name} 님에게 대국 신청`,
  sendChallenge: "신청 보내기",
  awayNote: "지금은 접속해 있지 않습니다. 돌아오면 신청을 보게 됩니다.",

  // A member who comes back as a stranger
  beenHere: "다른 기기로 온 적이 있나요?",
  claimTitle: "내 이름 고르기",
  claimHow:
    "운영자가 확인하면 이 클럽에서의 자리와 성적을 되찾습니다. 접속해 있지 않은 회원만 보입니다.",
  claimWaits: (name) => `${name} 님이 맞는지 운영자의 확인을 기다리고 있습니다.`,
  claimAsks: (newcomer, name) =>
    `새로 온 ‘${newcomer}’ 님이 자신이 ${name} 님이라며 그 자리와 성적을 요청합니다.`,
  claimRefused: "요청이 받아들여지지 않았습니다.",
  confirm: "확인",
  refuse: "거절",
  placeMoved: (name, organiser) =>
    `${name} 님이 새 기기로 돌아왔습니다. ${organiser} 님이 확인했습니다.`,

  // The organiser's tools
  thisClub: "이 클럽",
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
  chatIsOff: "운영자가 채팅을 껐습니다.",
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
  event: "리그전",
  whatAnEventIs:
    "모두가 서로 한 번씩 둡니다. 준비를 누르면 바로 상대가 정해지므로 늦게 오거나 쉬거나 먼저 가도 됩니다.",
  startEvent: "리그전 열기",
  start: "시작",
  eventStarted: "리그전이 시작되었습니다.",
  endEvent: "리그전 끝내기",
  endEventQuestion: "리그전을 끝낼까요?",
  endEventDetail: "새 대국은 더 정해지지 않습니다. 진행 중인 대국은 성적에 들어갑니다.",
  ready: "준비",
  pause: "쉬기",
  pressReady: "준비를 누르면 대국이 저절로 열립니다. 첫 수는 1분 안에 두세요.",
  waitingForPairing: "준비되었습니다. 상대를 기다리는 중…",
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
  crossTable: "순위표",
  columns: { rank: "순위", name: "이름", points: "승점", games: "대국", tieBreak: "SB" },
  tieBreaks:
    "승점이 같으면 존네보른-베르거 점수(SB: 이긴 상대의 승점과 비긴 상대의 승점 절반을 더한 값), 그다음 승수로 순위를 가립니다.",
  cell: (name, other, score) => `${name} 대 ${other}: ${score}`,

  // Games
  liveGames: "진행 중인 대국",
  liveCount: (games) => `대국 ${games}판 진행 중`,
  noLiveGames: "지금은 진행 중인 대국이 없습니다.",
  allGames: (all) => `${all}판 모두 보기`,
  decide: "판정",
  decideHow: "멈춰 버린 대국에 쓰세요. 대국이 바로 끝납니다.",
  winFor: (name) => `${name} 님 승리`,
  voidGame: "무효로 하고 나중에 다시 두기",
  pastEvents: "지난 리그전",
  pastGames: "지난 대국",
  showTable: "순위표",
  older: "이전 대국 더 보기",

  // The home page
  yourClubs: "내 클럽",
  nobodyElse: "접속한 다른 회원이 없습니다",
  eventRunning: "리그전 진행 중",
};

export const words = wordsOf({ en, ko });

/** 2.5 is "2½", as on a cross-table on paper. */
export function points(score: number): string {
  const whole = Math.floor(score);
  return score === whole ? `${whole}` : `${whole || ""}½`;
}
