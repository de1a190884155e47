// Finding a tournament again: those of this browser, and those of its account.

import { line } from "../account/games.js";
import { listTournaments } from "../account/routes.js";
import { account } from "../account/stored.js";
import { Problem, TournamentRoutes } from "../api.js";
import { byId, byIdAs, setText } from "../dom.js";
import { inWords } from "../problems.js";
import { isolated } from "../words.js";
import { entries, forgetEntry } from "./entries.js";

const NONE = "None yet. To make one, choose Family & Friends in the menu, and then Tournament.";

/** @param {(id: string) => void} open */
export async function showTournaments(open) {
  const dialog = byIdAs("tournaments", HTMLDialogElement);
  byId("tournament-list").replaceChildren();
  setText("tournaments-note", "Looking…");
  dialog.showModal();
  try {
    const lines = (await ownTournaments()).map((tournament) =>
      line(isolated(tournament.name), describe(tournament), "Open", () => {
        dialog.close();
        open(tournament.id);
      }),
    );
    byId("tournament-list").replaceChildren(...lines);
    setText("tournaments-note", lines.length ? "" : NONE);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    setText("tournaments-note", inWords(error));
  }
}

/** Those that are running come first, and then the latest. */
async function ownTournaments() {
  const listed = account() ? (await listTournaments()).items : [];
  const others = entries().filter(({ id }) => !listed.some((each) => each.id === id));
  const found = [...listed, ...(await Promise.all(others.map(summaryOf))).flat()];
  const isOver = (/** @type {Tournament} */ { status }) => Number(status === "finished");
  return found.sort((a, b) => isOver(a) - isOver(b) || b.created_at.localeCompare(a.created_at));
}

/** @param {import("./entries.js").Entry} entry */
async function summaryOf({ id }) {
  try {
    return [await new TournamentRoutes(id).summary()];
  } catch (error) {
    if (!(error instanceof Problem && error.code === "tournament_not_found")) throw error;
    forgetEntry(id);
    return [];
  }
}

/** @param {Tournament} tournament */
function describe({ status, winner_name: winner, created_at: created, finished_at: finished }) {
  const day = new Date(finished ?? created).toLocaleDateString("en-GB", { dateStyle: "medium" });
  const over = winner ? `Won by ${isolated(winner)}` : "Over";
  return `${{ entering: "Not started", playing: "Being played", finished: over }[status]} · ${day}`;
}
