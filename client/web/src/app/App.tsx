// The frame of every page, and which screen an address shows.
import { useEffect, useRef } from "preact/hooks";
import { Home } from "../home/Home";
import { locked } from "../net/api";
import { useServerInfo } from "../net/queries";
import { roomOnScreen } from "../outbox/delivery";
import { Unconfirmed } from "../outbox/Unconfirmed";
import { Player } from "../player/Player";
import { RoomScreen } from "../room/RoomScreen";
import { t } from "../text";
import { lazy } from "../ui/lazy";
import { DeadEnd, Loading } from "../ui/Notices";
import { TapShield } from "../ui/TapShield";
import { Announcer } from "./Announcer";
import { Header } from "./Header";
import { readPath } from "./links";
import { Login } from "./Login";
import { address, type Address } from "./router";
import { Toast } from "./Toast";

const study = () => import("../study/screens");
const AnalysisScreen = lazy(async () => (await study()).AnalysisScreen);
const Learn = lazy(async () => (await study()).Learn);
const Puzzles = lazy(async () => (await study()).Puzzles);
const ReviewScreen = lazy(async () => (await study()).ReviewScreen);
const Rules = lazy(async () => (await study()).Rules);
const GamesScreen = lazy(async () => (await import("../player/GamesScreen")).GamesScreen);
const HostScreen = lazy(async () => (await import("../host/HostScreen")).HostScreen);
const LinkScreen = lazy(async () => (await import("../player/Link")).LinkScreen);
const MeScreen = lazy(async () => (await import("../player/MeScreen")).MeScreen);
const clubs = () => import("../club/screens");
const ClubScreen = lazy(async () => (await clubs()).ClubScreen);
const NewClub = lazy(async () => (await clubs()).NewClub);

function Screen({ at }: { at: Address }) {
  const { room, game, club, projector = false } = readPath(at.path);
  if (room) return <RoomScreen code={room} at={at} />;
  if (game) return <ReviewScreen id={game} at={at} />;
  if (at.path === "c/new") return <NewClub />;
  if (club) return <ClubScreen code={club} projector={projector} />;
  switch (at.path) {
    case "":
      return <Home />;
    case "analysis":
      return <AnalysisScreen at={at} />;
    case "games":
      return <GamesScreen at={at} />;
    case "host":
      return <HostScreen at={at} />;
    case "link":
      return <LinkScreen at={at} />;
    case "me":
      return <MeScreen />;
    case "learn":
      return <Learn />;
    case "puzzles":
      return <Puzzles at={at} />;
    case "rules":
      return <Rules />;
    default:
      return <DeadEnd title={t().noSuchPage} detail={t().checkTheLink} />;
  }
}

function ScreenOrLogin({ at }: { at: Address }) {
  const { value: server, failure } = useServerInfo();
  if (!server) return <Loading failure={failure} />;
  if (server.locked || locked.value) return <Login />;
  return (
    <>
      <Player />
      <Screen key={at.visit} at={at} />
      {!roomOnScreen.value && <Unconfirmed />}
    </>
  );
}

export function App() {
  const at = address.value;
  const main = useRef<HTMLElement>(null);

  // As after a real page load, a keyboard or a screen reader starts from the top of the new screen.
  useEffect(() => {
    if (at.visit > 0) main.current?.focus({ preventScroll: true });
  }, [at]);

  return (
    <>
      <Header />
      <main ref={main} tabIndex={-1}>
        <ScreenOrLogin at={at} />
        <Toast />
        <Announcer />
        <TapShield />
      </main>
    </>
  );
}
