// An evening's table, who is playing whom, and the player's own card.

import { html, tableOf } from "../dom.js";
import { entrantTag } from "./names.js";
import { opponentIn, yourPairings } from "./progress.js";
import { roundName } from "./wording.js";

// A television has room for two tables side by side, but not for a long one.
const LONGEST_ON_TELEVISION = 12;

/**
 * @param {string} id
 * @param {string} title
 * @param {(Node | string)[]} content
 */
export const boardOf = (id, title, ...content) =>
  html("section", { id, class: id }, html("h3", {}, title), ...content);

/**
 * A split table leaves no room for who is playing whom, and marks those who are playing instead.
 * @param {Tournament} tournament
 * @param {boolean} isTelevision
 */
export const isSplit = ({ standings }, isTelevision) =>
  isTelevision && standings.length > LONGEST_ON_TELEVISION;

/** @param {Tournament} tournament */
const inPlay = ({ pairings }) =>
  pairings.filter(({ status, stage }) => status === "playing" && stage === "round_robin");

const playingMark = () =>
  html("span", { class: "in-play", role: "img", "aria-label": "playing" }, "●");

/**
 * @param {Tournament} tournament
 * @param {boolean} isTelevision
 */
export function standingsOf(tournament, isTelevision) {
  const { standings } = tournament;
  const isInTwo = isSplit(tournament, isTelevision);
  const marked = isInTwo ? inPlay(tournament).flatMap(({ entrants }) => entrants) : [];
  const half = Math.ceil(standings.length / 2);
  const parts = isInTwo ? [standings.slice(0, half), standings.slice(half)] : [standings];
  const headings = ["Player", "Played", "Won", "Points", "Spread"];
  const tables = parts.map((cards) =>
    tableOf(
      `Places ${cards[0]?.place} to ${cards.at(-1)?.place}`,
      headings,
      cards.map((card) => rowOf(tournament, card, marked.includes(card.entrant))),
    ),
  );
  return boardOf(
    "score-cards",
    "Standings",
    html("div", { class: "halves" }, ...tables),
    html("small", {}, "A win is 2 points, or 3 by 31 or more. Ties go to wins, then spread. "),
    marked.length ? html("small", {}, playingMark(), " In a game now.") : "",
  );
}

/**
 * @param {Tournament} tournament
 * @param {Schemas["ScoreCard"]} card
 * @param {boolean} isMarked
 */
function rowOf(tournament, { place, entrant, games, wins, game_points: points, spread }, isMarked) {
  const hasLeft = tournament.entrants[entrant]?.status === "withdrawn";
  const who = html(
    "span",
    { class: "placed" },
    html("span", { class: "rank" }, String(place)),
    entrantTag(tournament, entrant),
    hasLeft ? html("span", { class: "tag" }, "left") : "",
    isMarked ? playingMark() : "",
  );
  const signed = spread > 0 ? `+${spread}` : String(spread).replace("-", "−");
  return [who, String(games), String(wins), html("b", {}, String(points)), signed];
}

/** @param {Tournament} tournament */
export function playingNow(tournament) {
  const lines = inPlay(tournament).map(({ entrants: [first, second] }) =>
    html(
      "li",
      {},
      entrantTag(tournament, first ?? 0),
      html("small", {}, " v "),
      entrantTag(tournament, second ?? 0),
    ),
  );
  return lines.length ? boardOf("playing-now", "Playing now", html("ul", {}, ...lines)) : "";
}

/** @param {Tournament} tournament */
export function yourCard(tournament) {
  const lines = yourPairings(tournament)
    .filter(({ status }) => status === "finished")
    .map((pairing) =>
      html(
        "li",
        {},
        entrantTag(tournament, opponentIn(tournament, pairing) ?? 0),
        pairing.stage === "knockout" ? html("small", {}, roundName(tournament, pairing.round)) : "",
        html("span", { class: "outcome" }, outcomeOf(pairing, tournament.you?.entrant)),
      ),
    );
  return lines.length ? boardOf("your-card", "Your games", html("ul", {}, ...lines)) : "";
}

/**
 * @param {Pairing} pairing
 * @param {number | null | undefined} you
 */
function outcomeOf({ entrants, winner, scores, wins }, you) {
  const figures = scores.length > 1 ? wins : scores[0];
  const isWon = winner === you;
  const [own = 0, other = 0] =
    entrants[0] === you ? (figures ?? []) : [...(figures ?? [])].reverse();
  // The score of a game that was given up would only puzzle, if the winner was behind.
  const isTelling = isWon ? own > other : own < other;
  return `${isWon ? "Won" : "Lost"} ${isTelling ? `${own}–${other}` : "by forfeit"}`;
}
