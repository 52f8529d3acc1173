// The address bar as a signal. Paths are relative to the app's root, which a proxy may put anywhere.
import { signal } from "@preact/signals";

export const root = new URL(document.baseURI);

export interface Address {
  path: string;
  query: URLSearchParams;
  fragment: URLSearchParams;
  /** Differs for every navigation, so that a screen starts afresh even at the same path. */
  visit: number;
}

let visits = 0;

function readAddress(): Address {
  return {
    path: location.pathname.slice(root.pathname.length).replace(/\/$/, ""),
    query: new URLSearchParams(location.search),
    fragment: new URLSearchParams(location.hash.slice(1)),
    visit: visits++,
  };
}

export const address = signal(readAddress());

export function href(path: string): string {
  return root.pathname + path;
}

export function navigate(path: string): void {
  history.pushState(null, "", href(path));
  address.value = readAddress();
  scrollTo(0, 0);
}

/** Shows the current address afresh. */
export function restartScreen(): void {
  address.value = readAddress();
}

/** Changes what the address bar shows, and leaves the screen and the history alone. */
export function rewriteAddress(path: string): void {
  history.replaceState(null, "", href(path));
}

function followLink(event: MouseEvent): void {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!link || modified || link.hasAttribute("download") || !link.href.startsWith(root.href))
    return;
  event.preventDefault();
  navigate(link.href.slice(root.href.length));
}

export function startRouter(): void {
  // The server's <base> is relative to the first address, and the address is about to change.
  document.querySelector("base")?.setAttribute("href", root.href);
  addEventListener("click", followLink);
  addEventListener("popstate", () => (address.value = readAddress()));
}
