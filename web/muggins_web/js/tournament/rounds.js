// The games, round by round: who plays whom and where, and what each was counted as.

import { button, buttonTo, byId, byIdAs, fillSelect, html, redraw } from "../dom.js";
import { listed } from "../words.js";
import { gameInWords, reportInWords } from "./counted.js";
import { matchCard } from "./match.js";
import { entrantName } from "./names.js";
import { awaitsResult, bestOf, knockoutOf } from "./progress.js";
import { askResult } from "./result.js";
import { stageName, whereIs } from "./wording.js";

const MOST_ON_TWO_LINES = 8;
const choice = byIdAs("shown-round", HTMLSelectElement);
/** The round that the reader has turned to. With none, the list follows the play. */
let turnedTo = 0;

export function followThePlay() {
  turnedTo = 0;
}

/**
 * @param {Tournament} tournament
 * @param {boolean} isOrganiser
 * @param {boolean} isTelevision
 */
export function drawRounds(tournament, isOrganiser, isTelevision) {
  // The bracket has all that an onlooker needs of single games.
  const pairings = tournament.pairings.filter(
    (x) => x.stage !== "knockout" || isOrganiser || (!isTelevision && bestOf(tournament, x) > 1),
  );
  const open = pairings.filter(({ status }) => status !== "finished");
  const isAtTables = tournament.play === "boards" && tournament.status === "playing";
  const isShown = isTelevision
    ? isAtTables && open.length && !knockoutOf(tournament).length
    : pairings.length;
  byId("games").hidden = !isShown;
  byId("round-choice").hidden = isTelevision;
  byId("boards").classList.toggle("at-tables", isAtTables);
  const { id, entrants, you } = tournament;
  const facts = [id, entrants, you?.entrant, isOrganiser, isTelevision, isAtTables];
  const disputed = isOrganiser ? open.filter(({ reports }) => reports.every(Boolean)) : [];
  redraw("disputes", [facts, disputed], () => disputed.map((x) => disputeOf(tournament, x)));
  if (!isShown) return redraw("round-games", null, () => []);

  const rounds = [...new Set(pairings.map(({ round }) => round))].sort((a, b) => a - b);
  const current = Math.min(...open.map(({ round }) => round), rounds.at(-1) ?? 0);
  const round = rounds.includes(turnedTo) ? turnedTo : current;
  /** @param {number} wanted */
  const inRound = (wanted) => pairings.filter((each) => each.round === wanted).sort(byTable);
  if (isTelevision) {
    const shown = atEachTable(inRound(current), open);
    byId("games").classList.toggle("crowded", shown.length > MOST_ON_TWO_LINES);
    return redraw("round-games", [facts, shown], () => byRound(tournament, shown));
  }

  const turnTo = (wanted = current) => {
    turnedTo = wanted === current ? 0 : wanted;
    drawRounds(tournament, isOrganiser, isTelevision);
  };
  fillSelect(
    choice,
    rounds.map((each) => [each, titleOf(tournament, each)]),
  );
  choice.value = String(round);
  choice.onchange = () => turnTo(Number(choice.value));
  for (const [control, step] of Object.entries({ "earlier-round": -1, "later-round": 1 })) {
    const next = rounds[rounds.indexOf(round) + step];
    button(control).disabled = !next;
    button(control).onclick = () => turnTo(next);
  }
  const shown = inRound(round);
  const numbers = shown.map((each) => tournament.pairings.indexOf(each));
  redraw("round-games", [facts, shown, numbers], () => [
    isOrganiser && shown.some((each) => awaitsResult(tournament, each))
      ? html("p", { class: "aside" }, "Tap the winner, then type the loser’s score.")
      : "",
    html("ol", {}, ...shown.map((each) => lineOf(tournament, each, isOrganiser))),
    sittingOut(tournament, round),
  ]);
}

/** @type {(first: Pairing, second: Pairing) => number} */
const byTable = (first, second) => (first.table ?? 0) - (second.table ?? 0);

/**
 * @param {Tournament} tournament
 * @param {number} round
 */
