// /me: the player's name and devices, and the way to leave a computer clean.
import { useState } from "preact/hooks";
import { href, navigate } from "../app/router";
import { useTabTitle } from "../app/tab";
import type { DeviceInfo, Devices } from "../net/protocol";
import { dateOf, t } from "../text";
import { Confirm } from "../ui/Dialog";
import { Form, NameField } from "../ui/Fields";
import { Problem } from "../ui/Problem";
import { chatApp } from "./browser";
import { useAsk, usePlayerQuery } from "./hooks";
import { LinkOffer } from "./Link";
import { link } from "./linking";
import { saveName, takeName } from "./name";
import { Notifications } from "./Notifications";
import { forgetPlayer, me, online } from "./session";
import { words } from "./words";

interface SignOutProps {
  device: DeviceInfo;
  isOnly: boolean;
  onClose: () => void;
}

function SignOut({ device, isOnly, onClose }: SignOutProps) {
  const { send, failure } = useAsk();
  const isThis = device.id === me.value?.device;

  async function signOut() {
    if (!(await send({ type: "sign_out", device: device.id }))) return;
    onClose();
    if (!isThis) return;
    navigate("");
    forgetPlayer();
  }

  return (
    <Confirm
      title={
        isThis
          ? words().leaveQuestion
          : words().signOutQuestion(device.label || words().unknownDevice)
      }
      yes={words().signOut}
      no={t().cancel}
      onConfirm={() => void signOut()}
      onClose={onClose}
    >
      <p class="muted">{isThis ? words().leaveDetail : words().signOutDetail}</p>
      {isOnly && <p class="problem mild">{words().onlyDevice}</p>}
      <Problem failure={failure} />
    </Confirm>
  );
}

function DeviceList() {
  const [leaving, setLeaving] = useState<DeviceInfo | null>(null);
  const version = `${leaving?.id} ${link.value?.stage}`;
  const { value, failure } = usePlayerQuery<Devices>("me/devices", version);
  const devices = value?.devices ?? [];
  return (
    <>
      <Problem failure={failure} />
      <ul>
        {devices.map((device) => (
          <li key={device.id}>
            <div>
              <strong>{device.label || words().unknownDevice}</strong>
              <small>
                {device.id === me.value?.device
                  ? words().thisDevice
                  : t()[device.online ? "online" : "offline"]}
                {" · "}
                {words().added(dateOf(device.added_at))}
              </small>
            </div>
            <button class="button" onClick={() => setLeaving(device)}>
              {words().signOut}
            </button>
          </li>
        ))}
      </ul>
      {leaving && (
        <SignOut device={leaving} isOnly={devices.length === 1} onClose={() => setLeaving(null)} />
      )}
    </>
  );
}

function LinkButtons() {
  const { send, busy, failure } = useAsk();
  function start() {
    takeName(); // The other device confirms by this name.
    void send({ type: "link_start" });
  }
  return (
    <>
      <Problem failure={failure} />
      <div class="buttons">
        <button class="button primary" aria-disabled={busy} onClick={start}>
          {words().linkDevice}
        </button>
        <a class="button" href={href("link")}>
          {words().haveCode}
        </a>
      </div>
      {link.value?.stage === "open" && <LinkOffer link={link.value} />}
    </>
  );
}

export function MeScreen() {
  useTabTitle(t().nameAndDevices);
  return (
    <div class="column">
      <header>
        <h1>{t().nameAndDevices}</h1>
        <a href={href("games")}>{t().yourGames}</a>
      </header>
      {me.value && !online.value && <p class="problem mild">{t().reconnecting}</p>}
      <Form class="card listing" onSubmit={saveName}>
        <NameField />
        <p class="muted">{t().nameApplies}</p>
      </Form>
      <section class="card listing" aria-label={words().devices}>
        <h2>{words().devices}</h2>
        <p class="muted">
          {chatApp ? `${t().inChatApp} ${words().leaveChatApp}` : words().devicesHow}
        </p>
        <DeviceList />
        <LinkButtons />
        <p class="muted">{words().sharedComputer}</p>
      </section>
      <Notifications />
    </div>
  );
}
