// One of the player's games in a list.
import { href } from "../app/router";
import { SIDES } from "../board/notation";
import { askForSeat, credentialsFor } from "../room/seats";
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

export function GameRow({ game }: { game: ListedGame }) {
  const { room, waits, due } = game;
  const isOver = game.status === "over";
  const roomLabel = game.challenge || (isOver && waits) ? t().open : isOver ? t().room : t().resume;

  function claimSeat() {
    if (!game.challenge && credentialsFor(room).length === 0) askForSeat(room, takeName());
  // The seat may have been taken on another device, which has its token.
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
        {game.result && <small>{reasonFor(game.result, game.abort)}</small>}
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
