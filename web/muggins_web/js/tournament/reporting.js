// A player's own table on real boards: where and whom they play, and agreeing the score.

import { buttonTo, html, redraw } from "../dom.js";
import { act } from "./acting.js";
import { reportInWords } from "./counted.js";
import { entrantName } from "./names.js";
import { awaitsResult, bestOf, opponentIn, yourPairings } from "./progress.js";
import { askResult, putting } from "./result.js";
import { whereIs } from "./wording.js";

/** @param {Tournament} tournament */
export function drawReporting(tournament) {
  const { id, pairings, entrants, you } = tournament;
  const toCome = yourPairings(tournament)
    .filter((pairing) => awaitsResult(tournament, pairing))
    .sort((a, b) => a.round - b.round);
  // An opponent who has no phone mustn't keep the next table from showing.
  const next = toCome.find((pairing) => !pairing.reports[sideIn(tournament, pairing)]);
  const shown = toCome.filter((pairing) => pairing === next || pairing.reports.some(Boolean));
  const facts = [id, entrants, you?.entrant, shown, shown.map((each) => pairings.indexOf(each))];
  redraw("reporting", facts, () => shown.map((pairing) => tableFor(tournament, pairing)));
}

/** @type {(tournament: Tournament, pairing: Pairing) => number} */
const sideIn = ({ you }, { entrants }) => entrants.indexOf(you?.entrant ?? -1);

/**
 * @param {Tournament} tournament
 * @param {Pairing} pairing
 */
function tableFor(tournament, pairing) {
  const [side, game] = [sideIn(tournament, pairing), pairing.scores.length];
  const opponent = entrantName(tournament, opponentIn(tournament, pairing));
  const [own, theirs] = [pairing.reports[side], pairing.reports[1 - side]];
  const inMatch = bestOf(tournament, pairing) > 1 ? ` · Game ${game + 1}` : "";
  const sentences = [
    !own && !theirs && `You play ${opponent}. ${firstDeal(pairing, side)}`,
    own && `You reported that ${reportInWords(tournament, pairing, own)}.`,
    theirs && `${opponent} reported that ${reportInWords(tournament, pairing, theirs)}.`,
    own &&
      (theirs
        ? "The organiser can settle it."
        : "It stands once they agree, or the organiser enters it."),
  ];
  const controls = html("div", { class: "buttons" });
  if (theirs) {
    const agree = () => act(tournament.id, putting(tournament, pairing, game, { scores: theirs }));
    controls.append(
      buttonTo({ class: "primary agree" }, agree, own ? "Agree with theirs" : "Agree"),
    );
  }
  const words = own ? "Change my report" : theirs ? "It was different" : "Report the score";
  const kind = own || theirs ? "report-score" : "report-score primary";
  controls.append(buttonTo({ class: kind }, () => askResult(tournament, pairing), words));
  return html(
    "section",
    {},
    html("h3", {}, whereIs(tournament, pairing) + inMatch),
    html("p", {}, sentences.filter(Boolean).join(" ")),
    controls,
  );
}

/**
 * @param {Pairing} pairing
 * @param {number} side
 */
function firstDeal({ dealer, scores }, side) {
  if (scores.length) return "The last game’s loser deals first.";
  return dealer === null ? "Cut for deal." : `${dealer === side ? "You" : "They"} deal first.`;
}
