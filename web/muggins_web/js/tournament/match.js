// One pairing as a small card, with a line for each side: in the bracket, and in a round's list.

import { buttonTo, html } from "../dom.js";
import { countedIn } from "./counted.js";
import { entrantTag, leftTag, tag } from "./names.js";
import { bestOf } from "./progress.js";

/**
 * @param {Tournament} tournament
 * @param {Pairing} pairing
 * @param {(side: number) => void} [pickWinner] Makes each side a button.
 */
export function matchCard(tournament, pairing, pickWinner) {
  const lines = pairing.entrants.map((entrant, side) => {
    if (entrant === null) return html("p", { class: "open" }, "To be decided");
    const parts = partsOf(tournament, pairing, entrant, side);
    if (!pickWinner) return html("p", { class: outcomeFor(pairing, entrant) }, ...parts);
    return buttonTo({}, () => pickWinner(side), ...parts, html("i", {}, "Won?"));
  });
  const table = pairing.table
    ? html("span", { class: "table-number" }, html("small", {}, "Table "), String(pairing.table))
    : "";
  const sides = html("div", { class: "sides" }, ...lines);
  return html("div", { class: `match ${pairing.status}` }, table, sides);
}

/**
 * @param {Pairing} pairing
 * @param {number} entrant
 */
const outcomeFor = ({ status, winner }, entrant) =>
  status !== "finished" ? "" : entrant === winner ? "won" : "lost";

/**
 * @param {Tournament} tournament
 * @param {Pairing} pairing
 * @param {number} entrant
 * @param {number} side
 */
function partsOf(tournament, pairing, entrant, side) {
  const { table, dealer, scores, corrected } = pairing;
  const isWinner = outcomeFor(pairing, entrant) === "won";
  const [figure, why] = figureFor(tournament, pairing, side);
  return [
    entrantTag(tournament, entrant),
    isWinner ? html("span", { class: "tick", role: "img", "aria-label": "won" }, "✓") : "",
    tag(table && dealer === side && !scores.length ? "deals" : ""),
    leftTag(tournament, entrant),
    tag(why),
    tag(corrected && scores.length && (isWinner || pairing.winner === null) ? "corrected" : ""),
    html("b", {}, figure),
  ];
}

/**
 * What the side was counted as having, and why if the game wasn't played out.
 * @param {Tournament} tournament
 * @param {Pairing} pairing
 * @param {number} side
 * @returns {[string, string]}
 */
function figureFor(tournament, pairing, side) {
  if (!pairing.scores.length) return ["", ""];
  if (bestOf(tournament, pairing) > 1) return [String(pairing.wins[side]), ""];
  const { winner, margin, points, failing, pegged } = countedIn(tournament, pairing, 0);
  if (!margin) return ["", "absent"];
  if (side === winner) return [String(points?.[0] ?? `+${margin}`), pegged ? "" : failing];
  // Someone who withdrew is marked as having left.
  return points ? [String(points[1]), failing] : ["", ""];
}
