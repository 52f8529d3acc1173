// The bar at the top: where to go, and the settings.
import { useState } from "preact/hooks";
import { t } from "../text";
import { Dialog } from "../ui/Dialog";
import { Choice, NameField, Toggle } from "../ui/Fields";
import { IconButton } from "../ui/Icon";
import { address, href } from "./router";
import { changeSettings, language, LANGUAGES, settings, THEMES } from "./settings";

const PAGES = ["learn", "puzzles", "analysis", "rules"] as const;
const LANGUAGE_NAMES = { en: "English", ko: "한국어" };

function SettingsDialog({ onClose }: { onClose: () => void }) {
  const { theme, sound, warnOfRisk } = settings.value;
  return (
    <Dialog title={t().settings} onClose={onClose}>
      <Choice
        legend={t().language}
        options={LANGUAGES}
        label={(code) => LANGUAGE_NAMES[code]}
        value={language.value}
        onChange={(code) => changeSettings({ language: code })}
      />
      <Choice
        legend={t().theme}
        options={THEMES}
        label={(option) => t().themes[option]}
        value={theme}
        onChange={(option) => changeSettings({ theme: option })}
      />
      <div>
        <NameField />
        <small class="muted">
          {t().nameApplies}{" "}
          <a href={href("me")} onClick={onClose}>
            {t().nameAndDevices}
          </a>
        </small>
      </div>
      <Toggle label={t().sounds} checked={sound} onChange={(on) => changeSettings({ sound: on })} />
      <Toggle
        label={t().warnOfRisk}
        checked={warnOfRisk}
        onChange={(on) => changeSettings({ warnOfRisk: on })}
      />
    </Dialog>
  );
}

export function Header() {
  const [open, setOpen] = useState(false);
  const { sound } = settings.value;
  return (
    <header class="header">
      <a class="brand" href={href("")} aria-label="Kono">
        <img src={href("icon.svg")} alt="" width={28} height={28} />
        <span>Kono</span>
      </a>
      <nav>
        {PAGES.map((page) => (
          <a key={page} href={href(page)} aria-current={address.value.path === page && "page"}>
            {t().pages[page]}
          </a>
        ))}
      </nav>
      <span class="header-mute">
        <IconButton
          icon={sound ? "sound" : "muted"}
          label={sound ? t().mute : t().unmute}
          onClick={() => changeSettings({ sound: !sound })}
        />
      </span>
      <IconButton icon="settings" label={t().settings} onClick={() => setOpen(true)} />
      {open && <SettingsDialog onClose={() => setOpen(false)} />}
    </header>
  );
}
