// The words of the host's page, which are fetched with it.
import { language } from "../app/settings";
import type { HostClubDeleted } from "../net/protocol";
import { counted, wordsOf } from "../text/words";

const en = {
  title: "Your server",
  needsLink: "This page is for the host",
  linkIsDead: "This host link is wrong, or has been replaced",
  whereIsLink: "To get the link, run this where the server runs:",

  fine: "Fine",
  needsCare: "Needs attention",
  address: {
    name: "Address",
    lasts: "Friends get this address, and it lasts.",
    changes: "The address may change, and at a new one everyone is a stranger.",
    cure: "For one that lasts, run this with your own domain, or with --tailscale if you have none:",
  },
  notices: {
    name: "Notifications",
    on: "They are on.",
    off: "They are off, so nobody who is away hears of their turn.",
    turnOn: "Start the server with --notify.",
    failed: (date: string, why: string) => `The last failure was on ${date}: “${why}”.`,
    cure: "Check that the server can reach the internet, and send a test from “Name and devices”.",
  },
  backups: {
    name: "Backups",
    off: "None are taken.",
    turnOn: "Start the server without --backups 0.",
    noneYet: "The first is taken once there is a game, and then one a day.",
    last: (date: string, count: number, days: number) =>
      `The last was on ${date}. The server holds ${counted("backup")(count)}, and keeps each for ${counted("day")(days)}.`,
    failed: (date: string, why: string) => `The try on ${date} failed: “${why}”.`,
    cure: "Make room for it, or give --backup-dir a folder on another disk.",
  },
  disk: {
    name: "Disk",
    space: (free: string, used: string, database: string) =>
      `${free} free. Kono uses ${used}, of which the database is ${database}.`,
    cure: "It is so full that new rooms and chat are refused. Make room, or delete old games under Data.",
  },
  version: {
    name: "Version",
    running: (version: string, connections: number) =>
      `Kono ${version}, with ${counted("connection")(connections)}.`,
  },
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
  deleted: "Deleted",
  deleteNamed: (name: string) => `Delete ${name}?`,
  forGood: "This cannot be undone.",
  leavesBackupsWithin: (days: number) =>
    `What you delete is gone from the automatic backups within ${counted("day")(days)}.`,
  staysInBackups: "What you delete stays in the automatic backups that were taken before.",
  eraseBackups: "Erase the old backups now",
  eraseBackupsDetail:
    "To be rid of it now, replace them all with a fresh one. Copies that you made yourself still have it.",
  backupsErased: "The old backups are erased.",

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
  deleteClubAndGames: "Delete club, games and members",
  deleteClubAndGamesQuestion: (name: string) => `Delete ${name}, its games and its members?`,
  deleteClubAndGamesDetail:
    "For a class that is over. Its link, chat, events and games are deleted, and so is each member who has no other game, chat or club.",
  clubDeleted: ({ games, players, players_kept }: HostClubDeleted) =>
    `The club is gone, with ${counted("game")(games)} and ${counted("member")(players)}. ` +
    `Kept for their other games, chat or clubs: ${counted("member")(players_kept)}.`,

  backup: "Backup",
  backupDetail:
    "One file with every game, player and club. It is safe to take while people play. Keep it private.",
  downloadBackup: "Download a backup",
  preparing: "Preparing…",
  purge: "Delete all before a date",
  purgeQuestion: (day: string) => `Delete all before ${day}?`,
  purgeDetail:
    "Games, invites, chat and finished events whose last activity was before that day are deleted, and so are players who then have no game and no club. Games in play and clubs stay.",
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

  fine: "정상",
  needsCare: "확인 필요",
  address: {
    name: "주소",
    lasts: "친구에게 보이는 주소이며, 바뀌지 않습니다.",
    changes: "주소가 바뀔 수 있고, 새 주소에서는 모두가 처음 온 사람이 됩니다.",
    cure: "바뀌지 않는 주소를 쓰려면 내 도메인으로 다음을 실행하세요. 도메인이 없으면 --tailscale 옵션을 쓰세요.",
  },
  notices: {
    name: "알림",
    on: "켜져 있습니다.",
    off: "꺼져 있어, 자리를 비운 사람은 자기 차례를 알 수 없습니다.",
    turnOn: "--notify 옵션으로 서버를 시작하세요.",
    failed: (date, why) => `마지막 실패(${date}): “${why}”.`,
    cure: "서버가 인터넷에 연결되는지 확인하고, ‘이름과 기기’에서 시험 알림을 보내 보세요.",
  },
  backups: {
    name: "백업",
    off: "자동 백업이 꺼져 있습니다.",
    turnOn: "--backups 0 옵션 없이 서버를 시작하세요.",
    noneYet: "첫 대국이 생기면 백업하고, 그 뒤로는 하루에 한 번 합니다.",
    last: (date, count, days) =>
      `마지막 백업: ${date}. ${count}개가 있고, ${days}일까지 보관합니다.`,
    failed: (date, why) => `백업 실패(${date}): “${why}”.`,
    cure: "공간을 비우거나, --backup-dir 옵션으로 다른 디스크의 폴더를 지정하세요.",
  },
  disk: {
    name: "디스크",
    space: (free, used, database) =>
      `여유 ${free}. Kono 사용량 ${used}, 그중 데이터베이스 ${database}.`,
    cure: "디스크가 거의 차서 새 방과 채팅을 받지 않습니다. 공간을 비우거나 ‘데이터’에서 오래된 대국을 삭제하세요.",
  },
  version: {
    name: "버전",
    running: (version, connections) => `Kono ${version}, 연결 ${connections}개.`,
  },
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
  deleted: "삭제했습니다",
  deleteNamed: (name) => `${name}: 삭제할까요?`,
  forGood: "되돌릴 수 없습니다.",
  leavesBackupsWithin: (days) => `삭제한 내용은 ${days}일 안에 자동 백업에서도 사라집니다.`,
  staysInBackups: "삭제한 내용은 전에 만든 자동 백업에 남습니다.",
  eraseBackups: "이전 백업 지금 지우기",
  eraseBackupsDetail:
    "지금 없애려면 이전 백업을 모두 새 백업 하나로 바꾸세요. 직접 만든 사본에는 그대로 남습니다.",
  backupsErased: "이전 백업을 지웠습니다.",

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
  deleteClubAndGames: "클럽, 대국, 회원 삭제",
  deleteClubAndGamesQuestion: (name) => `${name} 클럽을 대국, 회원과 함께 삭제할까요?`,
  deleteClubAndGamesDetail:
    "끝난 수업에 쓰세요. 링크, 채팅, 대회, 대국과 함께, 다른 대국이나 채팅, 클럽이 없는 회원도 삭제됩니다.",
  clubDeleted: ({ games, players, players_kept }) =>
    `클럽과 함께 대국 ${games}개, 회원 ${players}명을 삭제했습니다. ` +
    `다른 대국이나 채팅, 클럽이 있어 남은 회원은 ${players_kept}명입니다.`,

  backup: "백업",
  backupDetail:
    "모든 대국, 플레이어, 클럽을 파일 하나에 담습니다. 대국 중에 받아도 안전합니다. 다른 사람에게 주지 마세요.",
  downloadBackup: "백업 내려받기",
  preparing: "준비 중…",
  purge: "특정 날짜 이전 기록 삭제",
  purgeQuestion: (day) => `${day} 이전 기록을 모두 삭제할까요?`,
  purgeDetail:
    "마지막 활동이 그날 이전인 대국, 초대, 채팅, 끝난 대회와, 대국도 클럽도 남지 않은 플레이어를 삭제합니다. 진행 중인 대국과 클럽은 남습니다.",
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
  return unbroken(`${Number((bytes / 1000 ** (power + 1)).toPrecision(3))} ${units[power] ?? ""}`);
}
