// The one entry for someone who has played here, but whom this browser does not know.
import type { RenderableProps } from "preact";
import { useState } from "preact/hooks";
import { t } from "../text";
import { lazy } from "../ui/lazy";

const WayBack = lazy(async () => (await import("./WayBack")).WayBack);

/** The props are those of `WayBack`. */
export function BeenHere(props: RenderableProps<{ atLiveGame?: boolean }>) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="text-button" onClick={() => setOpen(true)}>
        {t().beenHere}
      </button>
      {open && <WayBack {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
