// /analysis: any position, with the exact value of every move.
import { useCallback, useState } from "preact/hooks";
import type { Address } from "../app/router";
import { useTabTitle } from "../app/tab";
import { Board } from "../board/Board";
import { MoveList } from "../board/MoveList";
import { filledGoal, opponent, PASS, sideToMove, START } from "../board/notation";
import { PlayerBar } from "../board/PlayerBar";
import { Stage, Status } from "../board/Stage";
import { NewGameButton } from "../home/NewGame";
import type { Failure } from "../net/api";
import type { Move, MoveEvaluation, Side } from "../net/protocol";
import { isTransient, useAnalysis, usePosition, useQuery } from "../net/queries";
import { outcome, reasonFor, t } from "../text";
import { Dialog } from "../ui/Dialog";
import { Tool } from "../ui/Icon";
import { Loading } from "../ui/Notices";
import { Problem } from "../ui/Problem";
import { CopyField, PublicLink } from "../ui/Share";
import { useAddress } from "./address";
import { lineFrom, positionOf, sharedPlies, shownLine, withMove } from "./line";
import { withPosition, withStep, type Line, type Study } from "./line";
import { openAddress, pathOf } from "./open";
import { OpenDialog } from "./OpenDialog";
import { Setup } from "./Setup";
import { positionValue, worth, words } from "./words";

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

function ShareDialog({ study, onClose }: { study: Study; onClose: () => void }) {
  return (
    <Dialog title={words().share} onClose={onClose}>
      <p class="muted">{words().shareLine}</p>
      <PublicLink path={pathOf(study)} />
      <p class="muted">{words().position}</p>
      <CopyField label={words().position} text={positionOf(shownLine(study))} />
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
  study: Study;
  onChange: (study: Study) => void;
  /** Why the line in the address could not be shown. */
  refusal?: Failure;
}

function Explorer({ study, onChange, refusal }: ExplorerProps) {
  const { game, sideLine, names, bottom = "black" } = study;
  const line = shownLine(study);
  const [open, show] = useState<"setup" | "open" | "share" | "play" | null>(null);
  const position = positionOf(line);
  const turn = sideToMove(position);
  const report = usePosition(position, line.variant);
  const analysis = useAnalysis(position, line.variant);
  const legal = report.value?.legal ?? [];
  const result = report.value?.result;

  const close = () => show(null);
  const play = (move: Move) => onChange(withMove(study, move));
  function replace(next: Study) {
    close();
    onChange(next);
  }

  if (open === "setup") {
    return (
      <Setup
        line={line}
        bottom={bottom}
        onDone={(arranged, variant) => replace(withPosition(study, arranged, variant))}
        onCancel={close}
      />
    );
  }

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
    <PlayerBar
      side={side}
      position={position}
      variant={line.variant}
      player={names?.[side] ? { name: names[side] } : null}
      toMove={!result && side === turn}
    />
  );
  const outlook = analysis.value ? positionValue(analysis.value, turn) : "…";
  const status = result
    ? { headline: outcome(result), detail: reasonFor(result) }
    : {
        headline: t().toMove(t().sides[turn]),
        detail: t().variants[line.variant] + (analysis.failure ? "" : ` · ${outlook}`),
      };

  return (
    <Stage title={t().pages.analysis} board={board} bars={{ bottom, draw: bar }}>
      <Status {...status}>
        {sideLine && (
          <button class="button" onClick={() => onChange({ ...study, sideLine: undefined })}>
            {words().leaveSideLine}
          </button>
        )}
      </Status>
      {study.result && !result && !sideLine && (
        <p class="panel-note">
          {words().gameEnded(outcome(study.result), reasonFor(study.result))}
        </p>
      )}
      <Problem failure={refusal ?? report.failure ?? analysis.failure} />
      <Candidates legal={legal} values={analysis.value?.moves} onPlay={play} />
      <MoveList
        {...line}
        sideLineFrom={sideLine && sharedPlies(sideLine, game)}
        onStep={(ply) => onChange(withStep(study, ply))}
      />
      <div class="tools">
        <Tool icon="edit" label={words().setUp} onClick={() => show("setup")} />
        <Tool icon="open" label={t().open} onClick={() => show("open")} />
        <Tool
          icon="flip"
          label={t().flip}
          onClick={() => onChange({ ...study, bottom: opponent(bottom) })}
        />
        <Tool icon="link" label={words().share} onClick={() => show("share")} />
        <Tool
          icon="play"
          label={words().playFromHere}
          disabled={!!result}
          onClick={() => show("play")}
        />
      </div>
      {open === "open" && <OpenDialog variant={line.variant} onOpen={replace} onClose={close} />}
      {open === "share" && <ShareDialog study={study} onClose={close} />}
      {open === "play" && <PlayDialog line={line} onClose={close} />}
    </Stage>
  );
}

export function AnalysisScreen({ at }: { at: Address }) {
  const { value: opened, failure } = useQuery(
    "analysis",
    useCallback(() => openAddress(at), [at]),
  );
  const [changed, setChanged] = useState<Study>();
  const study = changed ?? opened;
  useAddress(study ? pathOf(study) : null);
  useTabTitle(t().pages.analysis);

  if (!study && (!failure || isTransient(failure))) return <Loading failure={failure} />;
  const shown = study ?? { game: lineFrom(START, "standard") };
  return <Explorer study={shown} onChange={setChanged} refusal={study ? undefined : failure} />;
}
