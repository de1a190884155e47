// Under the result: how luck and skill went, the race, and the check of the shuffle.

import { raceChart } from "./charts.js";
import { costliestFirst, positionOf, reasonFor, whatWasDone } from "./decisions.js";
import { html } from "./dom.js";
import { botTag } from "./seats.js";
import { faultInShuffle } from "./shuffle.js";
import { cribName, nameOf, whose } from "./words.js";

const COSTLIEST = 3;

/** @typedef {(seat: number, seq: number) => void} OpenReview */

/**
 * @param {View} view
 * @param {GameEvent[]} events
 * @param {Analysis} analysis
 * @param {import("./saved.js").SavedSeat} saved
 * @param {OpenReview} openReview
 */
export function reportOn(view, events, analysis, saved, openReview) {
  const ratings = analysis.seats.map((seat, number) => ratingsOf(view, number, seat, openReview));
  return [
    ...luckAndSkill(ratings),
    html("h3", {}, "The race"),
    raceChart(view, events).figure,
    ...(view.you ? shuffleChecked(view, events, saved) : []),
  ];
}

/** @param {HTMLElement[]} ratings One for each seat. */
export const luckAndSkill = (ratings) => [
  html("h3", {}, "Luck & Skill"),
  html(
    "p",
    { class: "aside" },
    "Two separate estimates, out of 100. They are not shares of the win.",
  ),
  html("div", { class: "ratings" }, ...ratings),
];

/**
 * @param {View} view
 * @param {GameEvent[]} events
 * @param {import("./saved.js").SavedSeat} saved
 */
function shuffleChecked(view, events, saved) {
  const fault = faultInShuffle(view, events, saved);
  const deals = `${view.deal_number} ${view.deal_number === 1 ? "deal" : "deals"}`;
  const checked = `Checked on this device: the cards of ${deals} follow from a seed that was fixed before play.`;
  return [
    html("h3", {}, "The shuffle"),
    html("p", { id: "shuffle", class: fault ? "error" : "checked" }, fault ?? checked),
    fault && view.practice ? html("p", {}, "A practice game’s cards may have been chosen.") : "",
    html("p", { class: "aside seed" }, `Seed ${view.result?.seed}`),
  ];
}

/**
 * @param {View} view
 * @param {number} number
 * @param {Schemas["SeatAnalysis"]} seat
 * @param {OpenReview} openReview
 */
function ratingsOf(view, number, seat, openReview) {
  const side = view.seats[number]?.side ?? 0;
  const costly = costliestFirst(seat.decisions);
  const slips = costly.slice(0, COSTLIEST).map((decision) => {
    const open = html("button", { type: "button", class: "link" }, "See it on the table");
    open.addEventListener("click", () => openReview(number, decision.seq));
    const crib = `${whose(view, decision.dealer).replace("Your", "your")} ${cribName(view)}`;
    const parts = [positionOf(side, crib, decision), whatWasDone(decision), reasonFor(decision)];
    return html("li", {}, ...parts, open);
  });
  return html(
    "article",
    { class: `side-${side}` },
    html("h4", {}, nameOf(view, number), " ", botTag(view.seats[number])),
    ...gaugesOf(seat),
    ...(slips.length ? [html("h5", {}, "Costliest decisions"), html("ul", {}, ...slips)] : []),
  );
}

/** @param {Schemas["SeatAnalysis"] | Schemas["TranscriptSeat"]} seat */
export const gaugesOf = (seat) => [
  gauge("Luck", seat.luck),
  html("p", {}, seat.luck_explanation),
  gauge("Skill", seat.skill),
  html("p", {}, seat.skill_explanation),
];

/**
 * @param {string} name
 * @param {number | null} value
 */
function gauge(name, value) {
  const level = html("span", { class: "level" });
  level.style.width = `${value ?? 0}%`;
  return html(
    "div",
    { class: "gauge" },
    html("span", {}, name),
    html("span", { class: "track" }, level),
    html("b", {}, String(value ?? "–")),
  );
}
