// What the study screens say, in English.
import { moves } from "../../text/en";

export const en = {
  // Review and analysis
  chart: "Chart of who wins with best play, after each move",
  turningPoints: "Turning points",
  noMistakes: "Neither side gave away a win or a draw on the board.",
  threwWin: "Threw away a win",
  threwDraw: "Threw away the draw",
  betterWas: (best: string) => `Better was ${best}.`,
  unfinished: "This game is not over",
  reviewLater: "Its review will be here when it ends.",
  analyse: "Analyse",
  share: "Share",
  shareGame: "This link to the game is permanent.",
  shareLine: "A link to this board and its moves",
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
  pasteHere: "Paste a position or a record",
  chooseFile: "Choose a file",
  playFromHere: "Play from here",

  // Puzzles
  puzzleLevel: (level: number, top: number) => `Level ${level} of ${top}`,
  winIn: (side: string, count: number) => `${side} to win in ${moves(count)}`,
  findTheMove: "Only one move wins that fast. Find it.",
  keepGoing: (left: number): string => (left > 0 ? `Right. ${moves(left)} to go.` : "Right."),
  notThatMove: (move: string) => `Not ${move}`,
  wrongBecause: {
    win: "That wins too, but there is a faster way.",
    draw: "That lets the win slip to a draw. Try again.",
    loss: "That even loses. Try again.",
  },
  solved: "Solved!",
  harderNext: "Well played. On to a harder one.",
  sameNext: "Solve one without a hint to go up a level.",
  nextPuzzle: "Next puzzle",
  easier: "Easier",
  skip: "Skip",

  // Learning
  stepOf: (step: number, all: number) => `Step ${step} of ${all}`,
  lessons: {
    step: {
      title: "Stones step diagonally",
      task: "You are Black. Tap a stone and then a marked point, or drag it there.",
      retry: "Try another move.",
      done: "One diagonal step to an empty point: that is the only move there is.",
    },
    back: {
      title: "No jumps, no captures",
      task: "Your stone on d3 is blocked ahead. Find the one step that it can take.",
      retry: "Move the stone on d3. It can step back to c2.",
      done: "Stones may go backwards too. Blocking is how you fight.",
    },
    goal: {
      title: "Fill the far side",
      task: "Your goal is the seven shaded points where White began. Bring the last stone in.",
      retry: "Only e4 is still empty. Step there from d3.",
      done: "All seven are in. You win!",
    },
    blockade: {
      title: "The blockade",
      task: "Now you are White. Black stones that stay at home help to fill your goal. Win in one move.",
      retry: "Only a2 is empty in your goal. Step there from b3.",
      done: "Your goal is full and one stone in it is yours. That wins, so nobody can just sit at home.",
    },
    defend: {
      title: "Mind your own home",
      task: "Black again, a move earlier. Play any move that does not let White fill your home.",
      retry: "Then White steps into a2 and your home is full. Try another.",
      done: "Safe. That is the whole game: you are ready to play.",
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
