// The dialog that sets up a game, against a friend or the computer.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { isRecord, oneOf, stored } from "../app/storage";
import { sideToMove } from "../board/notation";
import type { Position, TimeControl, Variant } from "../net/protocol";
import { useServerInfo } from "../net/queries";
import { clockName, t } from "../text";
import { Dialog } from "../ui/Dialog";
import { Choice, Form, NameField, takeName, Toggle } from "../ui/Fields";
import { Problem } from "../ui/Problem";
import { useCreateRoom } from "./create";

export const VARIANTS = ["standard", "classic"] as const;
const LEVELS = ["easy", "medium", "hard", "perfect"] as const;
const SIDE_CHOICES = ["black", "random", "white"] as const;
/** Minutes for the game, plus seconds for each move. */
const CLOCKS = [null, "1+1", "3+2", "5+3", "10+5"] as const;

/** The choices of last time. */
const lastChoices = stored("new-game", (raw) => {
  const saved = isRecord(raw) ? raw : {};
  return {
    variant: oneOf(VARIANTS, saved.variant, "standard"),
    level: oneOf(LEVELS, saved.level, "easy"),
    side: oneOf(SIDE_CHOICES, saved.side, "random"),
    clock: oneOf(CLOCKS, saved.clock, null),
  };
});

function timeControl(clock: (typeof CLOCKS)[number]): TimeControl | null {
  if (!clock) return null;
  const [minutes = 0, seconds = 0] = clock.split("+").map(Number);
  return { initial_ms: minutes * 60_000, increment_ms: seconds * 1000 };
}

interface Props {
  against: "friend" | "computer";
  /** To play on from a position, not from the start. */
  from?: { position: Position; variant: Variant };
}

function NewGame({ against, from, onClose }: Props & { onClose: () => void }) {
  const { create, cancel, busy, failure } = useCreateRoom();
  const solver = useServerInfo().value?.solver ?? true;
  const [listed, setListed] = useState(false);
  const [choices, setChoices] = useState(() =>
    from
      ? { ...lastChoices.value, variant: from.variant, side: sideToMove(from.position) }
      : lastChoices.value,
  );
  const choose = (change: Partial<typeof choices>) => setChoices({ ...choices, ...change });
  const levels = LEVELS.filter((level) => solver || level !== "perfect");
  const level = oneOf(levels, choices.level, "hard");

  function submit() {
    if (!from) lastChoices.update(() => choices);
    create({
      request: {
        name: takeName(),
        side: choices.side,
        variant: choices.variant,
        position: from?.position,
        clock: timeControl(choices.clock) ?? undefined,
        ...(against === "computer" ? { bot: level } : { public: listed }),
      },
    });
  }

  return (
    <Dialog title={t().playAgainst[against]} onClose={onClose}>
      {/* A request that is still waiting for the server has the old options. */}
      <Form class="stack" onSubmit={submit} onChange={cancel}>
        <NameField />
        {against === "computer" && (
          <Choice
            legend={t().level}
            options={levels}
            label={(option) => t().levels[option]}
            value={level}
            onChange={(option) => choose({ level: option })}
          />
        )}
        {from ? (
          <p class="muted">{t().fromPosition(t().variants[from.variant])}</p>
        ) : (
          <Choice
            legend={t().variant}
            options={VARIANTS}
            label={(option) => t().variants[option]}
            explain={(option) => t().variantRules[option]}
            value={choices.variant}
            onChange={(variant) => choose({ variant })}
          />
        )}
        <Choice
          legend={t().clockLegend}
          options={CLOCKS}
          label={(option) => (option ? clockName(timeControl(option)) : t().none)}
          value={choices.clock}
          onChange={(clock) => choose({ clock })}
        />
        <Choice
          legend={t().yourSide}
          options={SIDE_CHOICES}
          label={(option) => (option === "random" ? t().random : t().sides[option])}
          value={choices.side}
          onChange={(side) => choose({ side })}
        />
        {against === "friend" && (
          <Toggle label={t().listInLobby} checked={listed} onChange={setListed} />
        )}
        <div class="stack dialog-action">
          <Problem failure={failure} />
          <button class="button primary" autofocus aria-disabled={busy}>
            {against === "friend" ? t().createInvite : t().startGame}
          </button>
        </div>
      </Form>
    </Dialog>
  );
}

export function NewGameButton(props: Props & { class: string; children: ComponentChildren }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button class={props.class} onClick={() => setOpen(true)}>
        {props.children}
      </button>
      {open && <NewGame against={props.against} from={props.from} onClose={() => setOpen(false)} />}
    </>
  );
}
