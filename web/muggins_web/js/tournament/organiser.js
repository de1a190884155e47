// What only the organiser can do: start the tournament, take someone out, or delete it.

import { Problem, TournamentRoutes } from "../api.js";
import { ask } from "../asking.js";
import { button, byId, byIdAs, html, setText } from "../dom.js";
import { inTournamentWords } from "../problems.js";
import { listed, plainName } from "../words.js";
import { entryFor, saveEntry } from "./entries.js";
import { entrantName } from "./names.js";
import { thoseWho } from "./progress.js";
import { games } from "./wording.js";

const MOST_GAMES_OFFERED = 12;
const gamesEach = byIdAs("games-each", HTMLSelectElement);
const leaver = byIdAs("leaver", HTMLSelectElement);

/**
 * @param {Tournament} tournament
 * @param {boolean} isOrganiser
 */
export function drawOrganiser(tournament, isOrganiser) {
  byId("starting").hidden = byId("delete-tournament").hidden = !isOrganiser;
  byId("taking-out").hidden = !isOrganiser || tournament.status !== "playing";
  if (!isOrganiser) return;
  if (tournament.status === "entering") drawStart(tournament);

  const staying = thoseWho(tournament, "entered");
  const names = staying.map((number) => [
    number,
    plainName(tournament.entrants[number]?.name ?? ""),
  ]);
  fill(leaver, [["", "Choose…"], ...names]);
  button("take-out").disabled = !leaver.value;
  leaver.onchange = () => drawOrganiser(tournament, true);
  byId("take-out").onclick = () => takeOut(tournament, Number(leaver.value));
  byId("delete-tournament").onclick = () => deleteTournament(tournament);
}

/** @param {Tournament} tournament */
function drawStart(tournament) {
  const { id, format } = tournament;
  const size = thoseWho(tournament, "entered").length;
  const counts = Array.from({ length: MOST_GAMES_OFFERED }, (_, at) => [at + 1, games(at + 1)]);
  fill(gamesEach, [[0, "Play everyone once"], ...counts]);
  const each = format === "knockout" ? 0 : (entryFor(id).games ?? 0);
  gamesEach.value = String(each);
  gamesEach.onchange = () => {
    saveEntry({ id, games: Number(gamesEach.value) });
    drawStart(tournament);
  };
  byId("games-each-field").hidden = format === "knockout";

  const obstacle = obstacleTo(size, each);
  const invited = thoseWho(tournament, "invited").map((number) => entrantName(tournament, number));
  const notes = [
    obstacle || (format !== "knockout" && !each && `That is ${games(size - 1)} each.`),
    invited.length && `If you start now, ${listed(invited)} will be left out.`,
  ];
  setText("start-note", notes.filter(Boolean).join(" "));
  button("start-tournament").disabled = Boolean(obstacle);
  byId("start-tournament").onclick = () =>
    act(id, (routes) => routes.start(each ? { games: each } : {}));
}

/**
 * @param {number} size
 * @param {number} each
 */
function obstacleTo(size, each) {
  if (size < 2) return "It takes two to start.";
  if ((size * each) % 2 === 0) return "";
  const even = [each - 1, each + 1].filter(Boolean).join(" or ");
  return `${size} players can’t each play ${games(each)}: one would be left over. Choose ${even}, or have one player more or fewer.`;
}

/**
 * Before the start it is no great matter, and they can enter again.
 * @param {Tournament} tournament
 * @param {number} entrant
 */
export async function takeOut(tournament, entrant) {
  const question = {
    title: `Withdraw ${entrantName(tournament, entrant)}?`,
    text: "They lose any game that they are in, and forfeit the rest.",
    stay: "Keep them in",
    choices: { withdraw: "Withdraw them" },
  };
  if (tournament.status !== "entering" && !(await ask(question))) return;
  await act(tournament.id, (routes) => routes.withdraw({ entrant }));
}

/** @param {Tournament} tournament */
async function deleteTournament({ id, status }) {
  const question = {
    title: "Delete this tournament?",
    text: `It goes for everyone${status === "entering" ? "" : ", with its standings"}. Games that have begun can be finished, and stay in Game statistics.`,
    stay: "Keep it",
    choices: { delete: "Delete it" },
  };
  if (await ask(question)) await act(id, (routes) => routes.delete());
}

/**
 * What comes of it is drawn when the feed brings it, as it is for everyone else.
 * @param {string} id
 * @param {(routes: TournamentRoutes) => Promise<unknown>} request
 */
async function act(id, request) {
  setText("tournament-error", "");
  try {
    await request(new TournamentRoutes(id, entryFor(id).organiser));
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    setText("tournament-error", inTournamentWords(error));
  }
}

/**
 * Only when the options differ, since a list that is open would close.
 * @param {HTMLSelectElement} select
 * @param {(string | number)[][]} options
 */
function fill(select, options) {
  const shown = [...select.options].map(({ value, textContent }) => [value, textContent]);
  if (String(shown) === String(options)) return;
  const chosen = select.value;
  select.replaceChildren(
    ...options.map(([value = "", words]) => html("option", { value }, String(words))),
  );
  select.value = chosen;
  if (select.selectedIndex < 0) select.selectedIndex = 0;
}
