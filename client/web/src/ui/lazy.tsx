// Components that are fetched when first shown, to keep the first load small.
import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { useEffect } from "preact/hooks";
import { UNREACHABLE } from "../net/api";
import { t } from "../text";
import { Problem } from "./Problem";

/** As in `lazy(async () => (await import("./Screen")).Screen)`. */
export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>) {
  const loaded = signal<ComponentType<Props> | "failed" | null>(null);
  return function Lazy(props: Props) {
    useEffect(() => {
      load().then(
        (component) => (loaded.value = component),
        () => (loaded.value = "failed"),
      );
    }, []);
    const Component = loaded.value;
    if (Component !== "failed") return Component && <Component {...props} />;
    // A browser remembers a failed import until the page is loaded again.
    return (
      <div class="card sheet">
        <Problem failure={UNREACHABLE} />
        <button class="button primary" onClick={() => location.reload()}>
          {t().tryAgain}
        </button>
      </div>
    );
  };
}
