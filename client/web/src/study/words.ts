// The words of the study screens, which are fetched with them.
import { opponent } from "../board/notation";
import type * as Wire from "../net/protocol";
import { ownMoves, t } from "../text";
import { moves, wordsOf } from "../text/words";

const en = {
  // Review and analysis
  chart: "Where choices mattered",
  turningPoints: "Turning points",
  noMistakes: "Neither side gave away a win or a draw on the board.",
  changes: { winToDraw: "Win → draw", winToLoss: "Win → loss", drawToLoss: "Draw → loss" },
  yourMove: (move: string) => `Your ${move}`,
  theirMove: (side: string, move: string) => `${side}’s ${move}`,
  turned: {
    winToDraw: (move: string) => `${move} turned a win into a draw`,
    winToLoss: (move: string) => `${move} turned a win into a loss`,
    drawToLoss: (move: string) => `${move} turned a draw into a loss`,
  },
  decided: (outcome: string) => `This decided the game: ${outcome}`,
  safeMoves: ({ safe, legal }: Wire.Choice) =>
    `${safe} of ${legal} moves ${safe === 1 ? "is" : "are"} safe.`,
  findOne: "Try again on the board.",
  betterWas: (best: string) => `Better was ${best}.`,
  accuracy: ({ right, mattered }: Wire.Accuracy) => `${right} of ${mattered} right`,
  whenItMattered: "when it mattered",
  trend: "Right when it mattered",
  trendDetail: ({ right, mattered }: Wire.Accuracy, games: number) =>
    `You got ${right} of ${mattered} such choices right in your last ${games === 1 ? "game" : `${games} games`}. Each bar opens a game, and the latest is last.`,
  nextMistake: "Next mistake",
  unfinished: "This game is not over",
  reviewLater: "Its review will be here when it ends.",
  analyse: "Analyse",
  share: "Share",
  shareGame: "This link to the game is permanent.",
  shareLine: "A link to this board and its moves",
  leaveSideLine: "Leave the side line",
  gameEnded: (outcome: string, reason: string) => `Result: ${outcome}. ${reason}`,
  position: "Position",
  candidates: "Possible moves",
  worth: { win: (count: number) => `Win in ${count}`, loss: (count: number) => `Loss in ${count}` },
  winsIn: (side: string, count: number) => `${side} wins in ${moves(count)}`,
  drawnWithBestPlay: "A draw with best play",
  setUp: "Set up",
  setUpTitle: "Set up a position",
  setUpHow: "Move any stone to any marked point. Diagonal steps could never take it to the others.",
  sideToMove: "Side to move",
  reset: "Reset",
  openTitle: "Open a position or a game",
  pasteHere: "Paste a position, a record or a link",
  chooseFile: "Choose a file",
  pickGame: (count: number) => `Pick one of ${count} games`,
  findGame: "Find by name, date or number",
  gameNumber: (number: number) => `Game ${number}`,
  moreGames: (count: number) => `And ${count} more.`,
  playFromHere: "Play from here",

  // Looking for the right move
  find: { win: "Find a move that keeps the win.", draw: "Find a move that holds the draw." },
  kept: { win: "That keeps the win.", draw: "That holds the draw." },
  rightMove: (move: string) => `Right: ${move}`,
  notThatMove: (move: string) => `Not ${move}`,
  winsSlower: "That wins too, but there is a faster way.",
  onlyDraws: "That lets the win slip to a draw.",
  drawnBy: (reply: string) => `After ${reply}, best play only draws.`,
  losesTo: (side: string, count: number) => `That loses: ${side} then wins in ${moves(count)}.`,
  showWhy: "Show why",
  showAnswer: "Show the answer",

  // Puzzles
  kindsOfPuzzle: "Kinds of puzzle",
  kinds: { play: "Win", hold: "Hold", mistakes: "Your mistakes" },
  puzzleLevel: (level: number, top: number) => `Level ${level} of ${top}`,
  winIn: (side: string, count: number) => `${side} to win in ${moves(count)}`,
  findTheMove: "Only one move wins that fast. Find it.",
  keepGoing: (left: number): string => (left > 0 ? `Right. ${moves(left)} to go.` : "Right."),
  holdTheDraw: (side: string) => `${side} to hold the draw`,
  onlyOneHolds: "Only one move holds. Find it.",
  betterThan: (side: string, move: string) => `${side} to do better than ${move}`,
  solved: "Solved!",
  themes: {
    play: { blockade: "Theme: the blockade", race: "Theme: the race" },
    hold: { blockade: "Theme: stopping a blockade", race: "Theme: staying in the race" },
  },
  harderNext: "Well played. On to a harder one.",
  sameNext: "Solve a new one with no hint or wrong try to go up a level.",
  topLevel: "Well played. This is the last level.",
  sameAtTop: "Now try a new one with no hint or wrong try.",
  fromLink: "This one came from a link, so your level stays as it is.",
  comesBack: "This one will come back, until you solve it with no hint or wrong try.",
  sharePuzzle: "A link to this puzzle",
  noSuchPuzzle: "There is no such puzzle",
  noneToRetry: "No mistakes to try again",
  noneToRetryDetail:
    "When a move of yours gives away a win or a draw, it comes here as a puzzle once the game is over.",
  nextPuzzle: "Next puzzle",
  easier: "Easier",
  skip: "Skip",

  // Learning
  stepOf: (step: number, all: number) => `Step ${step} of ${all}`,
  back: "Back",
  startOver: "Start over",
  illegal: {
    empty: (side: string) => `That point is empty. First tap one of ${side}’s stones.`,
    notYours: (side: string) => `That stone is your opponent’s. You are ${side}.`,
    blocked: (point: string) => `The stone on ${point} has no empty point diagonally next to it.`,
    taken: (point: string) => `There is a stone on ${point}, and there are no captures.`,
    notOneStep: "A stone goes one step diagonally: never straight, and never further.",
  },
  lessons: {
    step: {
      title: "Stones step diagonally",
      steps: [
        {
          task: "You are Black. Tap a stone and then a marked point, or drag it there.",
          retry: "Try another move.",
        },
      ],
      done: "One diagonal step to an empty point: that is the only move there is.",
    },
    back: {
      title: "No jumps, no captures",
      steps: [
        {
          task: "Your stone on d3 is blocked ahead. Find the one step that it can take.",
          retry: "Move the stone on d3. It can step back to c2.",
        },
      ],
      done: "Stones may go backwards too. Blocking is how you fight.",
    },
    goal: {
      title: "Fill the far side",
      steps: [
        {
          task: "Your goal is the seven shaded points where White began. Bring the last stone in.",
          retry: "Only e4 is still empty. Step there from d3.",
        },
      ],
      done: "All seven are in. You win!",
    },
    blockade: {
      title: "The blockade",
      steps: [
        {
          task: "Now you are White. Black stones that stay at home help to fill your goal. Win in one move.",
          retry: "Only a2 is empty in your goal. Step there from b3.",
        },
      ],
      done: "Your goal is full and one stone in it is yours. That wins, so nobody can just sit at home.",
    },
    defend: {
      title: "Mind your own home",
      steps: [
        {
          task: "Black again, a move earlier. Play any move that does not let White fill your home.",
          retry: "Then White steps into a2 and your home is full. Try another.",
        },
      ],
      done: "Safe. Those are all the rules. Play now, or go on to three lessons in good play.",
    },
    trap: {
      title: "The blockade trap",
      steps: [
        {
          task: "Only c5 is empty in your goal. White’s one way out of it is from e5 to d4. Get there first.",
          retry:
            "That gives White time. Step from c3 to d4, which shuts White in and is next to c5.",
        },
        {
          task: "White could not leave home. Fill the goal.",
          retry: "Only c5 is empty. Step there from d4.",
        },
      ],
      done: "Stones that stay at home too long can be shut in, and then they count for you.",
    },
    wall: {
      title: "The wall",
      steps: [
        {
          task: "White is ahead, but its last four stones can cross the middle only at b3 or d3. You hold b3. Shut the other.",
          retry: "That makes no wall. Step from e2 to d3.",
        },
        {
          task: "Now wait. Play any move that leaves the wall standing.",
          retry: "That opens the wall. Move a stone other than those on b3 and d3.",
        },
      ],
      done: "Nothing jumps or captures, and you always have another stone to move. So those four never cross, and White can never fill its goal. Sharp starts exist because this is so easy.",
    },
    race: {
      title: "Winning by a tempo",
      steps: [
        {
          task: "Each side needs three more steps, and you move first. Start with the step that White could block.",
          retry: "That loses the race. Take b3 now, before White’s stone on a2 does.",
        },
        {
          task: "Two steps each. Waste none.",
          retry: "One wasted step, and White is first. Go to a4 or b5.",
        },
        {
          task: "One step each, and it is your move.",
          retry: "Then White steps into a1. Fill your last point.",
        },
      ],
      done: "You won by one move, a tempo. Count both sides’ steps before you race, and block instead if you are behind.",
    },
  },
  rules: {
    title: "The rules of Five-Field Kono",
    intro: "A traditional Korean game for two, also called o-pat-ko-no.",
    start: {
      title: "The board",
      text: "Each side has seven stones on a board of five by five points. Black moves first. Your goal is the seven points on which the other side starts.",
      picture: "Black fills rank 1, a2 and e2. White fills rank 5, a4 and e4.",
    },
    moving: {
      title: "Moving",
      text: "Move one stone one step diagonally, forwards or backwards, to an empty point. There are no jumps and no captures.",
      picture: "A black stone on b3 is blocked on a4, c4 and a2, and can only go to c2.",
    },
    goal: {
      title: "Winning",
      text: "Bring all seven of your stones into your goal. Under Classic rules, this is the only way to win on the board.",
      picture: "Seven black stones stand on White’s starting points.",
    },
    blockade: {
      title: "The blockade",
      text: "Under Standard rules you win as soon as your goal is full and at least one stone in it is yours, even if it was your opponent who filled it. It can come fast: 1. b1c2 a4b3 2. a2b1 b3a2 wins for White.",
      picture: "A white stone on a2 and six black stones fill White’s goal.",
    },
    additionsTitle: "What we add to the traditional rules",
    additions: [
      "The blockade, in Standard. Without it, one stone that never leaves home makes sure of a draw.",
      "Passing. A side with no legal move passes, and the game goes on.",
      "Repetition. When the position on the board has come up three times, either player may claim a draw.",
      "No progress. When neither side’s stones have stood further forward than ever before for 30 moves each, either player may claim a draw.",
      "Sharp starts, if you choose one. The game begins from a layout drawn by lot, which is the same for both sides and a draw with best play, but punishes sitting still. A rematch plays it from the other side, and the next one draws a new start.",
      "The move limit. A game is drawn after 500 moves by each side.",
    ],
  },
};

