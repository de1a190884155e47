// What a game was counted as, and why. That is not always what the pegs showed.

import { entrantName } from "./names.js";
import { bestOf } from "./progress.js";

const SKUNK_MARGIN = 31;
/** @type {Record<string, string>} What the loser did, by the game's reason. */
const FAILINGS = {
  resigned: "resigned",
  timeout: "ran out of time",
  abandoned: "stayed away",
  withdrawn: "withdrew",
};

/**
 * @typedef {object} Counted
 * @property {number | null} winner A side. Null if both lost.
 * @property {number} margin Nothing if both lost.
 * @property {number[] | null} points The winner's and the loser's, unless only the margin counts.
 * @property {string} failing Why it wasn't played out, if it wasn't.
 * @property {number[] | null} pegged By side, where the pegs then stood.
 */

/**
 * @param {Tournament} tournament
 * @param {Pairing} pairing
 * @param {number} game
 * @returns {Counted}
 */
export function countedIn({ rules }, pairing, game) {
  const [pegged = null, margin = 0] = [pairing.scores[game], pairing.margins[game]];
  const reason = pairing.reasons[game] ?? "";
  const hasPoints = pegged && reason !== "withdrawn";
  return {
    winner: pairing.winners[game] ?? null,
    margin,
    // Whoever is conceded a game is counted as having reached the target.
    points: hasPoints ? [rules.target, rules.target - margin] : null,
    failing: pegged ? (FAILINGS[reason] ?? "") : margin ? "walkover" : "",
    pegged,
  };
}

/** @param {number[]} scores By side. */
export const leader = ([first = 0, second = 0]) => (first > second ? 0 : 1);

/**
 * The word joiners keep it on one line.
 * @param {number[]} scores
 * @param {number} side Whose is said first.
 */
export const fromSide = (scores, side) => `${scores[side]}\u2060–\u2060${scores[1 - side]}`;

/**
 * Such as “Ann beat Bob 121–12: Bob resigned at 12–20.” Nothing if that game has no result.
 * @param {Tournament} tournament
 * @param {Pairing} pairing
 * @param {number} game
 */
export function gameInWords(tournament, pairing, game) {
  if (game >= pairing.scores.length) return "";
  const { winner, margin, points, failing, pegged } = countedIn(tournament, pairing, game);
  if (winner === null) return "Neither played, so both lost.";
  const by = points ? fromSide(points, 0) : `by ${margin}`;
  const [won, lost] = [winner, 1 - winner].map((x) => entrantName(tournament, pairing.entrants[x]));
  const why = pegged ? `: ${lost} ${failing} at ${fromSide(pegged, 1 - winner)}` : ", a walkover";
  return `${won} beat ${lost} ${by}${failing && why}.`;
}

/**
 * Such as “Ann won 121–98”, for scores that a player has reported.
 * @param {Tournament} tournament
 * @param {Pairing} pairing
 * @param {number[]} scores
 */
export function reportInWords(tournament, { entrants }, scores) {
  const side = leader(scores);
  const isYours = entrants[side] === tournament.you?.entrant;
  return `${isYours ? "you" : entrantName(tournament, entrants[side])} won ${fromSide(scores, side)}`;
}

/**
 * For a finished pairing on the player's own card: how it went, and why.
 * @param {Tournament} tournament
 * @param {Pairing} pairing
 * @returns {[string, string]}
 */
export function yourOutcome(tournament, pairing) {
  const own = pairing.entrants.indexOf(tournament.you?.entrant ?? -1);
  const { winner, margin, points, failing, pegged } = countedIn(tournament, pairing, 0);
  const corrected = pairing.corrected ? "corrected" : "";
  if (bestOf(tournament, pairing) > 1) {
    const outcome = pairing.winner === tournament.you?.entrant ? "Won" : "Lost";
    return [`${outcome} ${fromSide(pairing.wins, own)} in games`, corrected];
  }
  if (!margin) return ["Neither played", corrected];
  const isWon = winner === own;
  const isSkunk = isWon && points && margin >= SKUNK_MARGIN && pairing.stage === "round_robin";
  const notes = [
    failing && pegged
      ? `${isWon ? "they" : "you"} ${failing} at ${fromSide(pegged, own)}`
      : failing,
    isSkunk && "3 points",
    corrected,
  ];
  return [
    `${isWon ? "Won" : "Lost"} ${points ? fromSide(points, isWon ? 0 : 1) : `by ${margin}`}`,
    notes.filter(Boolean).join(", "),
  ];
}
