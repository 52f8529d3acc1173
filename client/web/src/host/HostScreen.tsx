// /host: all that the server holds, for whoever has the host's link.
import { useLayoutEffect } from "preact/hooks";
import { href, rewriteAddress, type Address } from "../app/router";
import { oneOf } from "../app/storage";
import { useTabTitle } from "../app/tab";
import type * as Wire from "../net/protocol";
import { addStyles } from "../ui/lazy";
import { Loading } from "../ui/Notices";
import { hostKey, useHostQuery } from "./api";
import { ClubRow } from "./ClubRow";
import { Data } from "./Data";
import { DeletionReport } from "./DeleteButton";
import { GameRow } from "./GameRow";
import css from "./host.css" with { type: "text" };
import { List } from "./List";
import { PlayerRow } from "./PlayerRow";
import { Status } from "./Status";
import { words } from "./words";

const TABS = ["rooms", "games", "players", "clubs", "data"] as const;
type Tab = (typeof TABS)[number];

addStyles(css);

function NeedsLink({ title }: { title: string }) {
  return (
    <div class="card sheet host-locked">
      <h1>{title}</h1>
      <p class="muted">{words().whereIsLink}</p>
      <code>kono-server host-link</code>
    </div>
  );
}

function Contents({ tab, search }: { tab: Exclude<Tab, "data">; search: string }) {
  const list = { name: tab, firstSearch: search };
  if (tab === "clubs")
    return <List {...list} row={(club: Wire.HostClub) => <ClubRow club={club} />} />;
  if (tab === "players") {
    return <List {...list} row={(player: Wire.HostPlayer) => <PlayerRow player={player} />} />;
  }
  return <List {...list} row={(game: Wire.HostGame) => <GameRow game={game} />} />;
}

function Dashboard({ query }: { query: URLSearchParams }) {
  const { value: status, failure } = useHostQuery<Wire.HostStatus>("status");
  if (failure?.code === "bad_password") return <NeedsLink title={words().linkIsDead} />;
  if (!status) return <Loading failure={failure} />;
  // At a tunnel's new address the host is a stranger, whose first need is the way back to a club.
  const tab = oneOf(TABS, query.get("tab"), status.has_clubs ? "clubs" : "rooms");
  return (
    <div class="host">
      <h1>{words().title}</h1>
      <Status status={status} />
      <nav aria-label={words().title}>
        {TABS.map((each) => (
          <a key={each} href={href(`host?tab=${each}`)} aria-current={each === tab && "page"}>
            {words().tabs[each]}
          </a>
        ))}
      </nav>
      <section key={tab} class="card stack" aria-label={words().tabs[tab]}>
        {tab === "data" ? (
          <Data backups={status.backups} />
        ) : (
          <Contents tab={tab} search={query.get("q") ?? ""} />
        )}
      </section>
      <DeletionReport backups={status.backups} />
    </div>
  );
}

export function HostScreen({ at }: { at: Address }) {
  const given = /^[0-9a-f]+/.exec(at.fragment.get("key") ?? "")?.[0];
  useTabTitle(words().title);

  // In the address bar, the key could be seen or copied on by mistake.
  useLayoutEffect(() => {
    if (!given) return;
    hostKey.update(() => given);
    rewriteAddress("host");
  }, [given]);

  const key = hostKey.value;
  return key ? <Dashboard key={key} query={at.query} /> : <NeedsLink title={words().needsLink} />;
}
