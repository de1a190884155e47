// A result in words: who won, what was counted, and why.

import { isolated } from "../words.js";

/** @type {Record<string, string>} */
const BIG_WINS = { lurch: "a lurch", skunk: "a skunk", double_skunk: "a double skunk" };
/** @type {Record<string, string>} */
const CONCESSIONS = { resigned: "Resigned", timeout: "Ran out of time", withdrawn: "Left" };

/** @typedef {Schemas["HistoryRow"]} Result */

/**
 * The winner first, and then by score.
 * @param {Result} result
 */
function sidesOf({ names, scores, winner, house_bots: bots }) {
  const marked = names.map((name, seat) => isolated(name) + (bots.includes(seat) ? " (bot)" : ""));
  return scores
    .map((score, side) => {
      const who = marked.filter((_, seat) => seat % scores.length === side).join(" & ");
      return { who, score, hasWon: side === winner };
    })
    .sort((a, b) => Number(b.hasWon) - Number(a.hasWon) || b.score - a.score);
}

/**
 * The word joiners keep it on one line.
 * @param {number[]} scores
 */
const scoreLine = (scores) => scores.join("\u2060–\u2060");

/**
 * Such as “Ann beat Bob 121–98”.
 * @param {Result} result
 */
export function headline(result) {
  const [winner, ...losers] = sidesOf(result);
  const others = losers.map(({ who }) => who).join(" and ");
  if (!winner?.hasWon) return `${winner?.who} and ${others} both lost`;
  const won = `${winner.who} beat ${others}`;
  if (result.reason === "forfeit") return `${won} by a walkover`;
  if (result.reason === "withdrawn") return `${won}, who withdrew`;
  // Whoever gives up may leave the winner counted as at the target.
  const scores = losers.map(({ score }) => score);
  return `${won} ${scoreLine([(scores[0] ?? 0) + result.margin, ...scores])}`;
}

/** @param {Result} result */
export function howCounted(result) {
  const { reason, winner, margin, kind } = result;
  if (winner === null) return "Neither side played, so it is a loss for each";
  if (reason === "forfeit") return `Counted as a win by ${margin}`;
  const big = BIG_WINS[kind ?? ""];
  const size = big ? `${margin}, ${big}` : margin;
  if (!(reason in CONCESSIONS)) return `Won by ${size}`;
  const scores = scoreLine(sidesOf(result).map(({ score }) => score));
  return `${CONCESSIONS[reason]} at ${scores}, and counted as a win by ${size}`;
}

/** @param {Result} result */
export const sourceOf = ({ source }) => (source === "entered" ? "Entered" : "Played online");