const ko: typeof en = {
  // Review and analysis
  chart: "선택이 중요했던 곳",
  turningPoints: "승부처",
  noMistakes: "양쪽 모두 판 위에서 승리나 무승부를 놓치지 않았습니다.",
  changes: { winToDraw: "승 → 무", winToLoss: "승 → 패", drawToLoss: "무 → 패" },
  yourMove: (move) => `내 ${move}`,
  theirMove: (side, move) => `${side}의 ${move}`,
  turned: {
    winToDraw: (move) => `${move}: 이길 판을 비기게 한 수`,
    winToLoss: (move) => `${move}: 이길 판을 지게 한 수`,
    drawToLoss: (move) => `${move}: 비길 판을 지게 한 수`,
  },
  decided: (outcome) => `결과를 가른 수입니다: ${outcome}`,
  safeMoves: ({ safe, legal }) => `${legal}가지 수 중 ${safe}가지가 안전합니다.`,
  findOne: "다시 두어 보세요.",
  betterWas: (best) => `더 좋은 수: ${best}.`,
  accuracy: ({ right, mattered }) => `${mattered}번 중 ${right}번 정답`,
  whenItMattered: "중요한 선택에서",
  trend: "중요한 선택의 정답률",
  trendDetail: ({ right, mattered }, games) =>
    `최근 ${games}판에서 중요한 선택 ${mattered}번 중 ${right}번을 맞혔습니다. 막대를 누르면 그 대국이 열립니다. 오른쪽이 최근입니다.`,
  nextMistake: "다음 실수",
  unfinished: "아직 끝나지 않은 대국입니다",
  reviewLater: "대국이 끝나면 여기에서 복기할 수 있습니다.",
  analyse: "분석",
  share: "공유",
  shareGame: "이 대국의 영구 링크입니다.",
  shareLine: "이 판과 수순의 링크",
  leaveSideLine: "원래 수순으로",
  gameEnded: (outcome, reason) => `결과: ${outcome}. ${reason}`,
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
  pasteHere: "국면, 기보 또는 링크를 붙여 넣으세요",
  chooseFile: "파일 선택",
  pickGame: (count) => `${count}판 중 하나를 고르세요`,
  findGame: "이름, 날짜 또는 번호로 찾기",
  gameNumber: (number) => `${number}번째 대국`,
  moreGames: (count) => `그 밖에 ${count}판이 더 있습니다.`,
  playFromHere: "여기서 두기",

  // Looking for the right move
  find: { win: "승리를 지키는 수를 찾아보세요.", draw: "무승부를 지키는 수를 찾아보세요." },
  kept: { win: "승리를 지키는 수입니다.", draw: "무승부를 지키는 수입니다." },
  rightMove: (move) => `${move}: 정답입니다`,
  notThatMove: (move) => `${move}: 정답이 아닙니다`,
  winsSlower: "그 수로도 이기지만 더 빠른 길이 있습니다.",
  onlyDraws: "그러면 승리를 놓치고 무승부가 됩니다.",
  drawnBy: (reply) => `${reply} 다음에는 최선으로 두어도 무승부입니다.`,
  losesTo: (side, count) => `지는 수입니다. ${side}이 ${count}수 만에 이깁니다.`,
  showWhy: "이유 보기",
  showAnswer: "정답 보기",

  // Puzzles
  kindsOfPuzzle: "퍼즐 종류",
  kinds: { play: "이기기", hold: "지키기", mistakes: "내 실수" },
  puzzleLevel: (level, top) => `${top}단계 중 ${level}단계`,
  winIn: (side, count) => `${side} 차례, ${count}수 만에 이기세요`,
  findTheMove: "가장 빨리 이기는 수는 하나뿐입니다.",
  keepGoing: (left) => (left > 0 ? `맞습니다. ${left}수 남았습니다.` : "맞습니다."),
  holdTheDraw: (side) => `${side} 차례, 무승부를 지키세요`,
  onlyOneHolds: "지지 않는 수는 하나뿐입니다.",
  betterThan: (side, move) => `${side} 차례, ${move}보다 좋은 수는?`,
  solved: "정답입니다!",
  themes: {
    play: { blockade: "주제: 봉쇄", race: "주제: 경주" },
    hold: { blockade: "주제: 봉쇄 막기", race: "주제: 경주에서 버티기" },
  },
  harderNext: "잘했습니다. 더 어려운 문제로 넘어갑니다.",
  sameNext: "새 문제를 힌트나 오답 없이 풀면 단계가 올라갑니다.",
  topLevel: "잘했습니다. 여기가 마지막 단계입니다.",
  sameAtTop: "새 문제는 힌트나 오답 없이 풀어 보세요.",
  fromLink: "링크로 받은 문제여서 내 단계는 그대로입니다.",
  comesBack: "힌트나 오답 없이 풀 때까지 이 문제가 다시 나옵니다.",
  sharePuzzle: "이 퍼즐의 링크",
  noSuchPuzzle: "없는 퍼즐입니다",
  noneToRetry: "다시 풀 실수가 없습니다",
  noneToRetryDetail: "승리나 무승부를 놓친 내 수는 대국이 끝나면 여기에 퍼즐로 나옵니다.",
  nextPuzzle: "다음 퍼즐",
  easier: "더 쉽게",
  skip: "건너뛰기",

  // Learning
  stepOf: (step, all) => `${all}단계 중 ${step}단계`,
  back: "이전",
  startOver: "처음부터",
  illegal: {
    empty: (side) => `빈 점입니다. 먼저 ${side}돌을 하나 누르세요.`,
    notYours: (side) => `상대의 돌입니다. 내 돌은 ${side}입니다.`,
    blocked: (point) => `${point}의 돌은 대각선으로 이웃한 빈 점이 없습니다.`,
    taken: (point) => `${point}에는 이미 돌이 있습니다. 돌을 잡을 수는 없습니다.`,
    notOneStep: "돌은 대각선으로 한 칸만 갑니다. 곧게 가거나 더 멀리 갈 수 없습니다.",
  },
  lessons: {
    step: {
      title: "돌은 대각선으로 갑니다",
      steps: [
        {
          task: "내 돌은 흑입니다. 돌을 누른 뒤 표시된 점을 누르거나, 끌어다 놓으세요.",
          retry: "다른 수를 두어 보세요.",
        },
      ],
      done: "대각선으로 한 칸, 빈 점으로. 움직이는 법은 이것뿐입니다.",
    },
    back: {
      title: "뛰어넘지도 잡지도 않습니다",
      steps: [
        {
          task: "d3의 돌은 앞이 막혔습니다. 갈 수 있는 단 한 곳을 찾아보세요.",
          retry: "d3의 돌을 움직이세요. c2로 물러날 수 있습니다.",
        },
      ],
      done: "돌은 뒤로도 갈 수 있습니다. 길을 막는 것이 곧 싸움입니다.",
    },
    goal: {
      title: "건너편을 채우세요",
      steps: [
        {
          task: "목표는 백이 출발한 일곱 점입니다. 마지막 돌을 넣으세요.",
          retry: "e4만 비어 있습니다. d3에서 옮기세요.",
        },
      ],
      done: "일곱 개가 모두 도착했습니다. 승리!",
    },
    blockade: {
      title: "봉쇄",
      steps: [
        {
          task: "이번에는 백입니다. 집에 남은 흑돌도 내 목표를 채워 줍니다. 한 수로 이겨 보세요.",
          retry: "목표에서 a2만 비어 있습니다. b3에서 옮기세요.",
        },
      ],
      done: "목표가 가득 찼고 그중 하나가 내 돌이면 이깁니다. 그래서 집에서 버티기만 할 수는 없습니다.",
    },
    defend: {
      title: "내 집도 살피세요",
      steps: [
        {
          task: "한 수 전으로 돌아가 다시 흑입니다. 백이 내 집을 채우지 못하는 수를 두세요.",
          retry: "그러면 백이 a2에 들어와 집이 가득 찹니다. 다른 수를 두세요.",
        },
      ],
      done: "안전합니다. 규칙은 이것이 전부입니다. 한 판 두어 보거나, 잘 두는 법 세 가지를 이어서 배우세요.",
    },
    trap: {
      title: "봉쇄 함정",
      steps: [
        {
          task: "목표에서 c5만 비어 있습니다. 백이 집에서 나오는 길은 e5에서 d4뿐입니다. 먼저 차지하세요.",
          retry: "그러면 백에게 시간이 생깁니다. c3에서 d4로 가면 백을 가두고 c5도 노립니다.",
        },
        {
          task: "백은 집에서 나오지 못했습니다. 목표를 채우세요.",
          retry: "c5만 비어 있습니다. d4에서 옮기세요.",
        },
      ],
      done: "집에 너무 오래 남은 돌은 갇힐 수 있고, 갇힌 돌은 내 목표를 채워 줍니다.",
    },
    wall: {
      title: "벽",
      steps: [
        {
          task: "백이 앞서 있지만 남은 백돌 네 개는 b3, d3에서만 가운데를 건널 수 있습니다. b3 자리는 막았습니다. 나머지도 막으세요.",
          retry: "그러면 벽이 생기지 않습니다. e2에서 d3 자리로 옮기세요.",
        },
        {
          task: "이제 기다리면 됩니다. 벽은 그대로 두고 아무 수나 두세요.",
          retry: "그러면 벽이 열립니다. b3, d3의 돌 말고 다른 돌을 움직이세요.",
        },
      ],
      done: "뛰어넘기도 잡기도 없고, 내게는 늘 움직일 다른 돌이 있습니다. 그래서 네 돌은 건너오지 못하고 백은 목표를 채울 수 없습니다. 이것이 너무 쉬워서 승부 배치가 있습니다.",
    },
    race: {
      title: "한 수 차이로 이기기",
      steps: [
        {
          task: "양쪽 모두 세 걸음이 남았고 내가 먼저 둡니다. 백이 막을 수 있는 걸음부터 두세요.",
          retry: "그러면 경주에서 집니다. a2의 백돌보다 먼저 b3 자리를 차지하세요.",
        },
        {
          task: "두 걸음씩 남았습니다. 한 걸음도 낭비하지 마세요.",
          retry: "한 걸음만 낭비해도 백이 먼저입니다. a4 또는 b5 자리로 가세요.",
        },
        {
          task: "한 걸음씩 남았고 내 차례입니다.",
          retry: "그러면 백이 a1에 들어갑니다. 마지막 점을 채우세요.",
        },
      ],
      done: "한 수 차이로 이겼습니다. 경주에 나서기 전에 양쪽의 걸음을 세어 보고, 뒤진다면 길을 막으세요.",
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

export const words = wordsOf({ en, ko });

export function changeOf({ before, after }: Wire.Mistake): keyof typeof en.changes {
  if (before.value === "draw") return "drawToLoss";
  return after.value === "draw" ? "winToDraw" : "winToLoss";
}

/** A move's value for whoever makes it. */
export function worth({ value, plies }: Wire.Evaluation): string {
  return value === "draw" ? t().drawn : words().worth[value](ownMoves(plies ?? 0));
}

/** A position's value, as a sentence. */
export function positionValue({ value, plies }: Wire.Evaluation, turn: Wire.Side): string {
  if (plies === null) return words().drawnWithBestPlay;
  return words().winsIn(t().sides[value === "win" ? turn : opponent(turn)], ownMoves(plies));
}
