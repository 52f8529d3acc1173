// The words of the host's page, which are fetched with it.
import { language } from "../app/settings";
import { counted, wordsOf } from "../text/words";

const en = {
  title: "Your server",
  needsLink: "This page is for the host",
  linkIsDead: "This host link is wrong, or has been replaced",
  whereIsLink: "To get the link, run this where the server runs:",
  address: "The address that friends get",
  disk: "Disk used",
  diskDetail: (database: string, free: string) =>
    `Database ${database} · ${unbroken(`${free} free`)}`,
  connections: "Connections",
  tabs: { rooms: "Rooms", games: "Games", players: "Players", clubs: "Clubs", data: "Data" },

  search: "Search",
  searchBy: {
    rooms: "Name or room code",
    games: "Name, room code or ID",
    players: "Name or ID",
    clubs: "Name, code or organiser",
  },
  none: {
    rooms: "No rooms yet.",
    games: "No games yet.",
    players: "No players yet.",
    clubs: "No clubs yet.",
  },
  noMatch: "Nothing matches.",
  refresh: "Refresh",
  showMore: "Show more",
  manage: "Manage",
  delete: "Delete",
  deleting: "Deleting…",
  deleted: "Deleted.",
  deleteNamed: (name: string) => `Delete ${name}?`,
  forGood: "This cannot be undone.",

  room: (code: string) => `Room ${code}`,
  itsGames: "Its games",
  closeRoom: "Close room",
  closeRoomQuestion: (code: string) => `Close room ${code}?`,
  closeRoomDetail: "All its games and its chat are deleted. Its players and spectators are told.",
  noLines: "There are no lines.",
  deleteLine: "Delete this line?",

  unnamed: "No name yet",
  devices: counted("device"),
  name: "Name",
  rename: "Rename",
  renamed: "Renamed.",
  linkBack: "Link back to their games",
  linkBackDetail: (name: string) =>
    `Whoever opens this becomes ${name}, with their games and clubs. It works once, for ten minutes.`,
  deletePlayer: "Delete player",
  deletePlayerDetail:
    "Their name, chat lines and memberships are deleted, and their devices are signed out. Their opponents keep the games, as played against “Guest”.",

  members: counted("member"),
  organiser: "organiser",
  makeOrganiser: "Make organiser",
  openAs: (name: string) => `Open as ${name}`,
  becomeQuestion: (name: string) => `Are you ${name}?`,
  becomeDetail: (here: string, name: string) =>
    `This browser plays as ${here}. That player becomes part of ${name} for good, with all their games and devices.`,
  become: "Yes, that is me",
  deleteClub: "Delete club",
  deleteClubDetail:
    "Its link, chat and events are deleted, and its members are told. They keep their games.",

  backup: "Backup",
  backupDetail:
    "One file with every game, player and club. It is safe to take while people play. Keep it private.",
  downloadBackup: "Download a backup",
  preparing: "Preparing…",
  purge: "Delete all before a date",
  purgeQuestion: (day: string) => `Delete all before ${day}?`,
  purgeDetail:
    "Games, invites, chat and finished events from before that day are deleted, and so are players who then have no game and no club. Games in play and clubs stay.",
  gamesDeleted: (count: number) => `${counted("game")(count)} deleted.`,
  yourLink: "Your host link",
  yourLinkDetail:
    "Whoever has it can do all of this, and this browser remembers it. To make a new one and end the old, run:",
  forgetLink: "Forget it in this browser",
};

