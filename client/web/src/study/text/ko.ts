// What the study screens say, in Korean. The note on particles in text/ko.ts applies.
import type { en } from "./en";

export const ko: typeof en = {
  // Review and analysis
  chart: "수마다 최선으로 두면 누가 이기는지 보여 주는 그래프",
  turningPoints: "승부처",
  noMistakes: "양쪽 모두 판 위에서 승리나 무승부를 놓치지 않았습니다.",
  threwWin: "승리를 놓친 수",
  threwDraw: "무승부를 놓친 수",
  betterWas: (best) => `더 좋은 수: ${best}`,
  unfinished: "아직 끝나지 않은 대국입니다",
  reviewLater: "대국이 끝나면 여기에서 복기할 수 있습니다.",
  analyse: "분석",
  share: "공유",
  shareGame: "이 대국의 영구 링크입니다.",
  shareLine: "이 판과 수순의 링크",
  position: "국면",
  candidates: "둘 수 있는 수",
  worth: { win: (count) => `${count}수 승`, loss: (count) => `${count}수 패` },
  winsIn: (side, count) => `${side}이 ${count}수 만에 이깁니다`,
  drawnWithBestPlay: "최선으로 두면 무승부",
  setUp: "배치",
  setUpTitle: "국면 만들기",
  setUpHow: "아무 돌이나 표시된 점으로 옮기세요. 나머지 점에는 대각선으로 갈 수 없습니다.",
  sideToMove: "둘 차례",
  reset: "초기화",
  openTitle: "국면이나 기보 열기",
  pasteHere: "국면이나 기보를 붙여 넣으세요",
  chooseFile: "파일 선택",
  playFromHere: "여기서 두기",

  // Puzzles
  puzzleLevel: (level, top) => `${top}단계 중 ${level}단계`,
  winIn: (side, count) => `${side} 차례, ${count}수 만에 이기세요`,
  findTheMove: "가장 빨리 이기는 수는 하나뿐입니다.",
  keepGoing: (left) => (left > 0 ? `맞습니다. ${left}수 남았습니다.` : "맞습니다."),
  notThatMove: (move) => `${move}: 정답이 아닙니다`,
  wrongBecause: {
    win: "그 수로도 이기지만 더 빠른 길이 있습니다.",
    draw: "그러면 무승부가 됩니다. 다시 해 보세요.",
    loss: "그러면 오히려 집니다. 다시 해 보세요.",
  },
  solved: "정답입니다!",
  harderNext: "잘했습니다. 더 어려운 문제로 넘어갑니다.",
  sameNext: "힌트 없이 풀면 단계가 올라갑니다.",
  nextPuzzle: "다음 퍼즐",
  easier: "더 쉽게",
  skip: "건너뛰기",

  // Learning
  stepOf: (step, all) => `${all}단계 중 ${step}단계`,
  lessons: {
    step: {
      title: "돌은 대각선으로 갑니다",
      task: "내 돌은 흑입니다. 돌을 누른 뒤 표시된 점을 누르거나, 끌어다 놓으세요.",
      retry: "다른 수를 두어 보세요.",
      done: "대각선으로 한 칸, 빈 점으로. 움직이는 법은 이것뿐입니다.",
    },
    back: {
      title: "뛰어넘지도 잡지도 않습니다",
      task: "d3의 돌은 앞이 막혔습니다. 갈 수 있는 단 한 곳을 찾아보세요.",
      retry: "d3의 돌을 움직이세요. c2로 물러날 수 있습니다.",
      done: "돌은 뒤로도 갈 수 있습니다. 길을 막는 것이 곧 싸움입니다.",
    },
    goal: {
      title: "건너편을 채우세요",
      task: "목표는 백이 출발한 일곱 점입니다. 마지막 돌을 넣으세요.",
      retry: "e4만 비어 있습니다. d3에서 옮기세요.",
      done: "일곱 개가 모두 도착했습니다. 승리!",
    },
    blockade: {
      title: "봉쇄",
      task: "이번에는 백입니다. 집에 남은 흑돌도 내 목표를 채워 줍니다. 한 수로 이겨 보세요.",
      retry: "목표에서 a2만 비어 있습니다. b3에서 옮기세요.",
      done: "목표가 가득 찼고 그중 하나가 내 돌이면 이깁니다. 그래서 집에서 버티기만 할 수는 없습니다.",
    },
    defend: {
      title: "내 집도 살피세요",
      task: "한 수 전으로 돌아가 다시 흑입니다. 백이 내 집을 채우지 못하는 수를 두세요.",
      retry: "그러면 백이 a2에 들어와 집이 가득 찹니다. 다른 수를 두세요.",
      done: "안전합니다. 규칙은 이것이 전부입니다. 이제 한 판 두어 보세요.",
    },
  },
  rules: {
    title: "오밭고누 규칙",
    intro: "둘이서 두는 한국의 전통 놀이입니다.",
    start: {
      title: "고누판",
      text: "가로세로 다섯 줄의 판에 돌을 일곱 개씩 놓고 흑이 먼저 둡니다. 상대가 출발하는 일곱 점이 나의 목표입니다.",
      picture: "흑은 1행과 a2, e2에, 백은 5행과 a4, e4에 놓여 있습니다.",
    },
    moving: {
      title: "움직이기",
      text: "돌 하나를 대각선으로 한 칸, 앞이든 뒤든 빈 점으로 옮깁니다. 뛰어넘거나 잡을 수는 없습니다.",
      picture: "b3의 흑돌은 a4, c4, a2가 막혀 c2로만 갈 수 있습니다.",
    },
    goal: {
      title: "이기기",
      text: "내 돌 일곱 개를 모두 목표에 넣으면 이깁니다. 전통 규칙에서는 판 위에서 이기는 길이 이것뿐입니다.",
      picture: "흑돌 일곱 개가 백의 출발점에 놓여 있습니다.",
    },
    blockade: {
      title: "봉쇄",
      text: "표준 규칙에서는 목표가 가득 차고 그중 하나라도 내 돌이면 바로 이깁니다. 상대가 마지막 점을 채워도 마찬가지입니다. 1. b1c2 a4b3 2. a2b1 b3a2 만으로도 백이 이깁니다.",
      picture: "a2의 백돌 하나와 흑돌 여섯 개가 백의 목표를 채우고 있습니다.",
    },
    additionsTitle: "전통 규칙에 더한 것",
    additions: [
      "봉쇄(표준 규칙). 이것이 없으면 돌 하나를 집에 남겨 두기만 해도 지지 않습니다.",
      "한 수 쉬기. 둘 수 있는 수가 없으면 차례를 넘기고 대국은 계속됩니다.",
      "반복. 지금의 국면이 세 번 나왔다면 누구든 무승부를 선언할 수 있습니다.",
      "진전 없음. 양쪽이 30수씩 두는 동안 어느 쪽의 돌도 그전보다 더 나아가지 못했다면 누구든 무승부를 선언할 수 있습니다.",
      "승부 배치(선택). 제비로 뽑은 배치에서 시작합니다. 양쪽에 똑같고 최선으로 두면 무승부이지만, 버티기만 하면 지기 쉽습니다. 재대국은 같은 배치를 돌을 바꿔 두고, 그다음에는 새로 뽑습니다.",
      "수 제한. 양쪽이 500수씩 두면 무승부입니다.",
    ],
  },
};