function titleOf(tournament, round) {
  const first = tournament.pairings.find((each) => each.round === round);
  return first ? stageName(tournament, first) : "";
}

/**
 * A result stays up until its table has another game, so the list never outgrows the room.
 * @param {Pairing[]} current
 * @param {Pairing[]} open
 */
function atEachTable(current, open) {
  const ahead = open.filter((each) => each.status === "playing" && !current.includes(each));
  const kept = current.filter(({ table }) => !ahead.some((each) => each.table === table));
  return [...kept, ...ahead.sort((a, b) => a.round - b.round || byTable(a, b))];
}

/**
 * @param {Tournament} tournament
 * @param {Pairing[]} pairings
 */
function byRound(tournament, pairings) {
  return [...new Set(pairings.map(({ round }) => round))].flatMap((round, index) => {
    const cards = pairings.filter((x) => x.round === round).map((x) => matchCard(tournament, x));
    return [
      html("h3", {}, titleOf(tournament, round)),
      html("ol", {}, ...cards.map((card) => html("li", {}, card))),
      index ? "" : sittingOut(tournament, round),
    ];
  });
}

/**
 * @param {Tournament} tournament
 * @param {number} round
 */
function sittingOut(tournament, round) {
  const own = tournament.pairings.filter((x) => x.round === round && x.stage === "round_robin");
  const playing = new Set(own.flatMap(({ entrants }) => entrants));
  const names = tournament.standings
    .map(({ entrant }) => entrant)
    .filter((x) => !playing.has(x) && tournament.entrants[x]?.status === "entered")
    .sort((a, b) => a - b)
    .map((entrant) => entrantName(tournament, entrant));
  const words = `No game in this round: ${listed(names)}.`;
  return own.length && names.length ? html("p", { class: "aside" }, words) : "";
}

/**
 * @param {Tournament} tournament
 * @param {Pairing} pairing
 * @param {boolean} isOrganiser
 */
function lineOf(tournament, pairing, isOrganiser) {
  const { scores, reasons, entrants } = pairing;
  const isOwn = entrants.includes(tournament.you?.entrant ?? -1);
  const mayEnter = (isOrganiser || isOwn) && awaitsResult(tournament, pairing);
  const pick = (/** @type {number} */ winner) => askResult(tournament, pairing, { winner });
  const isMatch = bestOf(tournament, pairing) > 1;
  const notes = scores.flatMap((pegged, game) => {
    const words = gameInWords(tournament, pairing, game);
    if (isMatch) return `Game ${game + 1}: ${words}`;
    return pegged && reasons[game] !== "target" ? words : [];
  });
  if (isOrganiser) notes.push(...reportsOf(tournament, pairing));
  const line = html("li", {}, matchCard(tournament, pairing, mayEnter ? pick : undefined));
  if (isOrganiser && scores.length && !tournament.rated) {
    const about = `Correct ${entrants.map((each) => entrantName(tournament, each)).join(" v ")}`;
    const correct = () => askResult(tournament, pairing, { game: scores.length - 1 });
    line.append(buttonTo({ class: "correct", "aria-label": about }, correct, "Correct"));
  }
  line.append(...notes.map((note) => html("small", {}, note)));
  return line;
}

/**
 * @param {Tournament} tournament
 * @param {Pairing} pairing
 */
const reportsOf = (tournament, pairing) =>
  pairing.reports.flatMap((scores, side) =>
    scores
      ? `${entrantName(tournament, pairing.entrants[side])}: “${reportInWords({ ...tournament, you: null }, pairing, scores)}”.`
      : [],
  );

/**
 * @param {Tournament} tournament
 * @param {Pairing} pairing
 */
function disputeOf(tournament, pairing) {
  const words = `${whereIs(tournament, pairing)}: the reports differ. ${reportsOf(tournament, pairing).join(" ")}`;
  const settle = buttonTo({}, () => askResult(tournament, pairing), "Settle it");
  return html("div", { class: "dispute" }, html("p", {}, words), settle);
}
