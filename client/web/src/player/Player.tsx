// What concerns the player on every screen: a challenge, a claim, and a device that asks to be linked.
import { useEffect, useState } from "preact/hooks";
import { announce } from "../app/Announcer";
import { navigate } from "../app/router";
import { playSound } from "../app/sound";
import { notify } from "../app/Toast";
import { claimElsewhere, followClubNews } from "../club/news";
import { deliverOutbox } from "../outbox/delivery";
import { askForSeat } from "../room/seats";
import { explain, t, terms } from "../text";
import { IconButton } from "../ui/Icon";
import { lazy } from "../ui/lazy";
import { followGames, waitingElsewhere, type ListedGame } from "./games";
import { followLink, link } from "./linking";
import { followName, takeName } from "./name";
import { followNotices } from "./notices";
import { ask } from "./session";

const LinkQuestion = lazy(async () => (await import("./Link")).LinkQuestion);
const ClaimBanner = lazy(async () => (await import("../club/screens")).ClaimBanner);

/** False if it failed, which the player has then been told. */
export async function declineChallenge(room: string): Promise<boolean> {
  const { failure } = await ask({ type: "decline_challenge", room });
  if (failure) notify(explain(failure));
  return !failure;
}

function Challenge({ game, onLater }: { game: ListedGame; onLater: () => void }) {
  const title = t().challenges(game.opponent?.name ?? "");
  useEffect(() => {
    announce(title);
    playSound("attention");
  }, [title]);

  function accept() {
    askForSeat(game.room, takeName());
    navigate(`r/${game.room}`);
  }

  return (
    <section class="card challenge" aria-label={title}>
      <p>
        <strong>{game.opponent?.name}</strong>
        <small>{t().challengesYou}</small>
        <small>{terms(game)}</small>
      </p>
      <button class="button primary" onClick={accept}>
        {t().accept}
      </button>
      <button class="button" onClick={() => void declineChallenge(game.room)}>
        {t().decline}
      </button>
      <IconButton icon="close" label={t().later} onClick={onLater} />
    </section>
  );
}

export function Player() {
  const [putOff, setPutOff] = useState<readonly string[]>([]);
  useEffect(followGames, []);
  useEffect(followLink, []);
  useEffect(followName, []);
  useEffect(followNotices, []);
  useEffect(followClubNews, []);
  useEffect(deliverOutbox, []);
  // The oldest, so that a new one does not take its place under a finger.
  const game = waitingElsewhere.value.findLast(
    ({ challenge, id }) => challenge && !putOff.includes(id),
  );
  const claim = claimElsewhere.value;
  return (
    <>
      {claim && !game && <ClaimBanner key={claim.player} claim={claim} />}
      {game && (
        <Challenge key={game.id} game={game} onLater={() => setPutOff([...putOff, game.id])} />
      )}
      {link.value && link.value.stage !== "open" && <LinkQuestion link={link.value} />}
    </>
  );
}
