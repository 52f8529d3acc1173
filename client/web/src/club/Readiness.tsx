// A member's own part in the event: getting a game, pausing, and whom they have yet to play.
import { href } from "../app/router";
import type { ClubMember } from "../net/protocol";
import { t } from "../text";
import { Problem } from "../ui/Problem";
import type { LiveClub } from "./live-club";
import { indexMeetings, sideOf, type EventProps } from "./meetings";
import { useRequest } from "./requests";
import { words } from "./words";

type Stage = keyof ReturnType<typeof words>["readiness"];

function ReadyButton({ club, stage, ready }: { club: LiveClub; stage: Stage; ready: boolean }) {
  const { submit, busy, failure } = useRequest();
  const [text, action] = words().readiness[stage];
  return (
    <>
      <div class={stage === "missed" ? "readiness row missed" : "readiness row"}>
        <p role="status" class={stage === "ready" ? "pulse" : undefined}>
          {text}
        </p>
        <button
          class={ready ? "button" : "button primary"}
          aria-disabled={busy}
          onClick={() => submit({ type: "ready", club: club.code, ready: !ready })}
        >
          {action}
        </button>
      </div>
      <Problem failure={failure} />
    </>
  );
}

function YetToPlay({ unmet }: { unmet: readonly ClubMember[] }) {
  const why = ({ online, ready }: ClubMember) => !online && !ready && words().away;
  return (
    <p class="yet-to-play" tabIndex={0}>
      <strong>{words().yetToPlay(unmet.length)}</strong>{" "}
      <span>
        {unmet
          .toSorted((a, b) => Number(b.online) - Number(a.online))
          .map((member, index) => (
            <span key={member.player} class={why(member) ? "muted" : undefined}>
              {index > 0 && <span>, </span>}
              <bdi>{member.name}</bdi>
              {why(member) && <span> ({why(member)})</span>}
            </span>
          ))}
      </span>
    </p>
  );
}

function leagueStage({ ready, paused }: ClubMember, hasEntered: boolean): Stage {
  if (ready) return "inLeague";
  if (paused) return "missed";
  return hasEntered ? "paused" : "notInLeague";
}

export function Readiness({ club, info, event, meetings }: EventProps) {
  const self = club.self.value;
  // To play under the newcomer's name would split one person's results over two rows.
  if (!self || self.claims) return null;

  const isLeague = event.per_move_ms !== undefined;
  const room = meetings.find((meeting) => !meeting.result && sideOf(meeting, self.player))?.room;
  if (room && !isLeague) {
    return (
      <div class="readiness row">
        <p>{words().gameUnderWay}</p>
        <a class="button primary" href={href(`r/${room}`)}>
          {t().resume}
        </a>
      </div>
    );
  }
  if (event.status !== "running") return null;

  const encounterOf = indexMeetings(meetings);
  const entered = new Set(event.standings.map(({ player }) => player));
  const others = info.members.filter((member) => member !== self && entered.has(member.player));
  const unmet = others.filter(({ player }) => !encounterOf(self.player, player));
  const hasMetAll = others.length > 0 && unmet.length === 0;
  const ready = self.ready ?? false;
  const liveStage = ready ? "ready" : "notReady";
  const stage = isLeague ? leagueStage(self, entered.has(self.player)) : liveStage;
  return (
    <>
      {!(hasMetAll && stage === "notReady") && (
        <ReadyButton club={club} stage={stage} ready={ready} />
      )}
      {unmet.length > 0 && <YetToPlay unmet={unmet} />}
      {hasMetAll && !room && !event.all_met && <p>{words().metEveryone}</p>}
    </>
  );
}
