// What the screens of a club say, in Korean. A name is followed by 님, which fixes the particle.
import type { ClubWords } from "./en";

export const ko: ClubWords = {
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
