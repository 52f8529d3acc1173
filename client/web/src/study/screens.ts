// The study screens. They lead to one another, so they are fetched together.
import "./styles";

export { AnalysisScreen } from "./AnalysisScreen";
export { Learn } from "./Learn";
export { Puzzles } from "./Puzzles";
export { ReviewScreen } from "./ReviewScreen";
export { Rules } from "./Rules";