const ko: typeof en = {
  title: "내 서버",
  needsLink: "서버 관리자용 페이지입니다",
  linkIsDead: "관리 링크가 잘못되었거나 바뀌었습니다",
  whereIsLink: "링크를 받으려면 서버가 있는 컴퓨터에서 다음을 실행하세요.",
  address: "친구에게 보이는 주소",
  disk: "디스크 사용량",
  diskDetail: (database, free) => `데이터베이스 ${database} · 여유 ${free}`,
  connections: "연결 수",
  tabs: { rooms: "방", games: "대국", players: "플레이어", clubs: "클럽", data: "데이터" },

  search: "검색",
  searchBy: {
    rooms: "이름, 방 코드",
    games: "이름, 방 코드, ID",
    players: "이름, ID",
    clubs: "이름, 코드, 운영자",
  },
  none: {
    rooms: "아직 방이 없습니다.",
    games: "아직 대국이 없습니다.",
    players: "아직 플레이어가 없습니다.",
    clubs: "아직 클럽이 없습니다.",
  },
  noMatch: "검색 결과가 없습니다.",
  refresh: "새로 고침",
  showMore: "더 보기",
  manage: "관리",
  delete: "삭제",
  deleting: "삭제 중…",
  deleted: "삭제했습니다.",
  deleteNamed: (name) => `${name}: 삭제할까요?`,
  forGood: "되돌릴 수 없습니다.",

  room: (code) => `방 ${code}`,
  itsGames: "이 방의 대국",
  closeRoom: "방 닫기",
  closeRoomQuestion: (code) => `${code} 방을 닫을까요?`,
  closeRoomDetail: "이 방의 대국과 채팅이 모두 삭제되고, 대국자와 관전자에게 알립니다.",
  noLines: "채팅이 없습니다.",
  deleteLine: "이 메시지를 삭제할까요?",

  unnamed: "이름 없음",
  devices: (count) => `기기 ${count}대`,
  name: "이름",
  rename: "이름 바꾸기",
  renamed: "이름을 바꿨습니다.",
  linkBack: "대국 복구 링크",
  linkBackDetail: (name) =>
    `이 링크를 여는 사람은 ${name} 님의 대국과 클럽을 이어받습니다. 10분 안에 한 번만 쓸 수 있습니다.`,
  deletePlayer: "플레이어 삭제",
  deletePlayerDetail:
    "이름, 채팅, 클럽 가입 정보가 삭제되고 모든 기기에서 로그아웃됩니다. 상대에게는 “Guest”와 둔 대국으로 남습니다.",

  members: (count) => `회원 ${count}명`,
  organiser: "운영자",
  makeOrganiser: "운영자로 지정",
  openAs: (name) => `${name} 님으로 열기`,
  becomeQuestion: (name) => `${name} 님 본인인가요?`,
  becomeDetail: (here, name) =>
    `이 브라우저는 ${here} 님으로 쓰고 있습니다. 그 대국과 기기가 모두 ${name} 님에게 합쳐지며, 되돌릴 수 없습니다.`,
  become: "네, 본인입니다",
  deleteClub: "클럽 삭제",
  deleteClubDetail: "링크, 채팅, 대회 기록이 삭제되고 회원에게 알립니다. 각자의 대국은 남습니다.",

  backup: "백업",
  backupDetail:
    "모든 대국, 플레이어, 클럽을 파일 하나에 담습니다. 대국 중에 받아도 안전합니다. 다른 사람에게 주지 마세요.",
  downloadBackup: "백업 내려받기",
  preparing: "준비 중…",
  purge: "특정 날짜 이전 기록 삭제",
  purgeQuestion: (day) => `${day} 이전 기록을 모두 삭제할까요?`,
  purgeDetail:
    "그날 이전의 대국, 초대, 채팅, 끝난 대회와, 대국도 클럽도 남지 않은 플레이어를 삭제합니다. 진행 중인 대국과 클럽은 남습니다.",
  gamesDeleted: (count) => `대국 ${count}개를 삭제했습니다.`,
  yourLink: "관리 링크",
  yourLinkDetail:
    "링크를 가진 사람은 누구나 이 페이지를 쓸 수 있고, 이 브라우저는 링크를 기억합니다. 새 링크로 바꾸려면 다음을 실행하세요.",
  forgetLink: "이 브라우저에서 지우기",
};

export const words = wordsOf({ en, ko });

/** Keeps a phrase on one line. */
export const unbroken = (text: string) => text.replaceAll(" ", "\u00a0");

export function dateOf(time: number): string {
  return new Date(time).toLocaleString(language.value, { dateStyle: "medium", timeStyle: "short" });
}

export function sizeOf(bytes: number): string {
  const units = ["kB", "MB", "GB", "TB"];
  const power = Math.max(
    units.findLastIndex((_, index) => bytes >= 1000 ** (index + 1)),
    0,
  );
  return `${Number((bytes / 1000 ** (power + 1)).toPrecision(3))} ${units[power] ?? ""}`;
}
