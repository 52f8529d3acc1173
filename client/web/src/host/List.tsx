// One of the host's lists, with its search box and its pages.
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { rewriteAddress } from "../app/router";
import type { Failure } from "../net/api";
import { t } from "../text";
import { Problem } from "../ui/Problem";
import { changes, requestAsHost } from "./api";
import { unbroken, words } from "./words";

const ROWS_AT_A_TIME = 50;
const TYPING_PAUSE_MS = 200;

export type ListName = "rooms" | "games" | "players" | "clubs";

interface Found<Item> {
  search: string;
  items: Item[];
  hasMore: boolean;
  failure?: Failure;
}

/** The server searches only so far for each page, so this follows `next` until it has `wanted`. */
function useList<Item>(name: ListName, search: string, wanted: number): Found<Item> | undefined {
  const [found, setFound] = useState<Found<Item>>();
  const version = changes.value;

  useEffect(() => {
    const request = new AbortController();
    async function load() {
      const items: Item[] = [];
      for (let before = ""; ;) {
        const { value, failure } = await requestAsHost<{ items: Item[]; next: string | null }>(
          `${name}?${new URLSearchParams({ q: search, before }).toString()}`,
          { signal: request.signal },
        );
        if (request.signal.aborted) return;
        items.push(...(value?.items ?? []));
        before = value?.next ?? "";
        if (before && items.length < wanted) continue;
        setFound({ search, items, hasMore: before !== "", failure });
        return;
      }
    }
    const timer = setTimeout(() => void load(), search ? TYPING_PAUSE_MS : 0);
    return () => {
      clearTimeout(timer);
      request.abort();
    };
  }, [name, search, wanted, version]);

  return found;
}

interface ListProps<Item> {
  name: ListName;
  firstSearch: string;
  row: (item: Item) => ComponentChildren;
}

export function List<Item extends { id: string }>({ name, firstSearch, row }: ListProps<Item>) {
  const [search, setSearch] = useState(firstSearch);
  const [wanted, setWanted] = useState(ROWS_AT_A_TIME);
  const found = useList<Item>(name, search, wanted);
  const isStale = found?.search !== search;

  function onSearch(text: string) {
    setSearch(text);
    setWanted(ROWS_AT_A_TIME);
    rewriteAddress(listPath(name, text));
  }

  return (
    <>
      <div class="inline-field">
        <input
          type="search"
          aria-label={words().search}
          placeholder={words().searchBy[name]}
          value={search}
          onInput={(event) => onSearch(event.currentTarget.value)}
        />
        <button class="button" onClick={() => changes.value++}>
          {words().refresh}
        </button>
      </div>
      <Problem failure={found?.failure} />
      <ul class="host-rows" aria-busy={isStale}>
        {found?.items.map((item) => (
          <li key={item.id}>{row(item)}</li>
        ))}
      </ul>
      <p class="muted host-empty" role="status">
        {isStale
          ? t().loading
          : found.items.length === 0 &&
            !found.failure &&
            (search ? words().noMatch : words().none[name])}
      </p>
      {found?.hasMore && (
        <button class="button" onClick={() => setWanted(found.items.length + ROWS_AT_A_TIME)}>
          {words().showMore}
        </button>
      )}
    </>
  );
}

export function listPath(name: ListName, search: string): string {
  return `host?${new URLSearchParams({ tab: name, q: search }).toString()}`;
}

/** The words of a row. Its buttons follow. */
export function Summary(props: { title: string; tag?: string | false; details: string[] }) {
  return (
    <div class="host-summary">
      <strong>
        <bdi>{props.title}</bdi>
      </strong>
      {props.tag && <span class="tag">{props.tag}</span>}
      <small>{props.details.filter(Boolean).map(unbroken).join(" · ")}</small>
    </div>
  );
}
