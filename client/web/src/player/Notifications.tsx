// Turning this device's notifications on and off. Nothing shows on a server that sends none.
import { useEffect, useState } from "preact/hooks";
import { language } from "../app/settings";
import { notify } from "../app/Toast";
import type { Failure } from "../net/api";
import type * as Wire from "../net/protocol";
import { useServerInfo } from "../net/queries";
import { Dialog } from "../ui/Dialog";
import { Problem } from "../ui/Problem";
import { CopyField, QrCode } from "../ui/Share";
import { words } from "./words";
import { currentSubscription, obstacle, subscribe, unsubscribe } from "./push";
import { ask, online, type Message } from "./session";

type Status = Message<"notifications">;

function request(action: Wire.NotifyAction, push?: Wire.PushSubscription) {
  return ask<"notifications">({ type: "notify", action, push, language: language.peek() });
}

/** A browser can replace or end its subscription at any time, so the server is told how it stands. */
async function refresh() {
  const answer = await request("status");
  if (!answer.value?.push) return answer;
  const push = await currentSubscription();
  return push ? request("add_push", push) : request("remove_push");
}

/** Undefined on a server that sends no notifications, and until it has said which are on. */
function useNotifications() {
  const serverKey = useServerInfo().value?.push_key;
  const [status, setStatus] = useState<Status>();
  const [isOnline, chosenLanguage] = [online.value, language.value];
  useEffect(() => {
    if (serverKey && isOnline) void refresh().then(({ value }) => value && setStatus(value));
  }, [serverKey, isOnline, chosenLanguage]);
  return serverKey && status ? { serverKey, status, setStatus } : undefined;
}

function Choices({
  serverKey,
  status,
  setStatus,
}: NonNullable<ReturnType<typeof useNotifications>>) {
  const [inTheWay, setInTheWay] = useState(obstacle);
  const [failure, setFailure] = useState<Failure>();
  const [busy, setBusy] = useState(false);
  const canTry = obstacle() === undefined;

  async function change(action: Wire.NotifyAction, push?: Wire.PushSubscription) {
    const answer = await request(action, push);
    const isRefused = action === "add_push" && answer.failure?.code === "not_allowed";
    if (isRefused) setInTheWay("refused");
    setFailure(isRefused ? undefined : answer.failure);
    if (answer.value) setStatus(answer.value);
    return answer.value !== undefined;
  }

  async function turnOn() {
    const push = await subscribe(serverKey);
    setInTheWay(typeof push === "string" ? push : undefined);
    if (typeof push !== "string") await change("add_push", push);
  }

  async function turnOff() {
    if (await change("remove_push")) await unsubscribe();
  }

  async function test() {
    if (await change("test")) notify(words().notifications.testSent);
  }

  const button = (label: string, action: () => Promise<unknown>, isPrimary = false) => (
    <button
      class={isPrimary ? "button primary" : "button"}
      aria-disabled={busy}
      onClick={() => {
        if (busy) return;
        setBusy(true);
        void action().finally(() => setBusy(false));
      }}
    >
      {label}
    </button>
  );
  const offersNtfy = !status.ntfy && !status.push && inTheWay !== undefined;

  return (
    <div class="stack">
      <p class="muted">{words().notifications.purpose}</p>
      <p role="status">
        {status.push && words().notifications.pushIsOn}
        {inTheWay && !status.ntfy && words().notifications.obstacles[inTheWay]}
        {offersNtfy && ` ${words().notifications.ntfyPurpose}`}
        {status.ntfy && ` ${words().notifications.ntfyHow}`}
      </p>
      {status.ntfy && (
        <>
          <CopyField label={words().notifications.ntfyTopic} text={status.ntfy} />
          <QrCode text={status.ntfy} />
          <a href={status.ntfy} target="_blank" rel="noreferrer">
            {words().notifications.openNtfy}
          </a>
        </>
      )}
      <Problem failure={failure} />
      <div class="buttons wrapping">
        {(status.push || status.ntfy) && button(words().notifications.test, test)}
        {status.push
          ? button(words().notifications.turnOff, turnOff)
          : canTry && button(words().notifications.turnOn, turnOn, !status.ntfy)}
        {status.ntfy
          ? button(words().notifications.stopNtfy, () => change("remove_ntfy"))
          : offersNtfy && button(words().notifications.useNtfy, () => change("add_ntfy"), !canTry)}
      </div>
    </div>
  );
}

/** A section of the player's own screen. */
export function Notifications() {
  const notifications = useNotifications();
  if (!notifications) return null;
  return (
    <section class="card listing" aria-label={words().notifications.title}>
      <h2>{words().notifications.title}</h2>
      <Choices {...notifications} />
    </section>
  );
}

/** One quiet line, for a device that has none turned on. */
export function NotificationOffer() {
  const notifications = useNotifications();
  const [isOpen, setOpen] = useState(false);
  if (!notifications) return null;
  const { push, ntfy } = notifications.status;
  return (
    <>
      {!push && !ntfy && (
        <button class="quiet-offer" onClick={() => setOpen(true)}>
          {words().notifications.offer}
        </button>
      )}
      {isOpen && (
        <Dialog title={words().notifications.title} onClose={() => setOpen(false)}>
          <Choices {...notifications} />
        </Dialog>
      )}
    </>
  );
}
