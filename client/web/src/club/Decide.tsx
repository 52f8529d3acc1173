// An organiser's ruling on a game of the event, under way or finished.
import type { RenderableProps } from "preact";
import { useState } from "preact/hooks";
import { SIDES } from "../board/notation";
import type { Result, Ruling, Side, Standing } from "../net/protocol";
import { t, versus } from "../text";
import { Dialog } from "../ui/Dialog";
import { Choice, Form } from "../ui/Fields";
import { Problem } from "../ui/Problem";
import type { LiveClub } from "./live-club";
import { indexMeetings, namesAt, type EventProps } from "./meetings";
import { useRequest } from "./requests";
import { words } from "./words";

const RULINGS = ["abort", ...SIDES, "draw"] as const;

interface Props {
  club: LiveClub;
  room: string;
  players: Record<Side, { name: string }>;
  result?: Result | null;
  onClose: () => void;
}

function RulingForm({ club, room, players, result, onClose }: Props) {
  const present = result && (result.winner ?? "draw");
  const [ruling, setRuling] = useState<Ruling>(present ?? "abort");
  const { submit, busy, failure } = useRequest(onClose);

  function label(option: Ruling): string {
    if (option === "abort") return words().voidGame;
    return option === "draw" ? t().drawn : words().winFor(players[option].name);
  }

  function decide() {
    if (ruling === present) onClose();
    else submit({ type: "event_decide", club: club.code, room, result: ruling });
  }

  return (
    <Form class="stack" onSubmit={decide}>
      <Choice
        legend={result ? words().changeHow : words().decideHow}
        options={RULINGS}
        label={label}
        explain={(option) => (option === present ? words().presentResult : "")}
        value={ruling}
        onChange={setRuling}
      />
      <Problem failure={failure} />
      <button class="button danger" aria-disabled={busy}>
        {words().decide}
      </button>
    </Form>
  );
}

export function Decide(props: Props) {
  return (
    <Dialog title={versus(props.players)} onClose={props.onClose}>
      <RulingForm {...props} />
    </Dialog>
  );
}

function PlayerSelect(
  props: RenderableProps<{ among: Standing[]; value?: Standing; onChange: (id: string) => void }>,
) {
  return (
    <label class="field">
      <span>{props.children}</span>
      <select
        value={props.value?.player}
        onChange={(event) => props.onChange(event.currentTarget.value)}
      >
        {props.among.map(({ player, name }) => (
          <option key={player} value={player}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

function ChangeDialog({ club, event, meetings, onClose }: EventProps & { onClose: () => void }) {
  const [firstId, setFirst] = useState<string>();
  const [secondId, setSecond] = useState<string>();
  const encounterOf = indexMeetings(meetings);
  const byName = event.standings.toSorted((a, b) => a.name.localeCompare(b.name));
  const opponentsOf = (id = "") => byName.filter(({ player }) => encounterOf(id, player));
  const pick = (among: Standing[], id?: string) =>
    among.find(({ player }) => player === id) ?? among[0];

  const players = byName.filter(({ player }) => opponentsOf(player).length > 0);
  const first = pick(players, firstId);
  const opponents = opponentsOf(first?.player);
  const second = pick(opponents, secondId);
  const meeting = first && second && encounterOf(first.player, second.player)?.meeting;
  return (
    <Dialog title={words().changeResult} onClose={onClose}>
      <div class="pair">
        <PlayerSelect among={players} value={first} onChange={setFirst}>
          {words().columns.name}
        </PlayerSelect>
        <PlayerSelect among={opponents} value={second} onChange={setSecond}>
          {words().against}
        </PlayerSelect>
      </div>
      {meeting?.room && (
        <RulingForm
          key={meeting.game}
          club={club}
          room={meeting.room}
          players={namesAt(meeting, event)}
          result={meeting.result}
          onClose={onClose}
        />
      )}
    </Dialog>
  );
}

export function ChangeResult(props: EventProps) {
  const [open, setOpen] = useState(false);
  // A ruling names its game by the room, which the host may have closed.
  const meetings = props.meetings.filter(({ room }) => room !== null);
  if (meetings.length === 0 && !open) return null;
  return (
    <>
      <button class="button small" onClick={() => setOpen(true)}>
        {words().changeResult}
      </button>
      {open && <ChangeDialog {...props} meetings={meetings} onClose={() => setOpen(false)} />}
    </>
  );
}
