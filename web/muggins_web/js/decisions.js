// One judged decision, with its position and its reason, as the results and the review show it.

import { chips } from "./cards.js";
import { html } from "./dom.js";
import { points } from "./words.js";

/** @typedef {Decision | Schemas["TranscriptDecision"]} Judged */

/** @param {Judged} decision */
export const isMistake = (decision) => Boolean(decision.mistake_rank);

/**
 * Only the mistakes.
 * @param {Judged[]} decisions
 */
export const costliestFirst = (decisions) =>
  decisions.filter(isMistake).sort((a, b) => Number(a.mistake_rank) - Number(b.mistake_rank));

/** @param {number} cost */
export const costOf = (cost) => html("b", { class: "cost" }, `−${points(Number(cost.toFixed(1)))}`);

/**
 * @param {number} side That of whoever decided, whose score comes first.
 * @param {string} crib Whose it was, in words.
 * @param {Judged} decision
 */
export function positionOf(side, crib, { deal_number: deal, scores, starter, pile, count }) {
  const score = [scores[side], ...scores.filter((_, other) => other !== side)].join("–");
  return html(
    "p",
    { class: "position" },
    `Deal ${deal}`,
    ...(scores.length ? [", at ", html("span", { class: "unbroken" }, score)] : []),
    `, ${crib}.`,
    ...(starter ? [" Starter ", chips([starter])] : []),
    ...(pile.length ? [` Count ${count}, after `, chips(pile)] : []),
  );
}

/** @param {Judged} decision */
export function whatWasDone(decision) {
  const { action, hand, chosen, best, cost } = decision;
  const done = {
    discard: [" threw ", chips(chosen)],
    play: [" played ", chips(chosen)],
    claim: [" left points uncounted"],
    muggins: [" didn’t call muggins"],
  }[action];
  const instead = chosen.length && isMistake(decision) ? [" instead of ", chips(best)] : [];
  return html(
    "p",
    { class: "done" },
    chosen.length ? "From " : "On ",
    chips(hand),
    ...(done ?? []),
    ...instead,
    " ",
    isMistake(decision) ? costOf(cost) : html("b", { class: "sound" }, "✓"),
  );
}

/**
 * It is worded as a hint to whoever was deciding, who may not be the reader.
 * @param {Judged} decision
 */
export const reasonFor = ({ reason }) =>
  html("p", { class: "reason" }, html("i", {}, "The expert’s advice: "), reason);
