// The words of /games, /me, /link and notifications, which are fetched with them.
import { wordsOf } from "../text/words";

const en = {
  scores: "Scores",
  scoreColumns: ["Opponent", "Won", "Drawn", "Lost"],
  earlierGames: "Earlier games",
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
  returnByHost: {
    title: (name: string) => `Are you ${name}?`,
    detail: (name: string) =>
      `The host made this link for ${name}. It gives this device their games and clubs, and the games played here go to ${name} for good.`,
  },
  thatIsMe: "Yes, that is me",
  bothAreMine: "Both are mine",
  confirmThere: "Now confirm on the other device.",

  wayBack: {
    question: "Do you still have the device or browser that you played on?",
    haveIt: "Yes, link the two",
    lostIt: "No, I cannot use it",
    byOpponent:
      "If this is your game with a friend, ask them to press More, then “New link for your opponent”.",
    byClub: "If you are in a club, open its link and press “Been here before?” there.",
    byHost: "To get all your games and clubs back, ask the host, who runs this server, for a link.",
  },

  notifications: {
    title: "Notifications",
    offer: "Tell me when it is my turn",
    purpose:
      "Hear of your turn, a challenge, a deadline or a result while you are away from the game.",
    pushIsOn: "Notifications are on for this browser.",
    pushIsOnElsewhere: "Notifications are on for this device, in its home-screen app.",
    turnOn: "Turn on notifications",
    turnOff: "Turn off",
    obstacles: {
      insecure: "A browser shows notifications only for https addresses, and this one is http.",
      homeScreen:
        "On an iPhone or iPad, tap Share, then Add to Home Screen, and turn notifications on in " +
        "there. If your games are missing in there, link it as another device.",
      unsupported: "This browser cannot show notifications.",
      blocked: "This browser did not allow notifications. Its settings for this site can.",
      failed: "This browser could not reach its notification service. Private windows never can.",
    },
    ntfyPurpose: "The free ntfy app can show them instead.",
    useNtfy: "Use ntfy",
    ntfyHow:
      "Subscribe to this topic in the ntfy app, or open it in a browser. Anyone who has the link " +
      "can read your notifications.",
    ntfyTopic: "ntfy topic",
    openNtfyApp: "Open it in the ntfy app",
    openNtfy: "Open it in a browser",
    stopNtfy: "Stop using ntfy",
    test: "Send a test",
    testing: "Sending a test…",
    services: { push: "This browser’s notification service", ntfy: "The ntfy server" },
    testAccepted: (service: string) =>
      `${service} has taken the test. It should appear in a moment.`,
    testRefused: (service: string, status: number) =>
      `${service} refused the test (HTTP ${status}).`,
    testUnanswered: (service: string) => `${service} could not be reached.`,
  },
};

const ko: typeof en = {
  scores: "상대 전적",
  scoreColumns: ["상대", "승", "무", "패"],
  earlierGames: "지난 대국",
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
  returnByHost: {
    title: (name) => `${name} 님 본인인가요?`,
    detail: (name) =>
      `서버 관리자가 ${name} 님을 위해 만든 링크입니다. 이 기기에서 그 대국과 클럽을 되찾고, 여기서 둔 대국은 ${name} 님에게 합쳐집니다. 되돌릴 수 없습니다.`,
  },
  thatIsMe: "네, 본인입니다",
  bothAreMine: "둘 다 내 기기입니다",
  confirmThere: "이제 다른 기기에서 확인하세요.",

  wayBack: {
    question: "전에 쓰던 기기나 브라우저를 지금도 쓸 수 있나요?",
    haveIt: "네, 두 기기를 연결할게요",
    lostIt: "아니요, 쓸 수 없어요",
    byOpponent:
      "친구와 두던 대국이라면, 친구에게 ‘더 보기’에서 ‘상대에게 줄 새 링크’ 항목을 눌러 달라고 하세요.",
    byClub: "클럽 회원이라면 클럽 링크를 열고 거기서 ‘전에 온 적이 있나요?’를 누르세요.",
    byHost: "모든 대국과 클럽을 되찾으려면 서버 관리자에게 복구 링크를 요청하세요.",
  },

  notifications: {
    title: "알림",
    offer: "내 차례가 되면 알림 받기",
    purpose: "대국을 보고 있지 않을 때 내 차례, 대국 신청, 마감, 결과를 알려 드립니다.",
    pushIsOn: "이 브라우저에서 알림을 받고 있습니다.",
    pushIsOnElsewhere: "이 기기의 홈 화면 앱에서 알림을 받고 있습니다.",
    turnOn: "알림 켜기",
    turnOff: "끄기",
    obstacles: {
      insecure: "브라우저 알림은 https 주소에서만 되는데, 이 주소는 http입니다.",
      homeScreen:
        "iPhone이나 iPad에서는 공유, 홈 화면에 추가를 차례로 누른 뒤 그 앱에서 알림을 켜세요. " +
        "그 앱에 내 대국이 없으면 다른 기기로 연결하세요.",
      unsupported: "이 브라우저는 알림을 지원하지 않습니다.",
      blocked: "브라우저가 알림을 허용하지 않았습니다. 사이트 설정에서 허용할 수 있습니다.",
      failed: "브라우저가 알림 서비스에 연결하지 못했습니다. 시크릿 창에서는 쓸 수 없습니다.",
    },
    ntfyPurpose: "대신 무료 앱 ntfy로 받을 수 있습니다.",
    useNtfy: "ntfy로 받기",
    ntfyHow:
      "ntfy 앱에서 이 주제를 구독하거나 브라우저에서 여세요. 링크를 아는 사람은 누구나 내 알림을 " +
      "볼 수 있습니다.",
    ntfyTopic: "ntfy 주제",
    openNtfyApp: "ntfy 앱에서 열기",
    openNtfy: "브라우저에서 열기",
    stopNtfy: "ntfy 그만 쓰기",
    test: "시험 알림 보내기",
    testing: "시험 알림을 보내는 중…",
    services: { push: "이 브라우저의 알림 서비스", ntfy: "ntfy 서버" },
    testAccepted: (service) => `${service}에서 시험 알림을 받았습니다. 곧 표시됩니다.`,
    testRefused: (service, status) => `${service}에서 시험 알림을 거부했습니다(HTTP ${status}).`,
    testUnanswered: (service) => `${service}에 연결하지 못했습니다.`,
  },
};

export const words = wordsOf({ en, ko });
