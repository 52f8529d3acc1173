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
import { w } from "./words";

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
      title={isThis ? w().leaveQuestion : w().signOutQuestion(device.label || w().unknownDevice)}
      yes={w().signOut}
      no={t().cancel}
      onConfirm={() => void signOut()}
      onClose={onClose}
    >
      <p class="muted">{isThis ? w().leaveDetail : w().signOutDetail}</p>
      {isOnly && <p class="problem mild">{w().onlyDevice}</p>}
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
              <strong>{device.label || w().unknownDevice}</strong>
              <small>
                {device.id === me.value?.device
                  ? w().thisDevice
                  : t()[device.online ? "online" : "offline"]}
                {" · "}
                {w().added(dateOf(device.added_at))}
              </small>
            </div>
            <button class="button" onClick={() => setLeaving(device)}>
              {w().signOut}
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
          {w().linkDevice}
        </button>
        <a class="button" href={href("link")}>
          {w().haveCode}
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
      <section class="card listing" aria-label={w().devices}>
        <h2>{w().devices}</h2>
        <p class="muted">{chatApp ? `${t().inChatApp} ${w().leaveChatApp}` : w().devicesHow}</p>
        <DeviceList />
        <LinkButtons />
        <p class="muted">{w().sharedComputer}</p>
      </section>
      <Notifications />
    </div>
  );
}
