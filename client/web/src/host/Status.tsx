// Whether the server does its job: a line for each part, which is fine or says what to do.
import type { ComponentChildren } from "preact";
import type { HostStatus } from "../net/protocol";
import { DAY_MS, t } from "../text";
import { CopyField } from "../ui/Share";
import { dateOf, sizeOf, words } from "./words";

interface LineProps {
  name: string;
  fact: string;
  /** What the host can do about it. A line without one is fine. */
  cure?: string | false;
  command?: string;
  children?: ComponentChildren;
}

function Line({ name, fact, cure, command, children }: LineProps) {
  return (
    <div class={cure ? "ailing" : undefined}>
      <dt>
        <span role="img" aria-label={cure ? words().needsCare : words().fine}>
          {cure ? "!" : "✓"}
        </span>
        <span>{name}</span>
      </dt>
      <dd>
        {children}
        <p>{cure ? `${fact} ${cure}` : fact}</p>
        {cure && command && <code>{command}</code>}
      </dd>
    </div>
  );
}

function Address({ base_url, reach, address_lasts }: HostStatus) {
  const { name, lasts, changes, cure } = words().address;
  return (
    <Line
      name={name}
      fact={address_lasts ? lasts : `${t().reachDetail[reach]} ${changes}`}
      cure={!address_lasts && cure}
      command="sudo kono-setup example.org"
    >
      <CopyField label={name} text={base_url} command />
    </Line>
  );
}

function Notices({ notices, notice_failure: failure }: HostStatus) {
  const { name, on, off, turnOn, failed, cure } = words().notices;
  if (!notices) return <Line name={name} fact={off} cure={turnOn} />;
  if (!failure) return <Line name={name} fact={on} />;
  const isRecent = Date.now() - failure.at < DAY_MS;
  const fact = `${on} ${failed(dateOf(failure.at), failure.why)}`;
  return <Line name={name} fact={fact} cure={isRecent && cure} />;
}

function Backups({ backups: { days, count, last_at, failure } }: HostStatus) {
  const { name, off, turnOn, noneYet, last, failed, cure } = words().backups;
  if (days === 0) return <Line name={name} fact={off} cure={turnOn} />;
  const latest = last_at !== null && last(dateOf(last_at), count, days);
  if (!failure) return <Line name={name} fact={latest || noneYet} />;
  const fact = [latest, failed(dateOf(failure.at), failure.why)].filter(Boolean).join(" ");
  return <Line name={name} fact={fact} cure={cure} />;
}

function Disk({ free_bytes, used_bytes, database_bytes, disk_full }: HostStatus) {
  const { name, space, cure } = words().disk;
  const fact = space(sizeOf(free_bytes), sizeOf(used_bytes), sizeOf(database_bytes));
  return <Line name={name} fact={fact} cure={disk_full && cure} />;
}

export function Status({ status }: { status: HostStatus }) {
  const { name, running } = words().version;
  return (
    <dl class="card host-status">
      <Address {...status} />
      <Notices {...status} />
      <Backups {...status} />
      <Disk {...status} />
      <Line name={name} fact={running(status.version, status.connections)} />
    </dl>
  );
}
