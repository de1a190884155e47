// Charts: a game's scores and chances of winning, and a player's figures from game to game.

import { html, svg } from "./dom.js";
import { dayOf, sideName } from "./words.js";

const [WIDTH, LEFT, EDGE, FOOT] = [480, 52, 10, 22];
const MOST_DEAL_LABELS = 12;
const TREND_HEIGHT = 200;

/**
 * @typedef {object} Plot
 * @property {string} about
 * @property {string} unit
 * @property {number} height
 * @property {number[]} levels Those that get a line. The last is the top.
 * @property {(level: number) => string} label
 * @property {[number, number][][]} lines By side, each a `seq` and the level from then on.
 * @property {boolean} isStepped
 */

/**
 * @param {View} view
 * @param {GameEvent[]} events
 */
export function raceChart(view, events, height = 210) {
  const { target } = view.rules;
  const ends = view.sides.map(({ score }, side) => `${sideName(view, side)} ${score}`).join(", ");
  const lines = view.sides.map(({ score }, side) => {
    const pegs = events.filter(
      (event) => event.type === "scored" && view.seats[event.seat ?? 0]?.side === side,
    );
    return [at(0, 0), ...pegs.map((event) => at(event.seq, event.score ?? 0)), at(view.seq, score)];
  });
  return chart(view, events, {
    about: `Scores by deal, ending ${ends}`,
    unit: "Points, by deal",
    height,
    levels: [0, 30, 60, 90].filter((score) => score < target - 1).concat(target),
    label: String,
    lines,
    isStepped: true,
  });
}

/**
 * Only a game of two has these chances. Each player's is from the cards that they could see.
 * @param {View} view
 * @param {GameEvent[]} events
 * @param {Analysis} analysis
 * @param {number} height
 */
export function chanceChart(view, events, analysis, height) {
  const { winner, reason } = view.result ?? {};
  const lines = analysis.seats.map(({ decisions }, seat) => [
    ...decisions.flatMap(({ seq, win_chance: chance }) =>
      chance === null ? [] : [at(seq, chance)],
    ),
    ...(reason === "target" ? [at(view.seq, Number(winner === seat))] : []),
  ]);
  return chart(view, events, {
    about: "Each player’s chance of winning, by deal",
    unit: "Chance of winning, by deal",
    height,
    levels: [0, 0.5, 1],
    label: (level) => `${100 * level}%`,
    lines,
    isStepped: false,
  });
}

/**
 * Nothing, until there are two games to draw a line between.
 * @param {string} what
 * @param {{at: string, value: number}[]} games The oldest first.
 * @param {number} step The top and the bottom are multiples of this.
 * @param {number} side Whose colour it has.
 */
export function trendChart(what, games, step, side) {
  const [first, last] = [games[0], games.at(-1)];
  if (!first || !last || first === last) return "";
  const values = games.map(({ value }) => value);
  const top = step * Math.ceil(Math.max(...values) / step);
  const bottom = Math.min(step * Math.floor(Math.min(...values) / step), top - step);
  /** @param {number} game */
  const x = (game) => LEFT + ((WIDTH - LEFT - EDGE) * game) / (games.length - 1);
  /** @param {number} level */
  const y = (level) => EDGE + ((TREND_HEIGHT - FOOT - 2 * EDGE) * (top - level)) / (top - bottom);
  const about = `${what} over ${games.length} games, from ${Math.round(first.value)} to ${Math.round(last.value)}`;
  const line = values.map((value, game) => `${game ? "L" : "M"}${x(game)} ${y(value)}`).join("");
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${TREND_HEIGHT}`, role: "img", "aria-label": about },
    ...[bottom, (bottom + top) / 2, top].flatMap((level) => gridLine(y(level), String(level))),
    svg("text", { x: LEFT, y: TREND_HEIGHT - 5 }, dayOf(first.at)),
    svg("text", { x: WIDTH - EDGE, y: TREND_HEIGHT - 5, "text-anchor": "end" }, dayOf(last.at)),
    svg("path", { class: `side-${side}`, d: line }),
  );
  const caption = html("figcaption", {}, `${what}, game by game`);
  return html("figure", { class: "chart" }, picture, caption);
}

/** @type {(y: number, label: string) => SVGElement[]} */
const gridLine = (y, label) => [
  svg("line", { x1: LEFT, x2: WIDTH - EDGE, y1: y, y2: y }),
  svg("text", { x: LEFT - 6, y: y + 4, "text-anchor": "end" }, label),
];

/** @type {(seq: number, level: number) => [number, number]} */
const at = (seq, level) => [seq, level];

/**
 * @param {View} view
 * @param {GameEvent[]} events
 * @param {Plot} plot
 */
function chart(view, events, { about, unit, height, levels, label, lines, isStepped }) {
  /** @param {number} seq */
  const x = (seq) => LEFT + ((WIDTH - LEFT - EDGE) * seq) / view.seq;
  /** @param {number} level */
  const y = (level) => height - FOOT - ((height - FOOT - EDGE) * level) / (levels.at(-1) ?? 1);

  const grid = levels.flatMap((level) => gridLine(y(level), label(level)));
  const every = Math.ceil(view.deal_number / MOST_DEAL_LABELS);
  const deals = events
    .filter((event) => event.type === "dealt" && (event.deal_number ?? 0) % every === 0)
    .map((event) => svg("text", { x: x(event.seq), y: height - 5 }, String(event.deal_number)));
  const paths = lines.map((line, side) => {
    const steps = line.map(([seq, level], index) =>
      index && isStepped ? `H${x(seq)}V${y(level)}` : `${index ? "L" : "M"}${x(seq)} ${y(level)}`,
    );
    return svg("path", { class: `side-${side}`, d: steps.join("") });
  });
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${height}`, role: "img", "aria-label": about },
    ...grid,
    ...deals,
    ...paths,
  );
  const key = view.sides.map((_, side) =>
    html("span", { class: `key side-${side}` }, sideName(view, side)),
  );
  const caption = html("figcaption", {}, ...key, html("span", {}, unit));
  const marks = picture.appendChild(svg("g"));
  return {
    figure: html("figure", { class: "chart" }, picture, caption),
    /**
     * Draws a cursor at one event, and a dot on a side's line at each of some others.
     * @param {number} seq
     * @param {number} side
     * @param {number[]} dotted
     */
    mark(seq, side, dotted) {
      const dots = dotted.map((each) => {
        const level = lines[side]?.filter(([from]) => from <= each).at(-1)?.[1] ?? 0;
        return svg("circle", { class: `side-${side}`, cx: x(each), cy: y(level), r: 4 });
      });
      const cursor = { class: "cursor", x1: x(seq), x2: x(seq), y1: 2, y2: height - FOOT + 4 };
      marks.replaceChildren(svg("line", cursor), ...dots);
    },
  };
}
