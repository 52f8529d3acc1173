// What the study screens say, in English.
import { moves } from "../../text/en";

export const en = {
  // Review and analysis
  chart: "Chart of who wins with best play, after each move",
  turningPoints: "Turning points",
  noMistakes: "Neither side gave away a win or a draw on the board.",
  threw: { win: "Threw away a win", draw: "Threw away the draw" },
  betterWas: (best: string) => `Better was ${best}. Try it on the board.`,
  retryMistake: "Try again at the mistake",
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
