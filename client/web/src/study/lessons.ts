// The lessons: five on the rules, then three on good play, which a test holds to the solved table.
import { positionAfter, START } from "../board/notation";
import type { Move, Position } from "../net/protocol";
import type { words } from "./words";

export interface Step {
  /** The moves that are accepted. Without them, any that is not risky is. */
  right?: readonly Move[];
  /** The opponent's answer, which leads to the next step. */
  reply?: Move;
}

export interface Lesson {
  name: keyof ReturnType<typeof words>["lessons"];
  position: Position;
  steps: readonly Step[];
}

export const RULES: readonly [Lesson, ...Lesson[]] = [
  { name: "step", position: START, steps: [{}] },
  { name: "back", position: "www.w/w.w.w/...b./b...b/b.bbb b", steps: [{ right: ["d3c2"] }] },
  { name: "goal", position: "bbbbb/b..../.wwb./.wwww/.w... b", steps: [{ right: ["d3e4"] }] },
  {
    name: "blockade",
    position: positionAfter(START, ["b1c2", "a4b3", "a2b1"]),
    steps: [{ right: ["b3a2"] }],
  },
  { name: "defend", position: positionAfter(START, ["b1c2", "a4b3"]), steps: [{}] },
];

export const LESSONS: readonly Lesson[] = [
  ...RULES,
  {
    name: "trap",
    position: "ww.ww/www.b/.bb../b..../bbb.. b",
    steps: [{ right: ["c3d4"], reply: "b4c3" }, { right: ["d4c5"] }],
  },
  {
    name: "wall",
    position: "...w./w.w.w/.b..b/.b.bb/wbwbw b",
    steps: [
      { right: ["e2d3"], reply: "a4b5" },
      { right: ["b1a2", "b1c2", "b2a3", "b2c3", "d1c2", "d1e2", "d2c3", "e3d4"] },
    ],
  },
  {
    name: "race",
    position: "b.bbb/..b.b/w..w./w.b../.wwww b",
    steps: [
      { right: ["c2b3"], reply: "d3e2" },
      { right: ["b3a4", "c4b5"], reply: "a3b2" },
      { right: ["b3a4", "c4b5"] },
    ],
  },
];
