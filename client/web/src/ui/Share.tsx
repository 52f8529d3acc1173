// Ways to hand a link to someone: copying it, and a QR code.
import { useEffect, useRef, useState } from "preact/hooks";
import type { Reach } from "../net/protocol";
import { useServerInfo } from "../net/queries";
import { t } from "../text";
import { Dialog } from "./Dialog";
import { Problem } from "./Problem";

const QR_QUIET_ZONE = 3;

async function copy(field: HTMLInputElement): Promise<boolean> {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- plain http has no other way.
    return document.execCommand("copy");
  }
}

/** A `command` is shown whole, as people type it from the screen, and is not the main action. */
export function CopyField(props: { label: string; text: string; command?: boolean }) {
  const { label, text, command } = props;
  const field = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  const [copied, setCopied] = useState<string>();

  async function onCopy() {
    if (field.current && (await copy(field.current))) setCopied(text);
  }

  const Field = command ? "textarea" : "input";
  return (
    <div class="inline-field">
      <Field
        ref={field}
        aria-label={label}
        readOnly
        value={text}
        onFocus={() => field.current?.select()}
      />
      <button
        class={command ? "button" : "button primary"}
        aria-live="polite"
        onClick={() => void onCopy()}
      >
        {copied === text ? t().copied : t().copy}
      </button>
    </div>
  );
}

export function QrCode({ text }: { text: string }) {
  const [rows, setRows] = useState<boolean[][]>([]);

  // The encoder is fetched only here, to keep the first load small. Without it the link still works.
  useEffect(() => {
    import("uqr")
      .then(({ encode }) => setRows(encode(text, { border: QR_QUIET_ZONE, ecc: "M" }).data))
      .catch(() => setRows([]));
  }, [text]);

  if (rows.length === 0) return <div class="qr" />;
  const size = rows.length;
  const modules = rows.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={t().qrCode}>
      <path d={modules.join("")} />
    </svg>
  );
}

/** Says who can open this server's links. */
export function ReachNote({ reach }: { reach: Reach }) {
  return (
    <p class="muted">
      <span class="tag">{t().reach[reach]}</span> {t().reachDetail[reach]}
    </p>
  );
}

/** A link to a page of ours, at the address that other people can open. */
export function PublicLink({ path }: { path: string }) {
  const { value: server, failure } = useServerInfo();
  if (!server) return <Problem failure={failure} />;
  return (
    <>
      <CopyField label={t().link} text={`${server.base_url}/${path}`} />
      <ReachNote reach={server.reach} />
    </>
  );
}

/** How to reach a room or a club over ssh, on a server that offers it. */
export function SshCommand({ code }: { code: string }) {
  const ssh = useServerInfo().value?.ssh;
  if (!ssh) return null;
  return (
    <details class="ssh">
      <summary>{t().bySsh}</summary>
      <CopyField label={t().sshCommand} text={`ssh -p ${ssh.port} ${code}@${ssh.host}`} command />
      <small class="muted">
        {t().fingerprint} <code>{ssh.fingerprint}</code>
      </small>
    </details>
  );
}

export function LinkDialog(props: {
  title: string;
  note: string;
  link: string;
  onClose: () => void;
}) {
  return (
    <Dialog title={props.title} onClose={props.onClose}>
      <p class="muted">{props.note}</p>
      <CopyField label={t().link} text={props.link} />
      <QrCode text={props.link} />
    </Dialog>
  );
}
