// The games that are under way in a club. An organiser can end those of the event.
import { useState } from "preact/hooks";
import { smallScreen } from "../app/settings";
import { SIDES } from "../board/notation";
import type { ClubBoard, Ruling } from "../net/protocol";
import { t, versus } from "../text";
import { Dialog } from "../ui/Dialog";
import { Choice, Form } from "../ui/Fields";
import { Problem } from "../ui/Problem";
import { Boards } from "./Boards";
import type { LiveClub } from "./live-club";
import { useRequest } from "./requests";
import { words } from "./words";

const RULINGS = ["abort", ...SIDES, "draw"] as const;
/** On a phone the members and the chat are below the boards, and must stay within reach. */
const BOARDS_ON_A_PHONE = 6;

function Decide(props: { club: LiveClub; board: ClubBoard; onClose: () => void }) {
  const { club, board, onClose } = props;
  const [result, setResult] = useState<Ruling>("abort");
  const { submit, busy, failure } = useRequest(onClose);

  function label(ruling: Ruling): string {
    if (ruling === "abort") return words().voidGame;
    return ruling === "draw" ? t().drawn : words().winFor(board.players[ruling].name);
  }

  return (
    <Dialog title={versus(board.players)} onClose={onClose}>
      <Form
        class="stack"
        onSubmit={() => submit({ type: "event_decide", club: club.code, room: board.room, result })}
      >
        <Choice
          legend={words().decideHow}
          options={RULINGS}
          label={label}
          explain={() => ""}
          value={result}
          onChange={setResult}
        />
        <Problem failure={failure} />
        <button class="button danger" aria-disabled={busy}>
          {words().decide}
        </button>
      </Form>
    </Dialog>
  );
}

export function LiveGames({ club }: { club: LiveClub }) {
  const [deciding, setDeciding] = useState<string>();
  const boards = club.boards.value;
  const [all, setAll] = useState(false);
  const shown = all || !smallScreen.value ? boards : boards.slice(0, BOARDS_ON_A_PHONE);
  const chosen = boards.find(({ room }) => room === deciding);
  const isOrganiser = club.self.value?.organiser;
  const tools = ({ in_event, room }: ClubBoard) =>
    isOrganiser &&
    in_event && (
      <button class="text-button" onClick={() => setDeciding(room)}>
        {words().decide}
      </button>
    );

  return (
    <section class="card club-card stack" aria-label={words().liveGames}>
      <h2>{words().liveGames}</h2>
      {boards.length === 0 ? (
        <p class="muted">{words().noLiveGames}</p>
      ) : (
        <Boards boards={shown} tools={tools} />
      )}
      {shown.length < boards.length && (
        <button class="text-button" onClick={() => setAll(true)}>
          {words().allGames(boards.length)}
        </button>
      )}
      {chosen && <Decide club={club} board={chosen} onClose={() => setDeciding(undefined)} />}
    </section>
  );
}
