// Turning this device's notifications on and off. Nothing shows on a server that sends none.
import { useEffect, useState } from "preact/hooks";
import { language } from "../app/settings";
import type { Answer, Failure } from "../net/api";
import { useServerInfo } from "../net/queries";
import { Dialog } from "../ui/Dialog";
import { Problem } from "../ui/Problem";
import { CopyField, QrCode } from "../ui/Share";
import { useSession } from "./hooks";
import {
  addPush,
  askToNotify,
  obstacle,
  refreshPush,
  registered,
  removePush,
  subscribe,
} from "./push";
import { online, type Message } from "./session";
import { words as playerWords } from "./words";

type Status = Message<"notifications">;

const words = () => playerWords().notifications;

/** Undefined on a server that sends no notifications, and until it has said which are on. */
function useNotifications() {
  const serverKey = useServerInfo().value?.push_key;
  const [status, setStatus] = useState<Status>();
  const [isOnline, chosenLanguage] = [online.value, language.value];
  useEffect(() => {
    if (serverKey && isOnline) void refreshPush().then(({ value }) => value && setStatus(value));
  }, [serverKey, isOnline, chosenLanguage]);
  return serverKey && status ? { serverKey, status, setStatus } : undefined;
}

/** Each has its own `busy`, so a browser that keeps one waiting leaves the others usable. */
function StepButton(props: { label: string; primary?: boolean; step: () => Promise<unknown> }) {
  const [busy, setBusy] = useState(false);
  function onClick() {
    if (busy) return;
    setBusy(true);
    void props.step().finally(() => setBusy(false));
  }
  return (
    <button
      class={props.primary ? "button primary" : "button"}
      aria-disabled={busy}
      onClick={onClick}
    >
      {props.label}
    </button>
  );
}

function NtfyTopic({ url }: { url: string }) {
  const { host, pathname } = new URL(url);
  return (
    <>
      <p>{words().ntfyHow}</p>
      <CopyField label={words().ntfyTopic} text={url} />
      <QrCode text={url} />
      <a href={`ntfy://${host}${pathname}`}>{words().openNtfyApp}</a>
      <a href={url} target="_blank" rel="noreferrer">
        {words().openNtfy}
      </a>
    </>
  );
}

function outcomeOf({ channel, accepted, status }: Message<"notice_tested">): string {
  const service = words().services[channel];
  if (accepted) return words().testAccepted(service);
  return status === undefined
    ? words().testUnanswered(service)
    : words().testRefused(service, status);
}

function Choices({
  serverKey,
  status,
  setStatus,
}: NonNullable<ReturnType<typeof useNotifications>>) {
  const [inTheWay, setInTheWay] = useState(obstacle);
  const [failure, setFailure] = useState<Failure>();
  /** What the services have answered to the latest test, if there is one. */
  const [outcomes, setOutcomes] = useState<readonly Message<"notice_tested">[]>();
  const canTry = obstacle() === undefined;
  const isOnHere = status.push && registered.value !== null;

  function show(answer: Answer<Status>) {
    setFailure(answer.failure);
    if (answer.value) setStatus(answer.value);
    else setOutcomes(undefined);
  }

  useSession({
    onDrop: () => setOutcomes(undefined),
    onMessage(message) {
      if (message.type !== "notice_tested") return;
      setOutcomes((earlier = []) => [...earlier, message]);
      // The server ends a subscription that its service no longer knows.
      if (!message.accepted) void askToNotify({ action: "status" }).then(show);
    },
  });

  async function change(request: Promise<Answer<Status>>) {
    setOutcomes(undefined);
    show(await request);
  }

  async function turnOn() {
    setInTheWay(undefined);
    const subscription = await subscribe(serverKey);
    if (typeof subscription === "string") setInTheWay(subscription);
    else await change(addPush(subscription));
  }

  async function test() {
    setOutcomes([]);
    show(await askToNotify({ action: "test" }));
  }

  const ntfyAction = status.ntfy ? "remove_ntfy" : "add_ntfy";
  return (
    <div class="stack">
      <p class="muted">{words().purpose}</p>
      <p role="status">
        {status.push && (isOnHere ? words().pushIsOn : words().pushIsOnElsewhere)}
        {inTheWay &&
          !status.push &&
          !status.ntfy &&
          `${words().obstacles[inTheWay]} ${words().ntfyPurpose}`}
      </p>
      {status.ntfy && <NtfyTopic url={status.ntfy} />}
      <Problem failure={failure} />
      <div class="buttons wrapping">
        {(status.push || status.ntfy) && <StepButton label={words().test} step={test} />}
        {isOnHere ? (
          <StepButton label={words().turnOff} step={() => change(removePush())} />
        ) : (
          canTry && <StepButton label={words().turnOn} primary={!status.ntfy} step={turnOn} />
        )}
        <StepButton
          label={status.ntfy ? words().stopNtfy : words().useNtfy}
          primary={!canTry && !status.push && !status.ntfy}
          step={() => change(askToNotify({ action: ntfyAction }))}
        />
      </div>
      <p role="status">{outcomes && (outcomes.map(outcomeOf).join(" ") || words().testing)}</p>
    </div>
  );
}

/** A section of the player's own screen. */
export function Notifications() {
  const notifications = useNotifications();
  if (!notifications) return null;
  return (
    <section class="card listing" aria-label={words().title}>
      <h2>{words().title}</h2>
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
          {words().offer}
        </button>
      )}
      {isOpen && (
        <Dialog title={words().title} onClose={() => setOpen(false)}>
          <Choices {...notifications} />
        </Dialog>
      )}
    </>
  );
}
