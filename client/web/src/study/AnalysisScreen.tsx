// /analysis: any position, with the exact value of every move.
import { useEffect, useState } from "preact/hooks";
import { rewriteAddress, type Address } from "../app/router";
import { useTabTitle } from "../app/tab";
import { Board } from "../board/Board";
import { MoveList } from "../board/MoveList";
import { filledGoal, opponent, PASS, sideToMove, START } from "../board/notation";
import { PlayerBar } from "../board/PlayerBar";
import { Stage, Status } from "../board/Stage";
import { NewGameButton } from "../home/NewGame";
import type { Failure } from "../net/api";
import type { Move, MoveEvaluation, Side } from "../net/protocol";
import { useAnalysis, usePosition } from "../net/queries";
import { outcome, reasonFor, t } from "../text";
import { Dialog } from "../ui/Dialog";
import { Tool } from "../ui/Icon";
import { Loading } from "../ui/Notices";
import { Problem } from "../ui/Problem";
import { CopyField, PublicLink } from "../ui/Share";
import { extend, lineFrom, lineFromAddress, pathOf, positionOf, type Line } from "./line";
import { OpenDialog } from "./OpenDialog";
import { Setup } from "./Setup";
import { positionValue, worth, words } from "./text";

/** Safari throws if the address changes as fast as a held arrow key steps. */
const ADDRESS_DELAY_MS = 150;

interface CandidatesProps {
  legal: readonly Move[];
  values?: readonly MoveEvaluation[];
  onPlay: (move: Move) => void;
}

function Candidates({ legal, values, onPlay }: CandidatesProps) {
  const candidate = (move: Move, evaluation?: MoveEvaluation) => (
    <li key={move}>
      <button onClick={() => onPlay(move)}>
        {move === PASS ? t().pass : move}{" "}
        {evaluation && <span class={`worth ${evaluation.value}`}>{worth(evaluation)}</span>}
      </button>
    </li>
  );
  return (
    <ul class="candidates" aria-label={words().candidates}>
      {values?.map((each) => candidate(each.move, each)) ?? legal.map((move) => candidate(move))}
    </ul>
  );
}

function ShareDialog({ line, onClose }: { line: Line; onClose: () => void }) {
  return (
    <Dialog title={words().share} onClose={onClose}>
      <p class="muted">{words().shareLine}</p>
      <PublicLink path={pathOf(line)} />
      <p class="muted">{words().position}</p>
      <CopyField label={words().position} text={positionOf(line)} />
    </Dialog>
  );
}

function PlayDialog({ line, onClose }: { line: Line; onClose: () => void }) {
  const from = { position: positionOf(line), variant: line.variant };
  return (
    <Dialog title={words().playFromHere} onClose={onClose}>
      {(["friend", "computer"] as const).map((against) => (
        <NewGameButton key={against} class="button large" against={against} from={from}>
          {t().playAgainst[against]}
        </NewGameButton>
      ))}
    </Dialog>
  );
}

interface ExplorerProps {
  line: Line;
  onChange: (line: Line) => void;
  /** Why the line in the address could not be shown. */
  refusal?: Failure;
}

function Explorer({ line, onChange, refusal }: ExplorerProps) {
  const [bottom, setBottom] = useState<Side>("black");
  const [open, show] = useState<"setup" | "open" | "share" | "play" | null>(null);
  const position = positionOf(line);
  const turn = sideToMove(position);
  const report = usePosition(position, line.variant);
  const analysis = useAnalysis(position, line.variant);
  const legal = report.value?.legal ?? [];
  const result = report.value?.result;

  const close = () => show(null);
  const play = (move: Move) => onChange(extend(line, move));
  function replace(next: Line) {
    close();
    onChange(next);
  }

  if (open === "setup") return <Setup line={line} bottom={bottom} onDone={replace} />;

  const board = (
    <Board
      position={position}
      bottom={bottom}
      last={line.moves[line.ply - 1]}
      filled={filledGoal(result)}
      values={analysis.value?.moves}
      moves={legal}
      onMove={play}
    />
  );
  const bar = (side: Side) => (
    <PlayerBar side={side} position={position} toMove={!result && side === turn} />
  );
  const outlook = analysis.value ? positionValue(analysis.value, turn) : "…";

  return (
    <Stage title={t().pages.analysis} board={board} bars={{ bottom, draw: bar }}>
      {result ? (
        <Status headline={outcome(result)} detail={reasonFor(result)} />
      ) : (
        <Status
          headline={t().toMove(t().sides[turn])}
          detail={t().variants[line.variant] + (analysis.failure ? "" : ` · ${outlook}`)}
        />
      )}
      <Problem failure={refusal ?? report.failure ?? analysis.failure} />
      <Candidates legal={legal} values={analysis.value?.moves} onPlay={play} />
      <MoveList {...line} onStep={(ply) => onChange({ ...line, ply })} />
      <div class="tools">
        <Tool icon="edit" label={words().setUp} onClick={() => show("setup")} />
        <Tool icon="open" label={t().open} onClick={() => show("open")} />
        <Tool icon="flip" label={t().flip} onClick={() => setBottom(opponent(bottom))} />
        <Tool icon="link" label={words().share} onClick={() => show("share")} />
        <Tool
          icon="play"
          label={words().playFromHere}
          disabled={!!result}
          onClick={() => show("play")}
        />
      </div>
      {open === "open" && <OpenDialog variant={line.variant} onOpen={replace} onClose={close} />}
      {open === "share" && <ShareDialog line={line} onClose={close} />}
      {open === "play" && <PlayDialog line={line} onClose={close} />}
    </Stage>
  );
}

export function AnalysisScreen({ at }: { at: Address }) {
  const [shown, setShown] = useState<{ line: Line; refusal?: Failure }>();
  useTabTitle(t().pages.analysis);

  useEffect(() => {
    void lineFromAddress(at).then(({ value, failure }) =>
      setShown({ line: value ?? lineFrom(START, "standard"), refusal: failure }),
    );
  }, [at]);

  useEffect(() => {
    if (!shown || shown.refusal) return undefined;
    const timer = setTimeout(() => rewriteAddress(pathOf(shown.line)), ADDRESS_DELAY_MS);
    return () => clearTimeout(timer);
  }, [shown]);

  return shown ? <Explorer {...shown} onChange={(line) => setShown({ line })} /> : <Loading />;
}
