// Components that are fetched when first shown, to keep the first load small.
import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { UNREACHABLE } from "../net/api";
import { useServerInfo } from "../net/queries";
import { t } from "../text";
import { Problem } from "./Problem";

/** A browser remembers a failed import until the page is loaded again. */
function NotLoaded() {
  const { value: server, failure } = useServerInfo();
  const wasDown = useRef(false);
  // Only after an outage, or a file that never loads would reload the page for ever.
  useEffect(() => {
    if (failure) wasDown.current = true;
    else if (server && wasDown.current) location.reload();
  }, [server, failure]);
  return (
    <div class="card sheet">
      <Problem failure={UNREACHABLE} />
      <button class="button primary" onClick={() => location.reload()}>
        {t().tryAgain}
      </button>
    </div>
  );
}

/** For a sheet that is imported as text, since the bundler would add it to the first load. */
export function addStyles(css: string): void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
}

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
    return Component === "failed" ? <NotLoaded /> : Component && <Component {...props} />;
  };
}
