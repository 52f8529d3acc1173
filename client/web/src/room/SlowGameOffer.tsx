// Offers notifications to someone who has a seat in a slow game.
import { lazy } from "../ui/lazy";
import type { Snapshot } from "./snapshot";

const Offer = lazy(async () => (await import("../player/Notifications")).NotificationOffer);

export function SlowGameOffer({ joined, state }: Pick<Snapshot, "joined" | "state">) {
  const helps = joined.per_move_ms && joined.side !== "spectator" && state.status !== "over";
  return helps ? <Offer /> : null;
}
