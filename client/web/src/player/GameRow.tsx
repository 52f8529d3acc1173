// One of the player's games in a list.
import { href } from "../app/router";
import { SIDES } from "../board/notation";
import type { Abort, Result } from "../net/protocol";
import { returnTo } from "../room/seats";
import { dateOf, nameOf, reasonFor, t, terms, verdict } from "../text";
import { TimeLeft } from "../ui/TimeLeft";
import { lastChangeOf, type ListedGame } from "./games";
import { takeName } from "./name";

function titleOf({ opponent, invited, side, both }: ListedGame): string {
  if (both) return t().twoPlayers;
  const rival = opponent ?? invited;
  return rival ? nameOf(rival, side) : t().openInvite;
}

function newsOf({ challenge, offer, result, side, status, my_turn, both }: ListedGame): string {
  if (challenge) return t().challengesYou;
  if (result) {
    const ending = verdict(result, both ? SIDES : [side]);
    return offer ? `${ending} · ${t().offered[offer]}` : ending;
  }
  if (offer) return t().offered[offer];
  if (status === "waiting" || both) return t().statuses[status];
  return my_turn ? t().yourTurn : t().theirTurn;
}

/** A row has no room to explain a blockade. */
function briefReason(result: Result, abort?: Abort): string {
  return result.reason === "blockade" ? t().byBlockade : reasonFor(result, abort);
}

export function GameRow({ game }: { game: ListedGame }) {
  const { room, waits, due } = game;
  const isOver = game.status === "over";
  const roomLabel = game.challenge || (isOver && waits) ? t().open : isOver ? t().room : t().resume;

  function claimSeat() {
    if (!game.challenge) returnTo(game, takeName());
  }

  return (
    <li class={waits ? "game-row waits" : "game-row"}>
      <div>
        <strong>{titleOf(game)}</strong>
        <small class="news">
          {newsOf(game)}
          {due !== undefined && (
            <>
              {" "}
              · <TimeLeft until={due} />
            </>
          )}
        </small>
        {game.result && <small>{briefReason(game.result, game.abort)}</small>}
        <small>{isOver ? dateOf(lastChangeOf(game)) : terms(game)}</small>
      </div>
      <a class={waits ? "button primary" : "button"} href={href(`r/${room}`)} onClick={claimSeat}>
        {roomLabel}
      </a>
      {isOver && !waits && (
        <a class="button" href={href(`g/${game.id}`)}>
          {t().review}
        </a>
      )}
    </li>
  );
}
