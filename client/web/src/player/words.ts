// The words of /games, /me and /link, which are loaded with them.
import { wordsOf } from "../text";

const en = {
  scores: "Scores",
  scoreColumns: ["Opponent", "Won", "Drawn", "Lost"],
  olderGames: "Older games",
  latestGames: "Latest games",

  devices: "Your devices",
  devicesHow: "There is no account or password. Link a phone or a console, and it has your games.",
  leaveChatApp: "Link your own browser as another device, and it has your games.",
  thisDevice: "This device",
  unknownDevice: "Unnamed device",
  added: (date: string) => `added ${date}`,
  signOut: "Sign out",
  signOutQuestion: (device: string) => `Sign out ${device}?`,
  signOutDetail: "It loses your games, its seat links stop working, and its notifications end.",
  sharedComputer: "On a shared computer, sign this device out before you go.",
  leaveQuestion: "Leave this device clean?",
  leaveDetail: "This browser forgets your name, games and clubs. Your other devices keep them.",
  onlyDevice: "This is your only device. To keep your games, link another one first.",

  linkDevice: "Link another device",
  haveCode: "I have a code",
  linkHow: "Open this link on your other device, or scan it. You then confirm on both.",
  linkFromChatApp:
    "Copy this link and open it in your own browser. Confirm there, then come back and confirm here.",
  typeCodeAt: (address: string) => `Or type this code at ${address}`,
  linkIsPrivate: "It works once, for ten minutes. Do not give it to anyone else.",
  linkThisDevice: "Link this device",
  whereIsCode:
    "On the device that has your games, open Settings, then “Name and devices”, then “Link another device”.",
  code: "Code",
  unnamed: "New player",
  addDevice: {
    title: (name: string) => `Let that device play as ${name}?`,
    detail: (name: string) =>
      `It can then do all that ${name} can, and its games come along. If someone else asked you for the code, cancel.`,
  },
  becomePlayer: {
    title: (name: string) => `Become ${name} on this device?`,
    detail: (name: string) =>
      `The games played here go to ${name} for good. If someone else sent you the link, cancel.`,
  },
  bothAreMine: "Both are mine",
  confirmThere: "Now confirm on the other device.",
};

const ko: typeof en = {
  scores: "상대 전적",
  scoreColumns: ["상대", "승", "무", "패"],
  olderGames: "이전 대국",
  latestGames: "최근 대국",

  devices: "내 기기",
  devicesHow: "계정도 비밀번호도 없습니다. 휴대폰이나 콘솔을 연결하면 내 대국이 그대로 보입니다.",
  leaveChatApp: "평소 쓰는 브라우저를 다른 기기로 연결하면 내 대국이 그대로 보입니다.",
  thisDevice: "이 기기",
  unknownDevice: "이름 없는 기기",
  added: (date) => `${date} 추가`,
  signOut: "로그아웃",
  signOutQuestion: (device) => `${device} 기기를 로그아웃할까요?`,
  signOutDetail: "그 기기에서는 내 대국을 볼 수 없게 되고, 자리 링크와 알림도 끊깁니다.",
  sharedComputer: "공용 컴퓨터에서는 자리를 뜨기 전에 이 기기를 로그아웃하세요.",
  leaveQuestion: "이 기기에서 내 정보를 지울까요?",
  leaveDetail: "이 브라우저에서 이름, 대국, 클럽이 지워집니다. 다른 기기에는 그대로 남습니다.",
  onlyDevice: "하나뿐인 기기입니다. 대국을 남기려면 먼저 다른 기기를 연결하세요.",

  linkDevice: "다른 기기 연결",
  haveCode: "코드 입력",
  linkHow: "다른 기기에서 이 링크를 열거나 QR 코드를 찍은 뒤, 양쪽에서 확인하세요.",
  linkFromChatApp:
    "이 링크를 복사해 평소 쓰는 브라우저에서 여세요. 거기에서 확인한 뒤 여기로 돌아와 한 번 더 확인하세요.",
  typeCodeAt: (address) => `또는 ${address} 에서 이 코드를 입력하세요`,
  linkIsPrivate: "10분 안에 한 번만 쓸 수 있습니다. 다른 사람에게 주지 마세요.",
  linkThisDevice: "이 기기 연결",
  whereIsCode: "내 대국이 있는 기기에서 설정, ‘이름과 기기’, ‘다른 기기 연결’을 차례로 누르세요.",
  code: "코드",
  unnamed: "새 대국자",
  addDevice: {
    title: (name) => `그 기기를 ${name} 님의 기기로 추가할까요?`,
    detail: (name) =>
      `그 기기는 ${name} 님이 하는 일을 모두 할 수 있게 되고, 거기에서 둔 대국도 합쳐집니다. 다른 사람이 코드를 달라고 했다면 취소하세요.`,
  },
  becomePlayer: {
    title: (name) => `이 기기를 ${name} 님의 기기로 쓸까요?`,
    detail: (name) =>
      `여기에서 둔 대국은 ${name} 님에게 넘어가며 되돌릴 수 없습니다. 다른 사람이 보낸 링크라면 취소하세요.`,
  },
  bothAreMine: "둘 다 내 기기입니다",
  confirmThere: "이제 다른 기기에서 확인하세요.",
};

export const w = wordsOf({ en, ko });
