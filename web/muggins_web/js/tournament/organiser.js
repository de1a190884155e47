// The organiser's desk once play has begun, taking someone out, and deleting the tournament.

import { ask } from "../asking.js";
import { byId, setText } from "../dom.js";
import { listed } from "../words.js";
import { act } from "./acting.js";
import { entrantName } from "./names.js";
import { thoseWho } from "./progress.js";
import { showSheets } from "./sheets.js";

/** Who was in the draw when the organiser first saw it, or last saw its score cards. */
let known = { id: "", field: /** @type {number[]} */ ([]) };

export const arePlayersShown = () => byId("show-players").ariaExpanded === "true";

export function resetDesk() {
  byId("show-players").ariaExpanded = "false";
}

/**
 * @param {Tournament} tournament
 * @param {boolean} isOrganiser
 * @param {() => void} drawAgain
 */
export function drawDesk(tournament, isOrganiser, drawAgain) {
  const { id, status, play, standings } = tournament;
  byId("delete-tournament").hidden = !isOrganiser;
  byId("delete-tournament").onclick = () => deleteTournament(tournament);
  byId("desk").hidden = !isOrganiser || status !== "playing";
  if (byId("desk").hidden) return setText("redrawn", "");

  const waiting = thoseWho(tournament, "pending").length;
  setText("show-players", waiting ? `Players: ${waiting} to approve` : "Players");
  byId("show-players").classList.toggle("primary", waiting > 0);
  byId("show-players").onclick = () => {
    byId("show-players").ariaExpanded = String(!arePlayersShown());
    drawAgain();
  };
  const field = standings.map(({ entrant }) => entrant);
  if (known.id !== id) known = { id, field };
  byId("show-sheets").hidden = play !== "boards";
  byId("show-sheets").onclick = () => {
    known = { id, field };
    setText("redrawn", "");
    showSheets(tournament);
  };
  const late = field.filter((x) => !known.field.includes(x)).map((x) => entrantName(tournament, x));
  const reprint = play === "boards" ? " Print the score cards again." : "";
  const news = `${listed(late)} came late, so the remaining games were drawn again.${reprint}`;
  setText("redrawn", late.length ? news : "");
}

/**
 * @param {Tournament} tournament
 * @param {number} entrant
 */
export async function takeOut(tournament, entrant) {
  const inPlay = tournament.rated
    ? "A game that they are in is played out."
    : "They lose any game that they are in.";
  const question = {
    title: `Remove ${entrantName(tournament, entrant)}?`,
    text:
      tournament.status === "entering"
        ? "They can’t enter again unless you let them in."
        : `${inPlay} Their results stand, and the rest of their games are walkovers. This can’t be undone.`,
    stay: "Keep them in",
    choices: { withdraw: "Remove them" },
  };
  if (await ask(question)) await act(tournament.id, (routes) => routes.withdraw({ entrant }));
}

/** @param {Tournament} tournament */
async function deleteTournament({ id, status }) {
  const question = {
    title: "Delete this tournament?",
    text: `It goes for everyone${status === "entering" ? "" : ", with its standings"}. Games that have begun can be finished, and results stay in Game statistics and in any club.`,
    stay: "Keep it",
    choices: { delete: "Delete it" },
  };
  if (await ask(question)) await act(id, (routes) => routes.delete());
}
