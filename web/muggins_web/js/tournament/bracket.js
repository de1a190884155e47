// A knockout's bracket: a column for each round, with each match level with those that feed it.

import { html } from "../dom.js";
import { matchCard } from "./match.js";
import { knockoutOf } from "./progress.js";
import { boardOf } from "./standings.js";
import { roundName } from "./wording.js";

// A television drops a round of more places than this once it is over, to show the rest larger.
const MOST_KEPT = 4;

/**
 * @param {Tournament} tournament
 * @param {boolean} isTelevision
 */
export function bracketOf(tournament, isTelevision) {
  const matches = knockoutOf(tournament);
  if (!matches.length) return "";
  const slots = slotsOf(tournament.pairings);
  const rounds = [...new Set(matches.map(({ round }) => round))];
  const columns = rounds.flatMap((round, index) => {
    const own = matches.filter((match) => match.round === round);
    const places = 2 ** (rounds.length - 1 - index);
    const isOver = own.every(({ status }) => status === "finished");
    if (isTelevision && isOver && places > MOST_KEPT) return [];
    const list = html("ol", {}, ...own.map((each) => matchOf(tournament, each, slots.get(each))));
    list.style.setProperty("--places", String(places));
    const title = roundName(tournament, round).replace("-final", "-finals");
    const column = html("section", { class: "round" }, html("h4", {}, title), list);
    column.classList.toggle("unknown", own.every(isUnknown));
    return column;
  });
  const title = tournament.format === "knockout" ? "The draw" : "Playoff";
  return boardOf("bracket", title, html("div", { class: "rounds" }, ...columns));
}

/** @param {Pairing} pairing */
const isUnknown = ({ entrants }) => entrants.every((entrant) => entrant === null);

/**
 * Each match's place in its round, from the top. Where there was a bye, it is the upper place.
 * @param {Pairing[]} pairings
 */
function slotsOf(pairings) {
  /** @type {Map<Pairing | undefined, number>} */
  const slots = new Map();
  const fed = new Set();
  for (const pairing of [...pairings].reverse()) {
    const { feeds } = pairing;
    if (feeds === null) continue;
    slots.set(pairing, 2 * (slots.get(pairings[feeds]) ?? 0) + (fed.has(feeds) ? 0 : 1));
    fed.add(feeds);
  }
  return slots;
}

/**
 * @param {Tournament} tournament
 * @param {Pairing} pairing
 */
function matchOf(tournament, pairing, slot = 0) {
  const cell = html("li", {}, matchCard(tournament, pairing));
  if (pairing.feeds !== null) cell.classList.add(slot % 2 ? "lower" : "upper");
  cell.classList.toggle("unknown", isUnknown(pairing));
  cell.style.setProperty("--slot", String(slot + 1));
  return cell;
}
