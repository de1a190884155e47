// Leaving games. The player goes at once, and the service is told as soon as it can be reached.

import { Problem, Seat } from "./api.js";
import { saveDepartures, savedDepartures } from "./saved.js";

/** @typedef {import("./saved.js").Departure} Departure */

/** @param {Departure} seat */
export function depart({ gameId, token }) {
  saveDepartures([...savedDepartures(), { gameId, token }]);
  return tell({ gameId, token });
}

/** Those that an earlier visit couldn't send. */
export const resumeDepartures = () => Promise.all(savedDepartures().map(tell));

/**
 * @param {Departure} departure
 * @returns {Promise<void>}
 */
async function tell({ gameId, token }) {
  try {
    const { game } = await new Seat(gameId, token).post("leave", {});
    // Otherwise a next game that has begun already would wait for this player for ever.
    if (game.rematch_id) depart({ gameId: game.rematch_id, token });
  } catch (error) {
    // A refusal means that the seat is gone anyway.
    if (!(error instanceof Problem)) throw error;
  }
  saveDepartures(
    savedDepartures().filter((each) => each.gameId !== gameId || each.token !== token),
  );
}
