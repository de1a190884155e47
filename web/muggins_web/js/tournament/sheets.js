// Score cards to print, one for each entrant of a tournament on real boards.

import { byId, html, showScreen, tableOf } from "../dom.js";
import { plainName } from "../words.js";
import { countedIn } from "./counted.js";
import { bestOf, knockoutOf } from "./progress.js";
import { inThrees, roundName, stageName } from "./wording.js";

const HEADINGS = ["Round", "Table", "Opponent", "First deal"];
const BLANKS = ["Your score", "Their score", "Points", "Spread", "Initials"];

/** @param {Tournament} tournament */
export function showSheets(tournament) {
  byId("print-sheets").onclick = () => print();
  byId("leave-sheets").onclick = () => {
    showScreen("tournament");
    byId("show-sheets").focus();
  };
  showScreen("sheets");
  drawSheets(tournament);
  byId("sheets-title").focus();
}

/** @param {Tournament} tournament */
export function drawSheets(tournament) {
  if (byId("sheets").hidden) return byId("sheet-list").replaceChildren();
  const sheets = tournament.entrants.flatMap(({ status }, number) =>
    status === "entered" ? sheetFor(tournament, number) : [],
  );
  byId("sheet-list").replaceChildren(...sheets);
}

/**
 * @param {Tournament} tournament
 * @param {number} entrant
 */
function sheetFor(tournament, entrant) {
  const { name, pairings, room_code: code, rules } = tournament;
  const own = pairings.filter(({ entrants }) => entrants.includes(entrant));
  own.sort((a, b) => a.round - b.round);
  const rows = own.flatMap((pairing) => rowsFor(tournament, pairing, entrant));
  const day = new Date().toLocaleDateString("en-GB", { dateStyle: "medium" });
  const address = location.host + location.pathname.replace(/\/$/, "");
  const notes = [
    `Games are to ${rules.target}.`,
    tournament.format === "round_robin" && "A win is 2 points, or 3 by 31 or more.",
    code &&
      `To report from your phone: ${address}, Join by code, ${inThrees(code).join("\u00a0")}.`,
  ];
  const table = tableOf(
    plainName(tournament.entrants[entrant]?.name ?? ""),
    [...HEADINGS, ...BLANKS],
    [...rows, ...roundsToCome(tournament, own.at(-1))],
  );
  const heading = html("small", {}, html("bdi", {}, plainName(name)), ` · ${day}`);
  const foot = html("small", {}, notes.filter(Boolean).join(" "));
  return html("article", { class: "sheet" }, heading, table, foot);
}

/**
 * One for each game that it may take, with any result that is in.
 * @param {Tournament} tournament
 * @param {Pairing} pairing
 * @param {number} entrant
 */
function rowsFor(tournament, pairing, entrant) {
  const { entrants, table, dealer, scores, stage, round, status } = pairing;
  const side = entrants.indexOf(entrant);
  const opponent = plainName(tournament.entrants[entrants[1 - side] ?? -1]?.name ?? "");
  const length = status === "finished" ? scores.length : bestOf(tournament, pairing);
  return Array.from({ length }, (_, game) => [
    stage === "round_robin" ? String(round) : stageName(tournament, pairing),
    String(table),
    html("bdi", {}, opponent),
    game ? "Loser" : dealer === null ? "Cut" : dealer === side ? "You" : "They",
    ...BLANKS.map((_, column) => resultCells(tournament, pairing, game, side)[column] ?? ""),
  ]);
}

/**
 * @param {Tournament} tournament
 * @param {Pairing} pairing
 * @param {number} game
 * @param {number} side
 */
function resultCells(tournament, pairing, game, side) {
  if (game >= pairing.scores.length) return [];
  const { winner, margin, pegged } = countedIn(tournament, pairing, game);
  const spread = winner === null ? "" : `${winner === side ? "+" : "−"}${margin}`;
  return [side, 1 - side].map((each) => String(pegged?.[each] ?? "–")).concat("", spread);
}

/**
 * Empty rows for the rounds that someone who is still in a knockout may reach.
 * @param {Tournament} tournament
 * @param {Pairing} [latest]
 */
function roundsToCome(tournament, latest) {
  if (latest?.stage !== "knockout" || latest.status === "finished") return [];
  const rounds = new Set(knockoutOf(tournament).map(({ round }) => round));
  const empty = [...HEADINGS, ...BLANKS].slice(1).fill("");
  return [...rounds]
    .filter((round) => round > latest.round)
    .flatMap((round) => Array(bestOf(tournament, latest)).fill(roundName(tournament, round)))
    .map((title) => [title, ...empty]);
}
