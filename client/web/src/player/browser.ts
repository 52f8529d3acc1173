// What the user agent string says about this browser.

type Names = readonly (readonly [name: string, sign: RegExp])[];

/** Apps with a browser of their own, whose storage the phone's usual browser does not share. */
const CHAT_APPS: Names = [
  ["KakaoTalk", /KAKAOTALK/i],
  ["LINE", /\bLine\//],
  ["Instagram", /Instagram/],
  ["Facebook", /FBAN|FBAV|FB_IAB/],
  ["WeChat", /MicroMessenger/],
  ["NAVER", /NAVER\(inapp/],
  ["Snapchat", /Snapchat/],
  ["WebView", /; wv\)/],
];

// In both lists the order matters, since each names those that it descends from.
const BROWSERS: Names = [
  ["Edge", /Edg(e|A|iOS)?\//],
  ["Samsung Internet", /SamsungBrowser/],
  ["Whale", /Whale/],
  ["Opera", /OPR\//],
  ["Firefox", /Firefox|FxiOS/],
  ["Chrome", /Chrome|CriOS/],
  ["Safari", /Safari/],
];
const SYSTEMS: Names = [
  ["Android", /Android/],
  ["iPhone", /iPhone/],
  ["iPad", /iPad/],
  ["ChromeOS", /CrOS/],
  ["Windows", /Windows/],
  ["Mac", /Macintosh/],
  ["Linux", /Linux/],
];

const nameIn = (names: Names) => names.find(([, sign]) => sign.test(navigator.userAgent))?.[0];

export const chatApp = nameIn(CHAT_APPS);

/** Such as "Firefox, Android", which reads the same in every language. */
export function deviceLabel(): string {
  return [chatApp ?? nameIn(BROWSERS), nameIn(SYSTEMS)].filter(Boolean).join(", ");
}
