// The dialog in which the organiser enters, corrects or voids a result, and a player reports one.

import { ask } from "../asking.js";
import { button, byId, byIdAs, fillSelect, html, setText } from "../dom.js";
import { inTournamentWords } from "../problems.js";
import { attempt } from "./acting.js";
import { countedIn, gameInWords, leader } from "./counted.js";
import { entryFor } from "./entries.js";
import { entrantName } from "./names.js";
import { awaitsResult, bestOf } from "./progress.js";
import { whereIs } from "./wording.js";

const dialog = byIdAs("result", HTMLDialogElement);
const losing = byIdAs("losing-score", HTMLInputElement);
const whichGame = byIdAs("result-game", HTMLSelectElement);

const sideButtons = () => [...byId("result-winner").querySelectorAll("input")];
const chosenSide = () => sideButtons().findIndex(({ checked }) => checked);

/**
 * It names the game and both entrants, so that a draw which has changed meanwhile is refused.
 * @param {Tournament} tournament
 * @param {Pairing} pairing
 * @param {number} game
 * @param {Schemas["PairingResultRequest"]} outcome
 * @returns {(routes: import("../api.js").TournamentRoutes) => Promise<unknown>}
 */
export function putting({ pairings }, pairing, game, outcome) {
  const entrants = pairing.entrants.map(Number);
  return (routes) => routes.putResult(pairings.indexOf(pairing), { ...outcome, game, entrants });
}

/**
 * @param {Tournament} tournament
 * @param {Pairing} pairing
 * @param {{winner?: number, game?: number}} [known] Unless given, the game is the next.
 */
export function askResult(tournament, pairing, { winner, game = pairing.scores.length } = {}) {
  const isOrganiser = Boolean(entryFor(tournament.id).organiser);
  const isCorrection = game < pairing.scores.length;
  const games = pairing.scores.length + Number(awaitsResult(tournament, pairing));
  setText("result-title", whereIs(tournament, pairing));
  setText("result-note", isCorrection ? `Now: ${gameInWords(tournament, pairing, game)}` : "");
  setText("result-error", "");
  setText("save-result", isOrganiser ? "Save" : "Report");
  fillSelect(
    whichGame,
    Array.from({ length: games }, (_, at) => [at, `Game ${at + 1}`]),
  );
  whichGame.value = String(game);
  whichGame.onchange = () => askResult(tournament, pairing, { game: Number(whichGame.value) });
  byId("result-game-field").hidden = !isOrganiser || bestOf(tournament, pairing) === 1;
  byId("walkover").hidden = byId("neither-came").hidden = !isOrganiser;
  byId("void-result").hidden = !isCorrection;
  fillIn(tournament, pairing, game, winner);
  wire(tournament, pairing, game);
  if (!dialog.open) dialog.showModal();
  if (chosenSide() < 0) return;
  losing.focus();
  losing.select();
}

/**
 * With what stands, or with what has been reported if only one side has.
 * @param {Tournament} tournament
 * @param {Pairing} pairing
 * @param {number} game
 * @param {number} [tapped]
 */
function fillIn(tournament, pairing, game, tapped) {
  const [report, rival] = pairing.reports.filter(Boolean);
  const suggested =
    game < pairing.scores.length
      ? countedIn(tournament, pairing, game)
      : report && !rival && { winner: leader(report), points: [0, Math.min(...report)] };
  const { winner = null, points = null } = suggested || {};
  const sides = pairing.entrants.map((entrant, side) => {
    const radio = html("input", { type: "radio", name: "winner", value: side });
    radio.checked = side === (tapped ?? winner);
    return html("label", {}, radio, entrantName(tournament, entrant));
  });
  byId("result-winner").replaceChildren(...sides);
  losing.value = String((chosenSide() === winner ? points?.[1] : undefined) ?? "");
  const nameLoser = () => {
    const loser = entrantName(tournament, pairing.entrants[1 - chosenSide()]);
    setText("losing-label", chosenSide() < 0 ? "The loser’s score" : `${loser} scored`);
  };
  byId("result-winner").onchange = nameLoser;
  nameLoser();
}

/**
 * @param {Tournament} tournament
 * @param {Pairing} pairing
 * @param {number} game
 */
function wire(tournament, pairing, game) {
  const { id, rules, play, pairings } = tournament;
  /** @param {Schemas["PairingResultRequest"]} outcome */
  const put = (outcome) => send(id, putting(tournament, pairing, game, outcome));
  byId("result-form").onsubmit = (event) => {
    event.preventDefault();
    const [winner, typed] = [chosenSide(), losing.value.normalize("NFKC").trim()];
    if (winner < 0) return setText("result-error", "Choose who won.");
    if (!/^\d+$/.test(typed) || Number(typed) >= rules.target)
      return setText("result-error", `Give the loser’s score, from 0 to ${rules.target - 1}.`);
    put({ scores: [0, 1].map((side) => (side === winner ? rules.target : Number(typed))) });
  };
  byId("walkover").onclick = () =>
    chosenSide() < 0
      ? setText("result-error", "Choose who has the walkover.")
      : put({ reason: "forfeit", winner: chosenSide() });
  byId("neither-came").onclick = () => put({ reason: "forfeit" });
  byId("void-result").onclick = async () => {
    const answer = await ask({
      title: "Void this result?",
      text: `It will count for nobody, and the game ${play === "boards" ? "will await a new result" : "will be dealt again"}.`,
      stay: "Keep it",
      choices: { void: "Void it" },
    });
    if (answer) send(id, (routes) => routes.voidResult(pairings.indexOf(pairing), game));
  };
  byId("cancel-result").onclick = () => dialog.close();
}

/** @type {(...what: Parameters<typeof attempt>) => Promise<void>} */
async function send(id, request) {
  const controls = ["save-result", "walkover", "neither-came", "void-result"].map(button);
  const asked = byId("result-form").onsubmit;
  setText("result-error", "");
  for (const control of controls) control.disabled = true;
  const problem = await attempt(id, request).finally(() => {
    for (const control of controls) control.disabled = false;
  });
  if (problem) {
    setText("result-error", inTournamentWords(problem));
    if (!dialog.open) setText("tournament-error", inTournamentWords(problem));
    // On a slow line the dialog may have gone on to another game.
  } else if (asked === byId("result-form").onsubmit) dialog.close();
}
