// An evening's table, who is playing whom, and the player's own card.

import { html, tableOf } from "../dom.js";
import { gameInWords, yourOutcome } from "./counted.js";
import { entrantTag, leftTag, tag } from "./names.js";
import { awaitsResult, opponentIn, yourPairings } from "./progress.js";
import { stageName } from "./wording.js";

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
const inPlay = ({ pairings, play }) =>
  pairings.filter((x) => play === "online" && x.status === "playing" && x.stage !== "knockout");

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
  const headings = [tournament.partners ? "Pair" : "Player", "Played", "Won", "Points", "Spread"];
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
    tiebreaksOf(tournament),
  );
}

/**
 * They decide places, but add nothing to the table's figures.
 * @param {Tournament} tournament
 */
function tiebreaksOf(tournament) {
  const tiebreaks = tournament.pairings.filter(({ stage }) => stage === "tiebreak");
  const results = tiebreaks.flatMap((x) => (x.scores.length ? gameInWords(tournament, x, 0) : []));
  const words = ["An exact tie is played off.", ...results].join(" ");
  return tiebreaks.length ? html("p", { id: "tiebreaks", class: "aside" }, words) : "";
}

/**
 * @param {Tournament} tournament
 * @param {Schemas["ScoreCard"]} card
 * @param {boolean} isMarked
 */
function rowOf(tournament, { place, entrant, games, wins, game_points: points, spread }, isMarked) {
  const who = html(
    "span",
    { class: "placed" },
    html("span", { class: "rank" }, String(place)),
    entrantTag(tournament, entrant),
    leftTag(tournament, entrant),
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

/**
 * The player's results, and on boards the games that are still to come.
 * @param {Tournament} tournament
 */
export function yourCard(tournament) {
  const lines = yourPairings(tournament)
    .filter((pairing) => pairing.status === "finished" || awaitsResult(tournament, pairing))
    .map((pairing) => {
      const [outcome, why] =
        pairing.status === "finished"
          ? yourOutcome(tournament, pairing)
          : [`Table ${pairing.table}`, stageName(tournament, pairing)];
      const isLater = pairing.stage !== "round_robin" && pairing.status === "finished";
      return html(
        "li",
        {},
        entrantTag(tournament, opponentIn(tournament, pairing) ?? 0),
        tag(isLater ? stageName(tournament, pairing) : ""),
        html("span", { class: "outcome" }, outcome, " ", html("small", {}, why)),
      );
    });
  return lines.length ? boardOf("your-card", "Your games", html("ul", {}, ...lines)) : "";
}
