// /c/CODE: asks a newcomer for a name, joins the club and shows its page; or only watches it.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { href, rewriteAddress } from "../app/router";
import { useTabTitle } from "../app/tab";
import { UNREACHABLE } from "../net/api";
import { isTransient } from "../net/queries";
import { useSession } from "../player/hooks";
import { takeName } from "../player/name";
import { me, online } from "../player/session";
import { explain, t } from "../text";
import { Form, NameField } from "../ui/Fields";
import { DeadEnd, Loading } from "../ui/Notices";
import { Problem } from "../ui/Problem";
import { ClubPage } from "./ClubPage";
import { useLiveClub } from "./live-club";
import { Projector } from "./Projector";
import { words } from "./words";

interface Props {
  code: string;
  projector: boolean;
}

function AskName() {
  useTabTitle(words().invitedToClub);
  return (
    <Form class="card sheet" onSubmit={takeName}>
      <p class="eyebrow">{t().gameName}</p>
      <h1>{words().invitedToClub}</h1>
      <div>
        <NameField />
        <small class="muted">{words().nameIsShown}</small>
      </div>
      <Problem failure={online.value ? undefined : UNREACHABLE} />
      <button class="button primary">{t().join}</button>
    </Form>
  );
}

function Connecting() {
  const [hasFailed, setFailed] = useState(false);
  useSession({ onDrop: () => setFailed(true) });
  return <Loading failure={hasFailed ? UNREACHABLE : undefined} />;
}

function Title({ text }: { text: string }) {
  useTabTitle(text);
  return null;
}

/** The old device must not come back as a second member without meaning to. */
function PlaceMoved({ onJoinAnew }: { onJoinAnew: () => void }) {
  useTabTitle(words().placeMoved);
  return (
    <div class="card sheet">
      <h1>{words().placeMoved}</h1>
      <p class="muted">{words().placeMovedDetail}</p>
      <div class="buttons wrapping">
        <a class="button primary" href={href("link")}>
          {words().linkToIt}
        </a>
        <button class="button" onClick={onJoinAnew}>
          {words().joinAnew}
        </button>
      </div>
    </div>
  );
}

function Joined({ code, projector, isStranger }: Props & { isStranger: boolean }) {
  const club = useLiveClub(code, projector ? "watch" : "join");
  const info = club?.info.value;
  const failure = club?.failure.value;
  const gone = club?.gone.value;

  // The address bar is where people copy the link from, so it follows a replaced one. After
  // leaving, it must not lead a reload back in.
  const path = gone ? "" : info && `c/${info.club}${projector ? "/screen" : ""}`;
  useLayoutEffect(() => {
    if (typeof path === "string") rewriteAddress(path);
  }, [path]);

  if (failure?.code === "no_such_club" || (gone && projector)) {
    return <DeadEnd title={words().noSuchClub} detail={words().noSuchClubDetail} />;
  }
  if (gone?.why === "moved" || failure?.cause === "place_moved") {
    return <PlaceMoved onJoinAnew={() => club?.joinAnew()} />;
  }
  if (gone) {
    return <DeadEnd title={words().notAMember} detail={t().clubGone[gone.why](gone.name)} />;
  }
  if (failure && !isTransient(failure)) {
    return <DeadEnd title={words().cannotJoin} detail={explain(failure)} />;
  }
  if (!club || !info) return <Connecting />;
  return (
    <>
      <Title text={info.name} />
      <div class="outage" role="status">
        {!online.value && <p class="problem">{words().mayBeOutdated}</p>}
      </div>
      {projector ? (
        <Projector club={club} info={info} />
      ) : (
        <ClubPage club={club} info={info} isStranger={isStranger} />
      )}
    </>
  );
}

export function ClubScreen(props: Props) {
  const wasNameless = useRef(false);
  if (!me.value) return <Connecting />;
  if (me.value.name !== "" || props.projector)
    return <Joined {...props} isStranger={wasNameless.current} />;
  wasNameless.current = true;
  return <AskName />;
}
