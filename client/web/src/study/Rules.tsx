// /rules: the whole of the rules, with pictures.
import { href } from "../app/router";
import { useTabTitle } from "../app/tab";
import { positionAfter, START } from "../board/notation";
import { Diagram, type Scene, type Touch } from "../board/Picture";
import { t } from "../text";
import { words } from "./words";

const PICTURES = {
  start: { position: START },
  moving: { position: "www.w/w.w.w/.b.../b...b/b.bbb b", selected: "b3", targets: ["c2"] },
  goal: { position: "bbbbb/b...b/.ww../.wwww/.w... w", filled: "black" },
  blockade: {
    position: positionAfter(START, ["b1c2", "a4b3", "a2b1", "b3a2"]),
    last: "b3a2",
    filled: "white",
  },
} satisfies Record<string, Omit<Scene, "bottom"> & Touch>;

const ORDER = ["start", "moving", "goal", "blockade"] as const;

export function Rules() {
  const { rules } = words();
  useTabTitle(t().pages.rules);
  return (
    <article class="rules">
      <h1>{rules.title}</h1>
      <p class="muted">
        {rules.intro} <a href={href("learn")}>{t().learnInAMinute}</a>
      </p>
      {ORDER.map((name) => (
        <section key={name} class="illustrated" data-picture={name}>
          <div>
            <h2>{rules[name].title}</h2>
            <p>{rules[name].text}</p>
          </div>
          <Diagram bottom="black" label={rules[name].picture} {...PICTURES[name]} />
        </section>
      ))}
      <h2>{rules.additionsTitle}</h2>
      <ul>
        {rules.additions.map((addition) => (
          <li key={addition}>{addition}</li>
        ))}
      </ul>
    </article>
  );
}
