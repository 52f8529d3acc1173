// Making two devices one player: the code on the first, /link on the second, and the question on both.
import { useEffect, useState } from "preact/hooks";
import { readCode } from "../app/links";
import { rewriteAddress, type Address } from "../app/router";
import { useTabTitle } from "../app/tab";
import type { LinkMessage } from "../net/protocol";
import { t } from "../text";
import { Dialog } from "../ui/Dialog";
import { Form } from "../ui/Fields";
import { Problem } from "../ui/Problem";
import { CopyField, QrCode } from "../ui/Share";
import { chatApp } from "./browser";
import { useAsk } from "./hooks";
import { link as currentLink } from "./linking";
import { ask, me } from "./session";
import { words } from "./words";

/** The dialog goes at once. If the request is lost, the server shows the link again. */
function withdraw(): void {
  currentLink.value = null;
  void ask({ type: "link_answer", accept: false });
}

export function LinkOffer({ link: { code = "", link = "" } }: { link: LinkMessage }) {
  return (
    <Dialog title={words().linkDevice} onClose={withdraw}>
      <p class="muted">{chatApp ? words().linkFromChatApp : words().linkHow}</p>
      <CopyField label={t().link} text={link} />
      {!chatApp && <QrCode text={link} />}
      <div class="link-code">
        <p class="muted">{words().typeCodeAt(link.replace(/^https?:\/\/|#.*/g, ""))}</p>
        <p class="room-code">{code.replace(/^..../, "$& ")}</p>
      </div>
      <p class="muted">{words().linkIsPrivate}</p>
    </Dialog>
  );
}

export function LinkQuestion({ link }: { link: LinkMessage }) {
  const { send, busy, failure } = useAsk();
  const here = me.value?.name || words().unnamed;
  const there = link.other_name || words().unnamed;
  const joining = link.from_host ? words().returnByHost : words().becomePlayer;
  const question = link.started_here ? words().addDevice : joining;
  const stays = link.started_here ? here : there;
  return (
    <Dialog title={question.title(stays)} onClose={withdraw}>
      <ul class="seats" hidden={link.from_host}>
        <li>
          <bdi>{here}</bdi>
          <small>{words().thisDevice}</small>
        </li>
        <li>
          <bdi>{there}</bdi>
          <small>{link.other_device ?? words().unknownDevice}</small>
        </li>
      </ul>
      <p class="muted">{question.detail(stays)}</p>
      <Problem failure={failure} />
      <p class="pulse" role="status" hidden={link.stage !== "confirmed"}>
        {link.stage === "confirmed" && words().confirmThere}
      </p>
      <div class="buttons">
        <button class="button" autofocus onClick={withdraw}>
          {t().cancel}
        </button>
        {link.stage === "asking" && (
          <button
            class="button primary"
            aria-disabled={busy}
            onClick={() => void send({ type: "link_answer", accept: true })}
          >
            {link.from_host ? words().thatIsMe : words().bothAreMine}
          </button>
        )}
      </div>
    </Dialog>
  );
}

export function LinkScreen({ at }: { at: Address }) {
  const given = /^[a-z0-9 -]*/i.exec(at.fragment.get("code") ?? "")?.[0] ?? "";
  const [text, setText] = useState(given);
  const { send, busy, failure } = useAsk();
  useTabTitle(words().linkThisDevice);

  useEffect(() => {
    if (!given) return;
    rewriteAddress("link");
    void send({ type: "link_open", code: given });
  }, [given, send]);

  const submit = () => send({ type: "link_open", code: readCode(text.replace(/.*#code=/s, "")) });
  return (
    <Form class="card sheet" onSubmit={() => void submit()}>
      <h1>{words().linkThisDevice}</h1>
      <p class="muted">{words().whereIsCode}</p>
      <label class="field">
        <span>{words().code}</span>
        <input
          autocomplete="off"
          autocapitalize="characters"
          spellcheck={false}
          required
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </label>
      <Problem failure={failure} />
      <button class="button primary" aria-disabled={busy}>
        {t().next}
      </button>
    </Form>
  );
}
