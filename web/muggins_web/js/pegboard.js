// The pegboard. Each side's two pegs leapfrog up its outer row of holes and back down its inner.

import { byId, svg } from "./dom.js";

const ROW = 30;
const STEP = 20;
const GROUP_GAP = 11;
const GAME_HOLE = 22;
const START = 54;
const FIRST_HOLE = 86;
const WIDTH = 748;
const TRACK = 52;
const EDGE = 9;

/** @type {{key: string, pegs: {score: number, element: SVGElement}[][]}} */
let built = { key: "", pegs: [] };

/** @param {View} view */
export function drawPegboard(view) {
  if (built.key !== view.id) build(view);
  for (const [number, { score, back_peg: back }] of view.sides.entries()) {
    const pegs = built.pegs[number] ?? [];
    // The peg that is where the back one belongs stays put, and the other jumps over it.
    if (pegs[1]?.score !== back && pegs[0]?.score === back) pegs.reverse();
    for (const [index, peg] of pegs.entries()) {
      peg.score = index ? back : score;
      const [x, y] = holeOf(peg.score, number, view, index);
      peg.element.style.transform = `translate(${x}px, ${y}px)`;
      peg.element.classList.toggle("ahead", !index);
    }
  }
  const scores = view.sides.map((side) => side.score).join(" to ");
  byId("board").firstElementChild?.setAttribute("aria-label", `Pegboard: ${scores}`);
}

/**
 * @param {number} score
 * @param {number} side
 * @param {View} view
 * @param {number} startRow Which starting hole, for a peg that hasn't left.
 * @returns {[number, number]}
 */
function holeOf(score, side, view, startRow = 0) {
  if (score >= view.rules.target) return [GAME_HOLE, EDGE + (TRACK * view.sides.length) / 2];
  const place = (score - 1) % (2 * ROW);
  const row = score ? Math.floor(place / ROW) : startRow;
  const column = row ? 2 * ROW - 1 - place : place;
  const x = score ? FIRST_HOLE + column * STEP + Math.floor(column / 5) * GROUP_GAP : START;
  // The player's own track is nearest to them, with its outer row at the edge.
  const mine = view.seats[view.you?.seat ?? 0]?.side ?? 0;
  const track = (side - mine + view.sides.length - 1) % view.sides.length;
  const isUpper = side === mine ? row : !row;
  return [x, EDGE + TRACK * (track + 0.5) + (isUpper ? -10 : 10)];
}

/** @param {View} view */
function build(view) {
  const height = 2 * EDGE + TRACK * view.sides.length;
  const board = svg("svg", { viewBox: `0 0 ${WIDTH} ${height}`, role: "img" });
  /** @param {[number, number]} at */
  const hole = ([cx, cy]) => svg("circle", { class: "hole", cx, cy, r: 4 });

  for (const side of view.sides.keys()) {
    const [outer, inner] = [holeOf(0, side, view, 0), holeOf(0, side, view, 1)];
    const y = Math.min(outer[1], inner[1]) - 12;
    const lane = { x: START - 13, y, width: WIDTH - START, height: 44, rx: 12 };
    const holes = Array.from({ length: 2 * ROW }, (_, place) => holeOf(place + 1, side, view));
    board.append(
      svg("rect", { class: `lane side-${side}`, ...lane }),
      ...[outer, inner, ...holes].map(hole),
    );
  }
  const [cx, cy] = holeOf(view.rules.target, 0, view);
  board.append(svg("circle", { class: "ring", cx, cy, r: 11 }), hole([cx, cy]));

  const pegs = view.sides.map((_, side) =>
    [0, 1].map(() => ({ score: -1, element: svg("circle", { class: `peg side-${side}`, r: 9 }) })),
  );
  board.append(...pegs.flat().map((peg) => peg.element));
  byId("board").replaceChildren(board);
  byId("board").style.setProperty("--shape", String(WIDTH / height));
  built = { key: view.id, pegs };
}
