// Changing a tournament. What comes of it is drawn when the feed brings it, as for everyone else.

import { Problem, TournamentRoutes } from "../api.js";
import { byId, setText } from "../dom.js";
import { inTournamentWords } from "../problems.js";
import { entryFor } from "./entries.js";

/** Fires "made". */
export const changes = new EventTarget();

/**
 * As the organiser, or else as an entrant. Resolves to any refusal.
 * @param {string} id
 * @param {(routes: TournamentRoutes) => Promise<unknown>} request
 */
export async function attempt(id, request) {
  const { organiser, token } = entryFor(id);
  try {
    await request(new TournamentRoutes(id, organiser ?? token));
  } catch (error) {
    if (error instanceof Problem) return error;
    throw error;
  }
  changes.dispatchEvent(new Event("made"));
  return undefined;
}

/**
 * The same, with any refusal shown on the tournament's screen.
 * @param {string} id
 * @param {(routes: TournamentRoutes) => Promise<unknown>} request
 */
export async function act(id, request) {
  setText("tournament-error", "");
  const problem = await attempt(id, request);
  if (!problem) return;
  setText("tournament-error", inTournamentWords(problem));
  byId("tournament-error").scrollIntoView({ block: "center" });
}
