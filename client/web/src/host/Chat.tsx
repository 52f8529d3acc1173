// The chat of a room or a club, each line of which the host can delete.
import type { HostChat } from "../net/protocol";
import { t } from "../text";
import { Problem } from "../ui/Problem";
import { remove, useHostQuery } from "./api";
import { DeleteButton } from "./DeleteButton";
import { words } from "./words";

/** `of` is the route of the room or the club. */
export function Chat({ of }: { of: string }) {
  const { value, failure } = useHostQuery<HostChat>(`${of}/chat`);
  return (
    <section>
      <h3 class="eyebrow">{t().chat}</h3>
      <Problem failure={failure} />
      {value?.lines.length === 0 && <p class="muted">{words().noLines}</p>}
      <ul class="host-rows compact">
        {value?.lines.toReversed().map(({ line, name, text }) => (
          <li key={line}>
            <p class="host-summary">
              <strong>
                <bdi>{name}</bdi>
              </strong>
              <bdi>{text}</bdi>
            </p>
            <DeleteButton
              label={words().delete}
              question={words().deleteLine}
              consequence={`${name}: ${text}`}
              action={() => remove(`${of}/chat?line=${line}`)}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}
