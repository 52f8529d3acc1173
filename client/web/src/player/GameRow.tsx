// One of the player's games in a list.
import { href } from "../app/router";
import type { Result, Side } from "../net/protocol";
import { askForSeat, credentialsFor } from "../room/seats";
import { dateOf, nameOf, t, terms } from "../text";
import { TimeLeft } from "../ui/TimeLeft";
import type { ListedGame } from "./games";
import { takeName } from "./name";

function titleOf({ opponent, invited, side }: ListedGame): string {
  const rival = opponent ?? invited;
  return rival ? nameOf(rival, side) : t().openInvite;
}

function resultFor(side: Side, { winner, reason }: Result): string {
  if (winner) return winner === side ? t().youWon : t().youLost;
  return reason === "aborted" ? t().aborted : t().drawn;
}

function newsOf({ challenge, offer, result, side, status, my_turn }: ListedGame): string {
  if (challenge) return t().challengesYou;
  if (result)
    return [resultFor(side, result), offer && t().offered[offer]].filter(Boolean).join(" · ");
  if (offer) return t().offered[offer];
  if (status === "waiting") return t().statuses.waiting;
  return my_turn ? t().yourTurn : t().theirTurn;
}

export function GameRow({ game }: { game: ListedGame }) {
  const { room, waits, due } = game;
  const isOver = game.status === "over";
  const roomLabel = game.challenge || (isOver && waits) ? t().open : isOver ? t().room : t().resume;

  // The seat may have been taken on another device, which has its token.
  function claimSeat() {
    if (!game.challenge && credentialsFor(room).length === 0) askForSeat(room, takeName());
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
        <small>{isOver ? dateOf(game.started_at) : terms(game)}</small>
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
