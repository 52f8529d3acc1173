// A member who comes back as a stranger asks for their place, and an organiser answers.
import { useEffect, useRef, useState } from "preact/hooks";
import { announce } from "../app/Announcer";
import { notify } from "../app/Toast";
import type { ClubMember, ClubMessage, PlaceClaimedMessage } from "../net/protocol";
import { BeenHere } from "../player/BeenHere";
import { t } from "../text";
import { Dialog } from "../ui/Dialog";
import { IconButton, Tool } from "../ui/Icon";
import { Problem } from "../ui/Problem";
import type { ClubProps } from "./live-club";
import { forgetClaim } from "./news";
import { tell, useRequest } from "./requests";
import { words } from "./words";

/** Who could confirm that a newcomer is this member. */
function witnessesFor(member: ClubMember, { members }: ClubMessage): ClubMember[] {
  return members.filter((other) => other.organiser && other !== member);
}

function PickName({ club, info }: ClubProps) {
  const [onlyOrganiser, setOnlyOrganiser] = useState<ClubMember>();
  const { submit, failure } = useRequest();
  const away = info.members.filter(({ online }) => !online);

  function pick(member: ClubMember) {
    if (witnessesFor(member, info).length === 0) setOnlyOrganiser(member);
    else submit({ type: "club_claim", club: club.code, player: member.player });
  }

  if (onlyOrganiser) return <p role="alert">{words().onlyOrganiser(onlyOrganiser.name)}</p>;
  if (away.length === 0) return <p>{words().nobodyIsAway}</p>;
  return (
    <>
      <p>{words().claimHow}</p>
      <Problem failure={failure} />
      <div class="menu">
        {away
          .sort((a, b) => a.name.localeCompare(b.name))
          .map((member) => (
            <Tool
              key={member.player}
              icon="friend"
              label={member.name}
              onClick={() => pick(member)}
            />
          ))}
      </div>
    </>
  );
}

export function ClaimButton(props: ClubProps) {
  const self = props.club.self.value;
  if (!self || self.organiser || self.claims) return null;
  return (
    <BeenHere>
      <PickName {...props} />
    </BeenHere>
  );
}

function AnswerButtons({ claim }: { claim: Omit<PlaceClaimedMessage, "type"> }) {
  const { club, player } = claim;
  const answer = (action: "confirm_claim" | "refuse_claim") => () => {
    forgetClaim(claim);
    tell({ type: "club_manage", club, action, player });
  };
  return (
    <div class="buttons">
      <button class="button small" onClick={answer("refuse_claim")}>
        {words().refuse}
      </button>
      <button class="button small primary" onClick={answer("confirm_claim")}>
        {words().confirm}
      </button>
    </div>
  );
}

/** Puts a claim to an organiser who is on any screen but the club's page. */
export function ClaimBanner({ claim }: { claim: PlaceClaimedMessage }) {
  const [open, setOpen] = useState(false);
  const title = words().isBack(claim.name);
  useEffect(() => announce(title), [title]);
  return (
    <section class="card challenge" aria-label={title}>
      <p>
        <strong>{title}</strong>
        <small>{words().newcomerAsks}</small>
      </p>
      <button class="button primary" onClick={() => setOpen(true)}>
        {words().answer}
      </button>
      <IconButton icon="close" label={t().later} onClick={() => forgetClaim(claim)} />
      {open && (
        <Dialog title={title} onClose={() => setOpen(false)}>
          <p class="muted">{words().someoneClaims(claim.name)}</p>
          <AnswerButtons claim={claim} />
        </Dialog>
      )}
    </section>
  );
}

function OwnClaim({ club, info, wanted }: ClubProps & { wanted: ClubMember }) {
  const witnesses = witnessesFor(wanted, info);
  const sentences = [
    witnesses.length > 0 ? words().claimWaits(wanted.name) : words().onlyOrganiser(wanted.name),
    !witnesses.some(({ online }) => online) && words().noOrganiserHere,
  ];
  return (
    <div class="problem mild row">
      <p role="status">{sentences.filter(Boolean).join(" ")}</p>
      <button class="button small" onClick={() => tell({ type: "club_claim", club: club.code })}>
        {t().cancel}
      </button>
    </div>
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

  if (wanted) return <OwnClaim club={club} info={info} wanted={wanted} />;
  if (!self?.organiser) return null;
  return (
    <>
      {info.members.map(({ player, name, claims }) => {
        const place = club.member(claims);
        return (
          place && (
            <div key={player} class="problem mild row wraps">
              <p role="alert">{words().claimAsks(name, place.name)}</p>
              <AnswerButtons claim={{ club: info.club, player, name: place.name }} />
            </div>
          )
        );
      })}
    </>
  );
}
