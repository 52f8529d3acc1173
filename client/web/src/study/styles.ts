// The styles of the study screens are fetched with them.
import { addStyles } from "../ui/lazy";
import css from "./study.css" with { type: "text" };

addStyles(css);
