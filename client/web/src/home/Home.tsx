// The first page: every way into a game.
import { useState } from "preact/hooks";
import { pathFor } from "../app/links";
import { href, navigate } from "../app/router";
import { settings } from "../app/settings";
import { useTabTitle } from "../app/tab";
import { notify } from "../app/Toast";
import { BeenHere } from "../player/BeenHere";
import { t } from "../text";
import { Form } from "../ui/Fields";
import { Icon } from "../ui/Icon";
import { Problem } from "../ui/Problem";
import { Cover } from "./Cover";
import { localGame, useCreateRoom } from "./create";
import { Lobby } from "./Lobby";
import { NewGameButton } from "./NewGame";
import { YourGames } from "./YourGames";

function JoinByCode() {
  const [text, setText] = useState("");
  function submit() {
    const path = pathFor(text);
    if (path) navigate(path);
    else notify(t().codeFormat);
  }
  return (
    <Form class="inline-field" onSubmit={submit}>
      <input
        aria-label={t().roomCode}
        placeholder={t().codeOrLink}
        autocomplete="off"
        autocapitalize="characters"
        spellcheck={false}
        required
        title={t().codeFormat}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <button class="button">{t().join}</button>
    </Form>
  );
}

function TwoPlayers() {
  const { create, busy, failure } = useCreateRoom();
  return (
    <>
      <button class="button" aria-disabled={busy} onClick={() => create(localGame())}>
        {t().playAgainst.local}
      </button>
      <Problem failure={failure} />
    </>
  );
}

export function Home() {
  useTabTitle(t().gameName);
  return (
    <div class="home">
      <div class="welcome">
        <h1>{t().gameName}</h1>
        <p class="muted">
          {t().tagline} <a href={href("learn")}>{t().learnInAMinute}</a>
        </p>
        <div class="ways-in">
          <NewGameButton class="button primary large" against="friend">
            <Icon name="friend" />
            {t().playAgainst.friend}
          </NewGameButton>
          <NewGameButton class="button large" against="computer">
            <Icon name="computer" />
            {t().playAgainst.computer}
          </NewGameButton>
          <TwoPlayers />
          <JoinByCode />
        </div>
        <small class="muted">
          {t().severalFriends} <a href={href("c/new")}>{t().startClub}</a>
        </small>
        {!settings.value.name && <BeenHere />}
      </div>
      <Cover />
      <YourGames />
      <Lobby />
    </div>
  );
}
