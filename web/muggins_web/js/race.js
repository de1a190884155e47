// A chart of each side's score through the game.

import { html, svg } from "./dom.js";
import { sideName } from "./words.js";

const [WIDTH, HEIGHT, LEFT, EDGE, FOOT] = [480, 210, 32, 10, 24];

/**
 * @param {View} view
 * @param {GameEvent[]} events
 */
export function raceChart(view, events) {
  const { target } = view.rules;
  /** @param {number} seq */
  const x = (seq) => LEFT + ((WIDTH - LEFT - EDGE) * seq) / view.seq;
  /** @param {number} score */
  const y = (score) => HEIGHT - FOOT - ((HEIGHT - FOOT - EDGE) * score) / target;

  const levels = [0, 30, 60, 90].filter((score) => score < target - 1).concat(target);
  const grid = levels.flatMap((score) => [
    svg("line", { x1: LEFT, x2: WIDTH - EDGE, y1: y(score), y2: y(score) }),
    svg("text", { x: LEFT - 6, y: y(score) + 4, "text-anchor": "end" }, String(score)),
  ]);
  const deals = events
    .filter((event) => event.type === "dealt")
    .map((event) => svg("text", { x: x(event.seq), y: HEIGHT - 6 }, String(event.deal_number)));
  const lines = view.sides.map((_, side) => {
    const steps = events
      .filter((event) => event.type === "scored" && view.seats[event.seat ?? 0]?.side === side)
      .map((event) => `H${x(event.seq)}V${y(event.score ?? 0)}`);
    return svg("path", {
      class: `side-${side}`,
      d: `M${x(0)} ${y(0)}${steps.join("")}H${x(view.seq)}`,
    });
  });

  const ends = view.sides.map(({ score }, side) => `${sideName(view, side)} ${score}`).join(", ");
  const about = {
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    role: "img",
    "aria-label": `Scores by deal, ending ${ends}`,
  };
  const key = view.sides.map((_, side) =>
    html("span", { class: `key side-${side}` }, sideName(view, side)),
  );
  const caption = html("figcaption", {}, ...key, html("span", {}, "Points, by deal"));
  return html("figure", { class: "race" }, svg("svg", about, ...grid, ...deals, ...lines), caption);
}
