import { render } from "preact";
import { App } from "./app/App";
import { startRouter } from "./app/router";
import { applySettings } from "./app/settings";
import "./styles/index.css";

startRouter();
applySettings();
render(<App />, document.body.appendChild(document.createElement("div")));
