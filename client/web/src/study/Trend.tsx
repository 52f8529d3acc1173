// How often the player was right when it mattered, in each of their last games and in all of them.
import { href } from "../app/router";
import type { Accuracy, Trend as Body } from "../net/protocol";
import { useServerInfo } from "../net/queries";
import { usePlayerQuery } from "../player/hooks";
import { Problem } from "../ui/Problem";
import "./styles";
import { words } from "./words";

const percentOf = ({ right, mattered }: Accuracy) => Math.round((100 * right) / mattered);

/** `finished` must change whenever a game ends. */
export function Trend({ finished }: { finished: string }) {
  const hasSolver = useServerInfo().value?.solver;
  const { value, failure } = usePlayerQuery<Body>(hasSolver ? "me/trend" : null, finished);
  const games = value?.games.filter(({ mattered }) => mattered > 0).reverse() ?? [];
  if (!value || games.length === 0) return <Problem failure={failure} />;
  const total = (part: keyof Accuracy) => games.reduce((sum, game) => sum + game[part], 0);
  const all = { right: total("right"), mattered: total("mattered") };
  return (
    <section class="card listing trend" aria-label={words().trend}>
      <h2>
        {words().trend}: {percentOf(all)}%
      </h2>
      <p class="muted">{words().trendDetail(all, value.games.length)}</p>
      <div>
        {games.map((game, index) => (
          <a
            key={game.id}
            href={href(`g/${game.id}`)}
            title={words().accuracy(game)}
            aria-label={`${index + 1}. ${words().accuracy(game)}`}
          >
            <i style={{ height: `${percentOf(game)}%` }} />
          </a>
        ))}
      </div>
    </section>
  );
}
