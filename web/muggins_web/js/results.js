// The end of a game: who won, how luck and skill went, the race, and the check of the shuffle.

import { chips } from "./cards.js";
import { byId, html, setText, showScreen } from "./dom.js";
import { raceChart } from "./race.js";
import { faultInShuffle } from "./shuffle.js";
import { hostName, nameOf, points, sideName } from "./words.js";

const COSTLIEST = 3;
// A smaller cost isn't worth a player's attention.
const NOTABLE = 0.25;
/** @type {Record<string, string>} */
const REASONS = { resigned: "Won by resignation.", timeout: "Won on time." };

/**
 * @param {View} view
 * @param {import("./session.js").Session} session
 */
export async function showResults(view, session) {
  const { winner = null, reason = "", kind, games_won: worth = 0 } = view.result ?? {};
  const isHost = !view.app && view.you?.seat === 0;
  const isMine = winner === view.seats[view.you?.seat ?? 0]?.side;
  const wins = `${sideName(view, winner ?? 0)} ${view.seats.length > view.sides.length ? "win" : "wins"}`;
  const big = worth > 1 ? `A ${kind?.replace("_", " ")}! It counts as ${worth} games.` : "";
  const scores = view.sides.map((side) => side.score).sort((a, b) => b - a);
  const series = view.sides.map((side, number) => `${sideName(view, number)}: ${side.series}`);

  setText("winner", winner === null ? "The game was abandoned" : isMine ? "You win!" : wins);
  setText(
    "final",
    winner === null ? "" : `${REASONS[reason] ?? `${scores.join(" to ")}.`} ${big}`.trim(),
  );
  setText("series", `Games won — ${series.join(" · ")}`);
  setText("results-note", isHost ? "" : whatFollows(view));
  byId("again").hidden = !isHost || Boolean(view.seats[0]?.left);
  byId("report").replaceChildren();
  showScreen("results");
  byId("winner").focus();
  if (!view.deal_number) return;

  const [analysis, { events }] = await Promise.all([
    session.seat.analysis(),
    session.seat.events(0),
  ]);
  const fault = faultInShuffle(view, events, session.saved);
  const deals = `${view.deal_number} ${view.deal_number === 1 ? "deal" : "deals"}`;
  const checked = `Checked on this device: the cards of ${deals} follow from a seed that was fixed before play.`;
  byId("report").replaceChildren(
    html("h3", {}, "Luck & Skill"),
    html(
      "p",
      { class: "aside" },
      "Two separate estimates, out of 100. They are not shares of the win.",
    ),
    html(
      "div",
      { class: "ratings" },
      ...analysis.seats.map((seat, number) => ratingsOf(view, number, seat)),
    ),
    html("h3", {}, "The race"),
    raceChart(view, events),
    html("h3", {}, "The shuffle"),
    html("p", { id: "shuffle", class: fault ? "error" : "checked" }, fault ?? checked),
    fault && view.practice ? html("p", {}, "A practice game’s cards may have been chosen.") : "",
    html("p", { class: "aside seed" }, `Seed ${view.result?.seed}`),
  );
}

/** @param {View} view */
function whatFollows(view) {
  // A house bot that took over from the host starts no rematch.
  if (!view.app && view.seats[0]?.bot) return "";
  if (!view.app && view.seats[0]?.left) return `${hostName(view)} has left the table.`;
  return `If ${hostName(view)} starts another game, you will follow.`;
}

/**
 * @param {View} view
 * @param {number} number
 * @param {Schemas["SeatAnalysis"]} seat
 */
function ratingsOf(view, number, seat) {
  const costly = seat.decisions
    .filter((each) => each.cost >= NOTABLE)
    .sort((a, b) => b.cost - a.cost);
  const slips = costly.slice(0, COSTLIEST).map(({ action, hand, chosen, best, cost }) => {
    const verb = action === "discard" ? " threw " : " played ";
    const what = chosen.length
      ? [verb, chips(chosen), " instead of ", chips(best)]
      : [action === "muggins" ? " didn’t call muggins on " : " missed points in ", chips(best)];
    return html(
      "li",
      {},
      "From ",
      chips(hand),
      ...what,
      html("b", {}, ` −${points(Number(cost.toFixed(1)))}`),
    );
  });
  return html(
    "article",
    { class: `side-${view.seats[number]?.side}` },
    html("h4", {}, nameOf(view, number)),
    gauge("Luck", seat.luck),
    html("p", {}, seat.luck_explanation),
    gauge("Skill", seat.skill),
    html("p", {}, seat.skill_explanation),
    ...(slips.length ? [html("h5", {}, "Costliest decisions"), html("ul", {}, ...slips)] : []),
  );
}

/**
 * @param {string} name
 * @param {number} value
 */
function gauge(name, value) {
  const level = html("span", { class: "level" });
  level.style.width = `${value}%`;
  return html(
    "div",
    { class: "gauge" },
    html("span", {}, name),
    html("span", { class: "track" }, level),
    html("b", {}, String(value)),
  );
}
