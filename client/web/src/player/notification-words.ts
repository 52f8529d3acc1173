// What the page says about notifications.
import { wordsOf } from "../text";

export const words = wordsOf({
  en: {
    title: "Notifications",
    offer: "Tell me when it is my turn",
    purpose:
      "Hear of your turn, a challenge, a deadline or a result while you are away from the game.",
    pushIsOn: "Notifications are on for this browser.",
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
      refused: "This server’s host has not allowed this browser’s notification service.",
    },
    ntfyPurpose: "The free ntfy app can show them instead.",
    useNtfy: "Use ntfy",
    ntfyHow:
      "Subscribe to this topic in the ntfy app, or open it in a browser. Anyone who has the link " +
      "can read your notifications.",
    ntfyTopic: "ntfy topic",
    openNtfy: "Open the topic",
    stopNtfy: "Stop using ntfy",
    test: "Send a test",
    testSent: "A test is on its way.",
  },
  ko: {
    title: "알림",
    offer: "내 차례가 되면 알림 받기",
    purpose: "대국을 보고 있지 않을 때 내 차례, 대국 신청, 마감, 결과를 알려 드립니다.",
    pushIsOn: "이 브라우저에서 알림을 받고 있습니다.",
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
      refused: "서버 운영자가 이 브라우저의 알림 서비스를 허용하지 않았습니다.",
    },
    ntfyPurpose: "대신 무료 앱 ntfy로 받을 수 있습니다.",
    useNtfy: "ntfy로 받기",
    ntfyHow:
      "ntfy 앱에서 이 주제를 구독하거나 브라우저에서 여세요. 링크를 아는 사람은 누구나 내 알림을 " +
      "볼 수 있습니다.",
    ntfyTopic: "ntfy 주제",
    openNtfy: "주제 열기",
    stopNtfy: "ntfy 그만 쓰기",
    test: "시험 알림 보내기",
    testSent: "시험 알림을 보내는 중입니다.",
  },
});
