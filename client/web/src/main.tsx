import { render } from "preact";
import { App } from "./app/App";
import { watchFocus } from "./app/focus";
import { startRouter } from "./app/router";
import { applySettings } from "./app/settings";
import { enableSoundOnGesture } from "./app/sound";
import { outlastTranslators } from "./app/translators";
import { watchTaps } from "./ui/TapShield";
import "./styles/index.css";

startRouter();
applySettings();
enableSoundOnGesture();
watchFocus();
watchTaps();
outlastTranslators();
render(<App />, document.body.appendChild(document.createElement("div")));
