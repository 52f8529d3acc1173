// Why a request failed, in the player's language.
import type { Failure } from "../net/api";
import { explain } from "../text";

export function Problem({ failure }: { failure?: Failure }) {
  if (!failure) return null;
  return (
    <p class={failure.code === "solving" ? "problem mild" : "problem"} role="alert">
      {explain(failure)}
    </p>
  );
}
