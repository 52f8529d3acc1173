// A member who comes back as a stranger asks for their place, and an organiser answers.
import { useEffect, useRef, useState } from "preact/hooks";
import { notify } from "../app/Toast";
import { t } from "../text";
import { Dialog } from "../ui/Dialog";
import { Tool } from "../ui/Icon";
import type { ClubProps } from "./live-club";
import { manage, tell } from "./requests";
import { words } from "./words";

export function ClaimButton({ club, info }: ClubProps) {
  const [open, setOpen] = useState(false);
  const self = club.self.value;
  const away = info.members.filter(({ online }) => !online);
  if (!self || self.organiser || self.claims || away.length === 0) return null;

  function claim(player: string) {
    setOpen(false);
    tell({ type: "club_claim", club: club.code, player });
  }

  return (
    <>
      <button class="text-button" onClick={() => setOpen(true)}>
        {words().beenHere}
      </button>
      {open && (
        <Dialog title={words().claimTitle} onClose={() => setOpen(false)}>
          <p class="muted">{words().claimHow}</p>
          <div class="menu">
            {away
              .sort((a, b) => a.name.localeCompare(b.name))
              .map(({ player, name }) => (
                <Tool key={player} icon="friend" label={name} onClick={() => claim(player)} />
              ))}
          </div>
        </Dialog>
      )}
    </>
  );
}

/** The player's own claim while it waits, and for an organiser all that wait. */
export function OpenClaims({ club, info }: ClubProps) {
  const self = club.self.value;
  const wanted = club.member(self?.claims);

  // A claim that is confirmed takes the old member off the list. If they are still on it, it was not.
  const claimed = useRef<string>();
  useEffect(() => {
    if (!wanted && club.member(claimed.current)) notify(words().claimRefused);
    claimed.current = wanted?.player;
  }, [club, wanted]);

  if (wanted) {
    return (
      <div class="problem mild row">
        <p role="status">{words().claimWaits(wanted.name)}</p>
        <button class="button small" onClick={() => tell({ type: "club_claim", club: club.code })}>
          {t().cancel}
        </button>
      </div>
    );
  }
  if (!self?.organiser) return null;
  return (
    <>
      {info.members.map(({ player, name, claims }) => {
        const place = club.member(claims);
        const answer = (action: "confirm_claim" | "refuse_claim") => () =>
          tell(manage(club, { action, player }));
        return (
          place && (
            <div key={player} class="problem mild row wraps">
              <p role="alert">{words().claimAsks(name, place.name)}</p>
              <div class="buttons">
                <button class="button small" onClick={answer("refuse_claim")}>
                  {words().refuse}
                </button>
                <button class="button small primary" onClick={answer("confirm_claim")}>
                  {words().confirm}
                </button>
              </div>
            </div>
          )
        );
      })}
    </>
  );
}
